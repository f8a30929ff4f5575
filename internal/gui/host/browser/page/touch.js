// A phone's keys: a cross, some buttons, and its own keyboard for typing.

// Long enough for a game that looks at its keys once a tick.
const shortestPress = 70;

const shifted = '~!@#$%^&*()_+{}|:"<>?';
const unshifted = "`1234567890-=[]\\;',./";

export function listenToTouch(pad, send) {
	const down = new Map(); // by code: when it may come up
	const fingers = new Map(); // by pointer: its codes
	const update = () => {
		const wanted = new Set([...fingers.values()].flat());
		for (const [code, until] of down) {
			if (wanted.has(code)) continue;
			if (performance.now() < until) setTimeout(update, until - performance.now());
			else if (down.delete(code)) send("keyup", { code });
		}
		for (const code of wanted) {
			if (down.has(code)) continue;
			down.set(code, performance.now() + shortestPress);
			send("keydown", { code });
		}
		for (const key of pad.querySelectorAll("[data-code]")) key.classList.toggle("down", down.has(key.dataset.code));
	};
	const hold = (element, codes) => {
		element.addEventListener("pointerdown", (e) => {
			e.preventDefault();
			element.setPointerCapture(e.pointerId);
			fingers.set(e.pointerId, codes(e));
			update();
		});
		element.addEventListener("pointermove", (e) => fingers.has(e.pointerId) && fingers.set(e.pointerId, codes(e)) && update());
		element.addEventListener("lostpointercapture", (e) => fingers.delete(e.pointerId) && update());
	};

	// A thumb slides about the cross, and presses two arrows on a diagonal.
	const cross = pad.querySelector("#cross");
	hold(cross, (e) => {
		const box = cross.getBoundingClientRect();
		const [x, y] = [(e.clientX - box.left) / box.width - 0.5, (e.clientY - box.top) / box.height - 0.5];
		const least = Math.max(0.1, 0.55 * Math.abs(x), 0.55 * Math.abs(y));
		return [x < -least && "ArrowLeft", x > least && "ArrowRight", y < -least && "ArrowUp", y > least && "ArrowDown"].filter(Boolean);
	});
	for (const key of pad.querySelectorAll("#keys [data-code]")) hold(key, () => [key.dataset.code]);
	pad.addEventListener("mousedown", (e) => e.target.id !== "typing" && e.preventDefault()); // the focus stays where it is
	pad.addEventListener("contextmenu", (e) => e.preventDefault());
	listenToTyping(pad.querySelector("#typing"), send);
}

// A phone's keyboard reports text and not keys. The box always holds one space, for Backspace to delete.
function listenToTyping(box, send) {
	let queue = Promise.resolve();
	const tap = (...codes) => {
		queue = queue.then(async () => {
			codes.forEach((code) => send("keydown", { code }));
			await new Promise((resolve) => setTimeout(resolve, shortestPress));
			codes.reverse().forEach((code) => send("keyup", { code }));
		});
	};
	const reset = () => {
		box.value = " ";
		box.setSelectionRange(1, 1);
	};
	for (const kind of ["focus", "click"]) box.addEventListener(kind, reset);
	box.addEventListener("keydown", (e) => e.key === "Enter" && tap("Enter"));
	box.addEventListener("input", () => {
		if (!box.value) tap("Backspace");
		for (const letter of box.value.slice(1)) {
			const plain = unshifted[shifted.indexOf(letter)] ?? letter.toLowerCase();
			if (plain === letter) tap(letter === " " ? "Space" : letter);
			else tap("ShiftLeft", plain);
		}
		reset();
	});
}
