// The settings on the control bar, made from a host.Controls' fields.

import { $, element } from "./dom.js";

// The window's own steps, as far as they are of use in a game.
const divisors = [65536, 39773, 32768, 19886, 17045, 11932, 8523, 1193];

export class Form {
	#form;
	#send;
	#done;
	#fields = [];
	#made = new Map(); // each field's element, by all that describes it but its value

	// done is called when the keyboard should go back to the program.
	constructor(form, send, done) {
		[this.#form, this.#send, this.#done] = [form, send, done];
		$("divisors").append(...divisors.map((value) => element("option", { value, label: `${(105e6 / 88 / value).toFixed(1)} Hz` })));
		form.onsubmit = (e) => e.preventDefault();
	}

	// A field that is the same but for its value is left alone, so that it keeps the focus.
	show(fields) {
		const shapes = fields.map((field) => JSON.stringify({ ...field, value: "" }));
		this.#fields = fields;
		for (const [shape, made] of this.#made) if (!shapes.includes(shape) && this.#made.delete(shape)) made.remove();
		shapes.forEach((shape, i) => {
			if (!this.#made.has(shape)) this.#made.set(shape, this.#form.insertBefore(this.#field(fields[i]), this.#form.children[i] ?? null));
		});
		for (const control of this.#form.elements) if (control !== document.activeElement) this.#cancel(control);
	}

	#valueOf(control) {
		return this.#fields.find(({ name }) => name === control.name)?.value;
	}

	#cancel(control) {
		control.value = this.#valueOf(control);
	}

	// The field then shows the value in force, until the program says that it has taken the new one.
	#commit(control) {
		if (control.value !== this.#valueOf(control)) this.#send("set", { name: control.name, text: control.value });
		this.#cancel(control);
	}

	#field({ name, label, unset, choices }) {
		const id = `field-${name}`;
		const control = choices ? list(choices, unset) : element("input", { type: "text", placeholder: unset, autocomplete: "off", autocapitalize: "off", spellcheck: false });
		Object.assign(control, { id, name });
		if (name === "divisor") Object.assign(control, { title: "A divisor, or a rate such as 60hz" }).setAttribute("list", "divisors");
		const finish = () => {
			this.#commit(control);
			this.#done();
		};
		// A key that steps through a list changes its value at once, but nothing is chosen until Enter.
		let stepping = false;
		for (const kind of ["keydown", "keypress"]) {
			control.addEventListener(kind, () => {
				stepping = true;
				setTimeout(() => (stepping = false));
			});
		}
		control.addEventListener("keydown", (e) => {
			if (e.key === "Escape") this.#cancel(control);
			if (e.key !== "Enter") return;
			e.preventDefault();
			finish();
		});
		control.addEventListener("change", () => !stepping && (choices || control === document.activeElement) && finish());
		// To move on from a setting is to make it, but only Enter or a click starts anything.
		control.addEventListener("blur", () => {
			if (name === "open") this.#cancel(control);
			else if (control !== document.activeElement) this.#commit(control);
		});
		return element("div", { className: `field ${name}` }, element("label", { htmlFor: id }, label), control);
	}
}

function list(choices, unset) {
	const select = element("select", {}, ...(unset ? [element("option", { value: "" }, unset)] : []));
	let group = select;
	for (const { value, group: title } of choices) {
		if (title && title !== group.label) group = select.appendChild(element("optgroup", { label: title }));
		group.append(element("option", { value }, value));
	}
	return select;
}
