// Passes on the keyboard, the pointer, gamepads and the window's size. Go's side is input.go.

const isMac = /Mac/.test(navigator.platform); // whose keypad always gives digits

// mods is a host.Mods.
const mods = (e) =>
	[e.shiftKey, e.ctrlKey, e.altKey, isMac || e.getModifierState("NumLock"), e.getModifierState("CapsLock")].reduce((sum, on, i) => sum | (on << i), 0);

// browsersOwn says which keys are left to the browser. A DOS program may need any that it can be given.
function browsersOwn(e, { allKeys, usesTab }) {
	if (e.metaKey) return true;
	if (e.code === "Tab") return !usesTab; // and leaves the picture
	if (/^F(5|11|12)$/.test(e.code)) return !allKeys || e.ctrlKey;
	return !allKeys && e.ctrlKey && (/^[rl+=0-]$/i.test(e.key) || (e.shiftKey && /^[ijc]$/i.test(e.key)));
}

// Keys are the program's unless one of the page's own controls has them. needs says which it may use.
// If it may use Tab, then Shift+Tab is the way out, which leave takes or, by returning true, leaves to the browser.
export function listenToKeys(canvas, send, needs, leave) {
	const ours = (e) => e.target === canvas || e.target === document.body;
	addEventListener("keydown", (e) => {
		if (e.key === "Meta") send("blur"); // a Mac reports no release while it is down
		if (!ours(e) || canvas.inert || browsersOwn(e, needs())) return;
		const isLeaving = e.code === "Tab" && e.shiftKey;
		if (isLeaving && leave()) return;
		e.preventDefault();
		if (!isLeaving) send("keydown", { code: e.code, mods: mods(e), repeat: e.repeat });
	});
	addEventListener("keyup", (e) => {
		if (!ours(e) || canvas.inert) return;
		e.preventDefault(); // or Alt would open the browser's menu
		send("keyup", { code: e.code, mods: mods(e) });
	});
	for (const target of [window, canvas]) target.addEventListener("blur", () => send("blur"));
}

// watchControls tells the program to stand still while the page's controls have the
// keyboard, or isOpen says that they hide the picture. The result tells it afresh.
export function watchControls(send, isOpen) {
	let told = false;
	const tell = () => {
		const covered = isOpen() || Boolean(document.activeElement?.matches(":is(button, summary, select, input):not(#typing)"));
		if (covered !== told) send(covered ? "cover" : "uncover");
		told = covered;
	};
	for (const kind of ["focusin", "focusout", "resize"]) addEventListener(kind, () => setTimeout(tell));
	new MutationObserver(tell).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "class"] });
	return () => {
		told = null;
		tell();
	};
}

export function listenToPointer(canvas, send) {
	const place = (e) => ({ x: (e.offsetX * canvas.width) / canvas.clientWidth, y: (e.offsetY * canvas.height) / canvas.clientHeight });
	const bits = [1, 4, 2]; // each button's, in e.buttons
	let held = 0;
	// A second button comes as a move, so every event is searched for changes.
	const follow = (e) => {
		send("pointermove", place(e));
		bits.forEach((bit, button) => {
			if ((held ^ e.buttons) & bit) send(e.buttons & bit ? "pointerdown" : "pointerup", { ...place(e), button });
		});
		held = e.buttons;
	};
	canvas.addEventListener("pointerdown", (e) => canvas.setPointerCapture(e.pointerId));
	for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) canvas.addEventListener(kind, (e) => e.isPrimary && follow(e));
	canvas.addEventListener("pointerleave", () => send("pointerleave"));
	canvas.addEventListener("contextmenu", (e) => e.preventDefault());
	canvas.addEventListener("wheel", (e) => send("wheel", { ...place(e), wheel: -e.deltaY / [100, 3, 1][e.deltaMode] }), { passive: true });
}

// Gamepads send no events, so they are polled while there are any. The result reports them afresh.
export function listenToPads(send) {
	let timer;
	let last;
	const poll = () => {
		const pads = [...navigator.getGamepads()].filter(Boolean).map(({ axes, buttons }) => {
			const pressed = buttons.slice(0, 16).reduce((sum, button, i) => sum | (button.pressed << i), 0);
			return document.hasFocus() ? { x: axes[0] ?? 0, y: axes[1] ?? 0, pressed } : {};
		});
		if (last !== JSON.stringify(pads)) send("pads", { pads });
		last = JSON.stringify(pads);
		clearTimeout(timer);
		if (pads.length) timer = setTimeout(poll, 8);
	};
	addEventListener("gamepadconnected", poll);
	return () => (last = null);
}

// watchSize reports the canvas's size in the screen's own pixels. The result reports it afresh.
export function watchSize(canvas, send) {
	const report = ([entry] = []) => {
		const { width, height } = canvas.getBoundingClientRect();
		const size = { x: Math.round(width * devicePixelRatio), y: Math.round(height * devicePixelRatio) };
		const exact = entry?.devicePixelContentBoxSize?.[0]; // which knows how the edges were rounded
		if (exact && Math.abs(exact.inlineSize - size.x) <= 1) Object.assign(size, { x: exact.inlineSize, y: exact.blockSize });
		send("resize", { ...size, touch: matchMedia("(pointer: coarse)").matches });
	};
	const observer = new ResizeObserver(report);
	try {
		observer.observe(canvas, { box: "device-pixel-content-box" });
	} catch {
		observer.observe(canvas);
	}
	return report;
}
