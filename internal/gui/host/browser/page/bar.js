// The control bar, made from a host.Controls, and the large buttons that stand in for it on a phone.

import { $, beside, button, element, isShown, moveByArrows } from "./dom.js";
import { Form } from "./form.js";

// A folded bar keeps these out, since its panel would hide what they do.
const transport = { rewind: "Rewind", pause: "Pause", step_tick: "Step" };

export class Bar {
	#bar = $("bar");
	#send;
	#done;
	#form;
	#shapes = {};

	// done is called when the keyboard should go back to the program.
	constructor(send, done) {
		[this.#send, this.#done] = [send, done];
		this.#form = new Form(this.#bar.querySelector("form"), send, () => this.close());
		$("more").onclick = () => (this.#isUnfolded ? this.close() : this.#unfold(true));
		this.#bar.addEventListener("keydown", (e) => this.#steer(e));
		this.#bar.addEventListener("click", (e) => this.#toggle(e));
		// In the panel, a menu that shut as a button took the focus would move that from under the finger.
		this.#bar.addEventListener("focusin", (e) => this.#isUnfolded || this.#shut(e.target.closest("details")));
		for (const kind of ["pointerdown", "focusin"]) addEventListener(kind, (e) => this.#bar.contains(e.target) || this.#fold());
		moveByArrows($("shortcuts"), "button");
		// A click on these leaves the keyboard with the program, and time running.
		for (const id of ["transport", "shortcuts"]) $(id).addEventListener("mousedown", (e) => e.preventDefault());
	}

	get #isUnfolded() {
		return this.#bar.classList.contains("unfolded");
	}

	// isOpen says whether a part of it is over the picture.
	get isOpen() {
		return Boolean(this.#bar.querySelector("details[open]")) || (this.#isUnfolded && isShown($("more")));
	}

	#unfold(on) {
		this.#bar.classList.toggle("unfolded", on);
		$("more").setAttribute("aria-expanded", on);
	}

	#shut(except) {
		for (const menu of this.#bar.querySelectorAll("details[open]")) menu.open = menu === except;
	}

	#fold() {
		this.#shut();
		this.#unfold(false);
	}

	close() {
		this.#fold();
		this.#done();
	}

	focus() {
		this.#unfold(isShown($("more")));
		this.#bar.querySelector("summary")?.focus();
	}

	// toggle sees each click before a menu opens or shuts.
	#toggle(e) {
		const menu = e.target.closest("summary")?.parentElement;
		if (!menu) return;
		this.#shut(menu);
		if (!menu.open || this.#isUnfolded) return;
		e.preventDefault();
		this.close();
	}

	#steer(e) {
		if (e.key === "Escape") return this.close();
		const menu = e.target.closest("details");
		const [across, down] = [{ ArrowLeft: -1, ArrowRight: 1 }[e.key], { ArrowUp: -1, ArrowDown: 1 }[e.key]];
		if (e.target.closest("form") || e.altKey || !(across || (down && menu))) return;
		e.preventDefault();
		if (down) {
			menu.open = true;
			return beside([...menu.querySelectorAll("button")], e.target, down).focus();
		}
		const heads = [...this.#bar.querySelectorAll("summary, button:not(details *)")].filter(isShown);
		const [next, wasOpen] = [beside(heads, menu?.firstElementChild ?? e.target, across), menu?.open];
		this.#shut();
		next.focus();
		if (wasOpen && next.matches("summary")) next.parentElement.open = true;
	}

	// A button with a do of its own is the page's, and not an action.
	show({ buttons, fields, shortcuts }) {
		if (this.#changed("buttons", buttons)) {
			const menus = [...new Set(buttons.map((b) => b.menu))];
			$("menus").replaceChildren(...menus.map((title) => this.#menu(title, buttons.filter((b) => b.menu === title))));
			const quick = Object.keys(transport).flatMap((name) => buttons.filter((b) => b.name === name));
			$("transport").replaceChildren(...quick.map((b) => button(transport[b.name], { title: b.label, ...this.#handlers(b) })));
		}
		this.#form.show(fields);
		const entries = fields.find((field) => field.name === "open")?.choices ?? [];
		const asked = shortcuts.flatMap((name) => buttons.filter((b) => b.name === name));
		const steps = [...new Set([...asked, ...buttons.filter((b) => /^(Tour|Race)$/.test(b.menu))])];
		if (this.#changed("shortcuts", [entries, steps])) $("shortcuts").replaceChildren(...this.#large(entries, steps));
	}

	// The menu's entries are too small to hit in a phone's picture, and the bar would cover what a lesson or a race shows.
	*#large(entries, steps) {
		for (const [i, { value, group }] of entries.entries()) {
			if (group !== entries[i - 1]?.group) yield element("h2", {}, group);
			yield button(value, this.#handlers({ do: () => this.#send("set", { name: "open", text: value }) }));
		}
		for (const b of steps) yield button(b.label, this.#handlers(b));
	}

	// What has not changed is left alone, so that it stays open or keeps the focus.
	#changed(part, shape) {
		const [before, now] = [this.#shapes[part], JSON.stringify(shape)];
		this.#shapes[part] = now;
		return now !== before;
	}

	#menu(title, buttons) {
		const items = buttons.map((b) => element("button", { type: "button", name: b.name, ...this.#handlers(b) }, b.label, ...(b.key ? [element("kbd", {}, b.key)] : [])));
		return element("details", {}, element("summary", {}, title), element("div", {}, ...items));
	}

	#handlers(b) {
		const press = b.do ?? (() => this.#send("act", { name: b.name }));
		if (b.held) return this.#holding(press);
		return {
			onclick: () => {
				this.close();
				press();
			},
		};
	}

	// holding returns the handlers of a button that works for as long as it is held. An action with no name lets go.
	#holding(press) {
		const letGo = () => {
			this.#send("act", { name: "" });
			this.#bar.classList.remove("holding");
			this.close();
		};
		return {
			onpointerdown: (e) => {
				e.currentTarget.setPointerCapture(e.pointerId);
				this.#bar.classList.add("holding");
				press();
			},
			onmousedown: (e) => e.preventDefault(), // a picture that lost the focus would let go
			onlostpointercapture: letGo,
			oncontextmenu: (e) => e.preventDefault(),
			onclick: (e) => e.detail === 0 && [press, letGo].forEach((step) => step()), // by the keyboard, so a tap
		};
	}
}
