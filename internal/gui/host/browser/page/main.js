// The page: it starts the program that its link names, and joins that to the screen, the sound and the user.

import { Bar } from "./bar.js";
import * as files from "./files.js";
import { listenToKeys, listenToPads, listenToPointer, watchSize } from "./input.js";
import { fileIn, inherit, toArgs, toLink, withFlag } from "./link.js";
import { load, Process } from "./program.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { Storage } from "./storage.js";
import { listenToTouch } from "./touch.js";

const $ = (id) => document.getElementById(id);
const page = document.body;
const canvas = $("screen");
const isSite = page.dataset.kind === "site"; // and not one game
const name = document.title;

let process = null; // the one in the window
let controls = {};
let started = []; // its arguments
let shown = []; // the arguments that would start what is on the screen
let fullscreen = false; // as it believes
let turn = 0; // counts starts, so that an earlier one gives way
const visit = new Map(); // the files that have been dropped, by name

const send = (kind, body, bytes) => process?.send(kind, body, bytes);
const sendFile = (to, { name, folder, gone, bytes }) => to?.send("file", { name, folder, gone }, bytes);

// say shows a line over the picture. Trouble stays until it is closed.
function say(text, trouble = false) {
	if (!trouble && $("line").className === "trouble" && !$("line").hidden) return;
	clearTimeout(say.timer);
	$("said").textContent = text;
	Object.assign($("line"), { hidden: !text, className: trouble ? "trouble" : "" });
	if (!trouble) say.timer = setTimeout(say, 6000, "");
}

// unsay takes the line away, if it is this one.
const unsay = (text) => $("said").textContent.toLowerCase() === text.toLowerCase() && say("", true);

function toast(text) {
	clearTimeout(toast.timer);
	unsay(text);
	$("toast").textContent = text;
	if (text) toast.timer = setTimeout(toast, 4000, "");
}

// cover puts words in place of the picture. The state is loading, ended or failed; or running, which takes them away.
function cover(state, text = "") {
	page.dataset.state = state;
	$("words").textContent = text;
	canvas.inert = state !== "running";
	if (state !== "running") showControls({ bare: controls.bare ?? !isSite });
}

const screen = new Screen(canvas, () => send("lost"));
const sound = new Sound();
const bar = new Bar($("bar"), $("shortcuts"), send, () => canvas.focus());
const storage = new Storage(
	() => ($("refused").hidden = false),
	(file) => sendFile(process, file),
);
const reportSize = watchSize(canvas, send);
const reportPads = listenToPads(send);
listenToKeys(canvas, send, () => controls.allKeys);
listenToPointer(canvas, send);
listenToTouch($("pad"), send);

// The charts of a report take as much again, so only a second copy of the program has them.
const modules = {};
function moduleFor(args, progress) {
	const url = isSite && args.some((arg) => arg.startsWith("--report")) ? "report.wasm.gz" : "main.wasm.gz";
	return (modules[url] ??= load(url, progress).catch((error) => {
		delete modules[url];
		throw new Error(`${name} could not be loaded (${error.message}): check the connection, and reload the page`);
	}));
}

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function showProgress(got, total) {
	$("words").textContent = total ? `Loading: ${megabytes(got)} of ${megabytes(total)} MB` : "Loading";
	if (total) $("progress").value = got / total;
}

// launch runs a command line with all the files that there are.
function launch(module, args, handlers) {
	const p = new Process({
		download: ({ name }, bytes) => files.download(name, bytes),
		store: (note, bytes) => storage.store({ ...note, bytes }),
		...handlers,
	});
	for (const file of [...storage.files.values(), ...visit.values()]) sendFile(p, file);
	return Object.assign(p, { begin: () => p.start(module, [name, ...args]) });
}

// Only a user's game can be stuck. The site is silent while it inspects a DOS program.
const silence = isSite ? "Working. That can take a minute in a browser; Menu stops it." : "The program has stopped answering. A game must call pc.Halt() while it waits. Reload the page to start again.";

// The address follows the screen, so that a reload comes back to it. That cannot bring back a dropped file.
function setAddress(args) {
	const link = toLink(privateFile(args) ? [] : args);
	if (isSite && link !== location.href) history.replaceState(null, "", link);
}

const windowHandlers = {
	open: (shaders) => screen.open(shaders),
	frame(frame, pixels) {
		const to = process;
		screen.show(frame, pixels, () => to.send("drawn"));
		if (page.dataset.state === "running") return;
		cover("running");
		performance.mark("picture");
		if (document.hasFocus() || !isSite) canvas.focus({ preventScroll: true });
	},
	sound({ sent }, bytes) {
		const waiting = sound.play(bytes);
		if (waiting !== null) send("level", { sent, waiting });
	},
	controls(next) {
		if (!controls.buttons) performance.mark("started");
		if (next.command) setAddress((shown = inherit(next.command, started)));
		showControls(next);
	},
	title: (text) => (document.title = text),
	pointer: (shown) => (canvas.style.cursor = shown ? "" : "none"),
	focus: () => bar.focus(),
	toast,
	trouble: (text) => (text || $("line").className === "trouble") && say(text, true),
	said(text) {
		const line = text.replace(`${name}: `, "").trim();
		const isReport = controls.command === null; // whose lines are all in the picture
		if (!isReport && line.toLowerCase() !== $("toast").textContent.toLowerCase()) say(line);
	},
	silent(seconds) {
		if (canvas.inert && seconds > 1) $("words").textContent = `Working: ${seconds} s`;
		else if (isSite ? seconds > 1 : seconds === 5) say(silence, !isSite);
	},
	answered: () => unsay(silence),
	async fullscreen(on) {
		fullscreen = on;
		try {
			if (on) await page.requestFullscreen();
			else if (document.fullscreenElement) await document.exitFullscreen();
		} catch {
			say("This browser does not let the page fill the screen.");
			followFullscreen();
		}
	},
};

function followFullscreen() {
	if (fullscreen !== Boolean(document.fullscreenElement)) send("act", { name: "toggle_fullscreen" });
}

// fetchNamed gets the file that a command line names from the site, and a recording's program too. It returns the name if there is none.
async function fetchNamed(args) {
	const file = fileIn(args);
	if (!file || visit.has(file) || privateFile(args)) return "";
	const found = await files.beside(file);
	const program = found && files.programOf(found);
	for (const each of [found, program && !visit.has(program) && (await files.beside(program))]) if (each) visit.set(each.name, each);
	return found ? "" : file;
}

// start runs a command line in the window, and then opens a file there if one is named.
async function start(args, open) {
	const mine = ++turn;
	if (canvas.inert) process?.stop(1);
	await process?.close();
	if (mine !== turn) return;
	cover("loading", "Loading");
	say("", true);
	const [module, missing] = await Promise.all([moduleFor(args, showProgress), fetchNamed(args), storage.ready]);
	if (mine !== turn) return;
	cover("loading", "Starting");
	$("progress").removeAttribute("value");
	const p = (process = launch(module, args, windowHandlers));
	[started, shown, fullscreen] = [args, args, false];
	reportSize();
	reportPads();
	followFullscreen();
	if (document.hidden) send("hidden");
	if (open) send("drop", { name: open });
	p.begin();
	performance.mark("begun");

	const status = await p.ended;
	performance.mark("ended");
	if (process === p) process = null;
	if (mine !== turn) return;
	say("", true);
	document.title = name;
	if (status !== 0) cover("failed", p.out + p.err + (missing && `This site has no ${missing}. If you have it, drop it on this page.`));
	else if (isSite && !p.out && !canvas.inert && args.length) return start([]);
	else cover("ended", p.out + (p.out ? p.err : "The run has ended."));
	if (document.hasFocus()) $("again").focus({ preventScroll: true });
}

const fail = (error) => cover("failed", error.message);
const run = (args, open) => start(args, open).catch(fail);

// A game's own page has only the flags of the command.
const command = () => shown.filter((arg) => isSite || arg.startsWith("--"));

function privateFile(args) {
	const file = args[1];
	return !visit.get(file)?.public && [...visit.keys()].some((name) => name === file || name.startsWith(`${file}/`)) ? file : "";
}

// plain makes a file's name of a program's.
const plain = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["run"]).join("-").slice(0, 40);

async function report() {
	const args = withFlag(command(), `--report=${plain(controls.command[1])}.html`);
	try {
		const module = await moduleFor(args, (got) => say(`Loading the charts: ${megabytes(got)} MB`));
		say("Making the report");
		const p = launch(module, args, {});
		p.begin();
		if (await p.ended) throw new Error(p.err);
		say("The report is in your downloads.");
	} catch (error) {
		say(error.message, true);
	}
}

const isRecording = () => process && started.some((arg) => arg.startsWith("--record"));

function showControls(next) {
	controls = next;
	const buttons = [...(next.buttons ?? [])];
	const add = (name, label, run) => buttons.push({ name, menu: "Capture", label, do: run });
	if (next.command?.[0] === "run" && isRecording()) add("record", "Finish the recording", () => send("close"));
	else if (next.command?.[0] === "run") add("record", "Start again, and record", () => run(withFlag(command(), `--record=${plain(next.command[1])}.rec`)));
	if (next.command?.[0] === "replay" && !next.played) add("resume", "Play on from the end", () => run([...(isSite ? next.command : [`--replay=${next.command[1]}`]), "--resume"]));
	if (next.command?.[0] === "compare" && isSite) add("report", "Download the report", report);
	bar.show(buttons, next.fields ?? [], next.caption ?? "");
	$("caption").textContent = next.caption ?? "";
	page.classList.toggle("played", Boolean(next.played));
	page.classList.toggle("bare", Boolean(next.bare));
	page.classList.toggle("recording", Boolean(next.command && isRecording()));
}

async function copyLink() {
	const link = toLink(command());
	const file = privateFile(command());
	const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
	say("", true);
	say(`${copied ? "Copied" : "Copy this link:"} ${link}${file && ` (it names ${file}, which stays on this computer)`}`);
	if (copied) return bar.close();
	clearTimeout(say.timer);
	getSelection().selectAllChildren($("said"));
}

async function take(found) {
	try {
		const { files: list, open, recording } = await files.read(await found);
		if (!open) return;
		// What was dropped under that name before must not show through.
		for (const old of visit.keys()) if (old.startsWith(`${open}/`) && visit.delete(old)) sendFile(process, { name: old, gone: true });
		for (const file of list) {
			visit.set(file.name, file);
			sendFile(process, file);
		}
		if (canvas.inert) setAddress([]); // the link that failed
		if (recording) run(isSite ? ["replay", open] : [`--replay=${open}`]);
		else if (!isSite) throw new Error(`${open} is not a recording: drop a .rec file that this game made`);
		else if (canvas.inert) run([], open);
		else send("drop", { name: open });
		bar.close();
	} catch (error) {
		say(error.message, true);
	}
}

$("home").onclick = $("again").onclick = () => run(isSite || page.dataset.state === "failed" ? [] : toArgs(location.search, false));
$("open").onclick = $("choose").onclick = () => $("file").click();
$("file").onchange = ({ target }) => take(files.chosen(target.files)).then(() => (target.value = ""));
$("copy").onclick = copyLink;
$("dismiss").onclick = () => {
	say("", true);
	canvas.focus();
};
addEventListener("dragover", (e) => e.preventDefault());
addEventListener("drop", (e) => {
	e.preventDefault();
	take(files.dropped(e.dataTransfer));
});
addEventListener("beforeunload", (e) => isRecording() && e.preventDefault());
document.addEventListener("visibilitychange", () => send(document.hidden ? "hidden" : "visible"));
document.addEventListener("fullscreenchange", followFullscreen);

const needs = { WebAssembly: window.WebAssembly?.compileStreaming, "WebGL 2": screen.works, DecompressionStream: window.DecompressionStream };
const lacking = Object.keys(needs).filter((need) => !needs[need]);
try {
	if (lacking.length) cover("unable", `This browser has no ${lacking.join(" and no ")}, which ${name} needs. Turn that on, or use a recent Firefox, Chrome, Edge or Safari.`);
	else run(toArgs(location.search, isSite));
} catch (error) {
	fail(error);
}
