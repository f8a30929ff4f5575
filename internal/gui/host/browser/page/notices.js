// What the page says in its own voice: a line over the picture, or a toast under it.

import { $ } from "./dom.js";

let lineTimer;
let toastTimer;

const isTrouble = () => $("line").className === "trouble" && !$("line").hidden;

function show(text, className) {
	clearTimeout(lineTimer);
	$("said").textContent = text;
	Object.assign($("line"), { hidden: !text, className });
}

// say shows a line for a moment, unless there is trouble to read, or the line is the toast's.
export function say(text) {
	if (isTrouble() || text.toLowerCase() === $("toast").textContent.toLowerCase()) return;
	show(text, "");
	lineTimer = setTimeout(hush, 6000);
}

// alert shows trouble, which stays until it is closed or mended. With no text it takes trouble away.
export function alert(text) {
	if (text || isTrouble()) show(text, "trouble");
}

export const hush = () => show("", "");

// unsay takes the line away, if it is this one.
export const unsay = (text) => $("said").textContent.toLowerCase() === text.toLowerCase() && hush();

// offer shows a line that stays, selected for copying.
export function offer(text) {
	show(text, "");
	getSelection().selectAllChildren($("said"));
}

export function toast(text) {
	clearTimeout(toastTimer);
	unsay(text);
	$("toast").textContent = text;
	if (text) toastTimer = setTimeout(toast, 4000, "");
}
