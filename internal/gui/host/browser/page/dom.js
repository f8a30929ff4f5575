// What the page's parts share. Whatever they show is set as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
	const made = Object.assign(document.createElement(tag), properties);
	made.append(...children);
	return made;
}

export const isShown = (item) => item.getClientRects().length > 0;

export const button = (label, properties) => element("button", { type: "button", className: "plain", ...properties }, label);

// beside returns an item's neighbour, going round. If it is not in the list, that is the first or the last.
export const beside = (items, item, by) => items.at(items.includes(item) ? (items.indexOf(item) + by) % items.length : Math.min(by, 0));

// moveByArrows lets the arrow keys move the focus among what a selector finds in a list.
export function moveByArrows(list, selector) {
	list.addEventListener("keydown", (e) => {
		const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[e.key];
		if (!by || e.altKey) return;
		e.preventDefault();
		beside([...list.querySelectorAll(selector)].filter(isShown), e.target, by)?.focus();
	});
}
