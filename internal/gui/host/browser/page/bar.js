// The control bar and the form, made from a host.Controls. Whatever is shown here is set as text.

function element(tag, properties, ...children) {
	const made = Object.assign(document.createElement(tag), properties);
	made.append(...children);
	return made;
}

// The window's own steps, in play/keys.go, as far as they are of use in a game.
const divisors = [65536, 39773, 32768, 19886, 17045, 11932, 8523, 1193];

export class Bar {
	#bar;
	#shortcuts;
	#send;
	#done;
	#shapes = {};
	#fields = [];

	// done is called when the keyboard should go back to the program.
	constructor(bar, shortcuts, send, done) {
		[this.#bar, this.#shortcuts, this.#send, this.#done] = [bar, shortcuts, send, done];
		bar.querySelector("#divisors").append(...divisors.map((value) => element("option", { value, label: `${(105e6 / 88 / value).toFixed(1)} Hz` })));
		bar.querySelector("#more").onclick = () => this.#unfold(!bar.classList.contains("unfolded"));
		bar.querySelector("form").onsubmit = (e) => e.preventDefault();
		bar.addEventListener("keydown", (e) => e.key === "Escape" && this.close());
		addEventListener("pointerdown", (e) => bar.contains(e.target) || this.#fold());
	}

	#unfold(on) {
		this.#bar.classList.toggle("unfolded", on);
		this.#bar.querySelector("#more").setAttribute("aria-expanded", on);
	}

	#fold(except) {
		for (const menu of this.#bar.querySelectorAll("details")) menu.open &&= menu === except;
		if (!except) this.#unfold(false);
	}

	close() {
		this.#fold();
		this.#done();
	}

	focus() {
		this.#unfold(true);
		this.#bar.querySelector("summary")?.focus();
	}

	// A button with a do of its own is the page's, and not an action.
	show(buttons, fields, caption) {
		this.#fields = fields;
		if (this.#changed("buttons", buttons)) {
			const menus = [...new Set(buttons.map((b) => b.menu))];
			this.#bar.querySelector("#menus").replaceChildren(...menus.map((title) => this.#menu(title, buttons.filter((b) => b.menu === title))));
		}
		if (this.#changed("fields", fields.map((field) => ({ ...field, value: "" })))) {
			this.#bar.querySelector("form").replaceChildren(...fields.map((field) => this.#field(field)));
		}
		this.#fill();
		const entries = fields.find((field) => field.name === "open")?.choices ?? [];
		const steps = buttons.filter((b) => caption.includes(`"${b.label}"`) || /^(Tour|Race)$/.test(b.menu));
		if (this.#changed("shortcuts", [entries, steps])) this.#shortcuts.replaceChildren(...this.#large(entries, steps));
	}

	// The menu's entries are too small to hit in a phone's picture, and the bar would cover what a lesson or a race shows.
	*#large(entries, steps) {
		const button = (label, kind, body) => element("button", { type: "button", className: "plain", onclick: () => this.#send(kind, body) }, label);
		for (const [i, { value, group }] of entries.entries()) {
			if (group !== entries[i - 1]?.group) yield element("h2", {}, group);
			yield button(value, "set", { name: "open", text: value });
		}
		for (const { name, label } of steps) yield button(label, "act", { name });
	}

	// What has not changed is left alone, so that it stays open or keeps the focus.
	#changed(part, shape) {
		return this.#shapes[part] !== (this.#shapes[part] = JSON.stringify(shape));
	}

	#fill() {
		for (const { name, value } of this.#fields) {
			const control = this.#bar.querySelector("form").elements[name];
			if (control.type !== "text" || control !== document.activeElement) control.value = value;
		}
	}

	#menu(title, buttons) {
		const items = buttons.map((b) => {
			const onclick = () => {
				if (!b.repeats) this.close();
				if (b.do) b.do();
				else this.#send("act", { name: b.name });
			};
			return element("button", { type: "button", name: b.name, ...(b.held ? this.#holding(b.name) : { onclick }) }, b.label, ...(b.key ? [element("kbd", {}, b.key)] : []));
		});
		const menu = element("details", {}, element("summary", {}, title), element("div", {}, ...items));
		menu.addEventListener("toggle", () => menu.open && this.#fold(menu));
		return menu;
	}

	// holding returns the handlers of a button that works for as long as it is held. An action with no name lets go.
	#holding(name) {
		const [press, letGo] = [name, ""].map((name) => () => this.#send("act", { name }));
		return {
			className: "held",
			onpointerdown: (e) => {
				e.target.closest("button").setPointerCapture(e.pointerId);
				press();
			},
			onpointerup: letGo,
			onpointercancel: letGo,
			oncontextmenu: (e) => e.preventDefault(),
			onclick: (e) => {
				if (e.detail === 0) [press, letGo].forEach((step) => step()); // by the keyboard, so a tap
				else this.#done();
			},
		};
	}

	#field({ name, label, unset, choices }) {
		const id = `field-${name}`;
		const control = choices ? element("select", { id, name }) : element("input", { id, name, type: "text", inputMode: "numeric", placeholder: unset, autocomplete: "off" });
		if (name === "divisor") control.setAttribute("list", "divisors");
		if (choices && unset) control.append(element("option", { value: "" }, unset));
		let group = control;
		for (const { value, group: title } of choices ?? []) {
			if (title && title !== group.label) group = control.appendChild(element("optgroup", { label: title }));
			group.append(element("option", { value }, value));
		}
		// Someone who steps through a list with the arrows is not done until Enter.
		let stepping = false;
		control.addEventListener("pointerdown", () => (stepping = false));
		control.addEventListener("keydown", (e) => {
			stepping = e.key !== "Enter";
			if (choices && !stepping) setTimeout(() => this.close());
		});
		control.addEventListener("blur", () => this.#fill());
		control.addEventListener("change", () => {
			this.#send("set", { name, text: control.value });
			if (!stepping) this.close();
		});
		return element("div", { className: `field ${name}` }, element("label", { htmlFor: id }, label), control);
	}
}
