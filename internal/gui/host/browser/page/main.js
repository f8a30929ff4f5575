// The page: it starts the program that its address names, and joins that to the screen, the sound and the user.

import { Address } from "./address.js";
import { Bar } from "./bar.js";
import { $, element, isShown } from "./dom.js";
import * as files from "./files.js";
import { listenToKeys, listenToPads, listenToPointer, watchControls, watchSize } from "./input.js";
import { fileIn, placeOf, toLink, withFile, withFlags } from "./link.js";
import { alert, hush, offer, say, toast, unsay } from "./notices.js";
import { load, Process } from "./program.js";
import { Saves } from "./saves.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { Storage } from "./storage.js";
import { listenToTouch } from "./touch.js";

const page = document.body;
const canvas = $("screen");
const isSite = page.dataset.kind === "site"; // and not one game

let name = document.title; // a game's comes when it has loaded
let process = null; // the one in the window
let controls = {};
let failure = null; // of the last command line: {args, words, missing}
let invited = false; // the player has asked for the game
let fullscreen = false; // as the process believes
let turn = 0; // counts starts, so that an earlier one gives way

const send = (kind, body, bytes) => process?.send(kind, body, bytes);
const isMenu = ({ command }) => command && !placeOf(command);
const focusPicture = () => (canvas.inert ? $("cover") : canvas).focus({ preventScroll: true });

const visit = new files.Visit();
const address = new Address(isSite, visit);
const storage = new Storage(() => ($("refused").hidden = false));
const screen = new Screen(canvas, () => send("lost"));
const sound = new Sound();
const bar = new Bar(send, focusPicture);
const saves = new Saves(execute, focusPicture);
const reports = [watchSize(canvas, send), listenToPads(send), watchControls(send, () => bar.isOpen || saves.isOpen), followFullscreen];
listenToKeys(canvas, send, () => ({ allKeys: controls.allKeys, usesTab: controls.allKeys || !isSite }), () => controls.bare || bar.focus());
listenToPointer(canvas, send);
listenToTouch($("pad"), send);

// cover puts words in place of the picture. The state is loading, ready, ended, failed or unable; or running, which takes them away.
function cover(state, text = "") {
	page.dataset.state = state;
	$("words").textContent = text;
	canvas.inert = state !== "running";
	if (state !== "running") showControls({ bare: controls.bare ?? !isSite });
	if (!document.hasFocus() || state === "loading" || bar.isOpen || saves.isOpen) return;
	if (state === "ready") $("play").focus({ preventScroll: true });
	else focusPicture();
}

let loading;
function loadProgram() {
	const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
	const progress = (got, total) => {
		$("words").textContent = total ? `Loading: ${megabytes(got)} of ${megabytes(total)} MB` : "Loading";
		if (total) $("progress").value = got / total;
	};
	return (loading ??= load("main.wasm.gz", progress).catch((error) => {
		loading = null;
		throw new Error(`${name || "The game"} could not be loaded (${error.message}): check the connection, and reload the page`);
	}));
}

const sendFile = (to, { name, bytes }) => to?.send("file", { name }, bytes);

// launch runs a command line with these files, and all that are stored.
function launch(module, args, given, handlers) {
	const p = new Process({ download: files.download, storage: (request, bytes) => storage.serve(p, request, bytes), ...handlers });
	storage.join(p);
	for (const file of given) sendFile(p, file);
	return Object.assign(p, { begin: () => p.start(module, [isSite ? name : "game", ...args]) });
}

// execute runs a command line that needs no window, beside the one that has it, and returns what it printed.
async function execute(args, given) {
	const p = launch(await loadProgram(), args, given, {});
	p.begin();
	if (await p.ended) throw new Error(p.err.trim());
	return p.out;
}

// forking returns the handlers by which a process runs copies of the program beside itself, and writes to them.
function forking(module, parent) {
	const copies = new Map();
	const tell = (id, bytes) => parent().send("letter", id, bytes);
	return {
		fork({ id, args }) {
			const copy = launch(module, args, visit.files.values(), { letter: (_, bytes) => tell(id, bytes) });
			copies.set(id, copy);
			copy.begin();
			copy.ended.then(() => copies.delete(id) && tell(id));
			parent().ended.then(() => copy.stop(0));
		},
		letter: (id, bytes) => (copies.has(id) ? copies.get(id).send("letter", 0, bytes) : tell(id)),
		dismiss: (id) => copies.get(id)?.stop(0),
	};
}

// Only a user's game can be stuck. The site is silent while it does something long with no window.
const silence = isSite ? "Working. That can take a minute in a browser; Menu stops it." : "The program has stopped answering. A game must call pc.Halt() while it waits. Reload the page to start again.";

const windowHandlers = {
	ready(title) {
		document.title = $("name").textContent = name = title;
		if (invited) send("play");
		else cover("ready");
	},
	open: (shaders) => screen.open(shaders),
	frame(frame, pixels) {
		const to = process;
		screen.show(frame, pixels, () => to.send("drawn"));
		if (page.dataset.state === "running") return;
		cover("running");
		performance.mark("picture");
	},
	sound({ sent }, bytes) {
		const waiting = sound.play(bytes);
		if (waiting !== null) send("level", { sent, waiting });
	},
	controls(next) {
		if (!controls.buttons) performance.mark("started");
		// A scene that is being left must not put itself back in the history.
		if (process.leaving === "home" && isMenu(next)) process.leaving = null;
		if (next.command && !process.leaving) address.follow(next.command, next.lasting);
		showControls(next);
	},
	title: (text) => (document.title = text),
	pointer: (shown) => (canvas.style.cursor = shown ? "" : "none"),
	focus: () => bar.focus(),
	toast,
	trouble: alert,
	said(text) {
		const isReport = controls.command === null; // whose lines are all in the picture
		if (!isReport) say(text.trim());
	},
	silent(seconds) {
		if (canvas.inert && seconds > 1) $("words").textContent = `Working: ${seconds} s`;
		else if (isSite && seconds > 1) say(silence);
		else if (!isSite && seconds === 5) alert(silence);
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

// start runs a command line in the window, and then opens a file there if one is named. It returns when that has ended.
async function start(args, open) {
	const mine = ++turn;
	address.head(args);
	if (process) process.leaving = "for good";
	if (canvas.inert) process?.stop(1);
	const last = process;
	const lost = (await last?.close()) && !canvas.inert && last.err.trim().split("\n").pop();
	if (mine !== turn) return;
	failure = null;
	cover("loading", "Loading");
	hush();
	const [module, path] = await Promise.all([loadProgram(), fileIn(args) && visit.fetch(fileIn(args))]);
	if (mine !== turn) return;
	cover("loading", "Starting");
	$("progress").removeAttribute("value");
	const p = (process = launch(module, path ? withFile(args, path) : args, visit.files.values(), { ...windowHandlers, ...forking(module, () => p) }));
	[p.hasMenu, fullscreen] = [isSite && !placeOf(args), false];
	for (const report of reports) report();
	if (document.hidden) send("hidden");
	if (open) send("drop", { name: open });
	if (lost) send("notice", { text: lost });
	p.begin();
	performance.mark("begun");

	const status = await p.ended;
	performance.mark("ended");
	if (process === p) process = null;
	if (mine !== turn) return;
	hush();
	document.title = name;
	if (status === 0 && isSite && !p.out && !canvas.inert && placeOf(args)) return go(address.menu);
	address.stay();
	if (status === 0) return cover("ended", p.out + (p.out ? p.err : "The run has ended."));
	failure = { args, words: p.err, missing: path === null };
	cover("failed", failure.missing ? `This site has no ${fileIn(args)}. If you have it, drop it on this page${isSite ? ", or open it below" : ""}.` : p.out + p.err);
}

// go shows what a command line describes. The menu may be there already, under what it started.
function go(args, open) {
	saves.close();
	bar.close();
	if (!process?.hasMenu || process.leaving || process.unanswered > 1 || canvas.inert || open || toLink(args) !== toLink(address.menu)) {
		return start(args, open).catch((error) => cover("failed", error.message));
	}
	address.head(args);
	if (isMenu(controls)) return address.follow(controls.command, controls.lasting);
	process.leaving = "home";
	send("home");
}

function followAddress() {
	try {
		go(address.read());
	} catch (error) {
		cover("failed", error.message);
	}
}

// followHistory asks before it ends a DOS program, since a swipe or a mouse's button goes Back by accident. A sample's score is kept.
function followHistory() {
	if (controls.unsaved && controls.allKeys && !process?.leaving) {
		holdStill();
		if (!confirm("Leave this program? What you have not saved in it will be lost.")) return address.remain();
	}
	followAddress();
}

// holdStill stops time until a question of the browser's has been answered. The game would go on behind it.
function holdStill() {
	send("hidden");
	setTimeout(() => document.hidden || send("visible"), 100);
}

// plain makes a file's name of a program's.
const plain = (text) => (files.baseName(text).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["run"]).join("-").slice(0, 40);

async function report() {
	try {
		hush();
		say("Making the report");
		await execute(withFlags(controls.command, { report: `${plain(controls.command[1])}.html` }), visit.files.values());
		say("The report is in your downloads.");
	} catch (error) {
		alert(error.message);
	}
}

function showControls(next) {
	controls = next;
	const [verb, subject] = next.command ?? [];
	const buttons = [...(next.buttons ?? [])];
	const add = (name, label, run) => buttons.push({ name, menu: "Capture", label, do: run });
	if (next.recording) add("record", "Finish the recording", () => send("close"));
	else if (verb === "run" && next.played) add("record", "Start again, and record", () => go(withFlags(address.shown, { record: `${plain(subject)}.rec` })));
	if (verb === "replay" && !next.played) add("resume", "Play on from the end", () => go(withFlags(address.shown, { from: "", for: "", resume: "true", ...(!isSite && { replay: subject }) })));
	if (verb === "compare" && isSite) add("report", "Download the report", report);
	bar.show({ buttons, fields: next.fields ?? [], shortcuts: next.shortcuts ?? [] });
	showCaption(next.caption ?? "");
	for (const state of ["played", "bare", "recording"]) page.classList.toggle(state, Boolean(next[state]));
}

function showCaption(text) {
	if (text === $("caption").textContent) return;
	$("caption").replaceChildren(...text.split(/^/m).map((line) => element("span", {}, line)));
	$("caption").scrollTop = 0;
}

async function copyLink() {
	const file = fileIn(address.shown);
	const isPrivate = file && visit.isPrivate(file);
	const link = toLink(isPrivate ? withFile(address.shown, files.baseName(file)) : address.shown); // which asks its reader for the file
	const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
	const note = isPrivate ? ` (it names ${files.baseName(file)}, which stays on this computer)` : "";
	bar.close();
	hush();
	if (copied) say(`Copied ${link}${note}`);
	else offer(`Copy this link: ${link}${note}`);
}

// take opens what was dropped or chosen. If the last command line failed for want of a file, this is taken for that.
async function take(found) {
	try {
		const { added, gone, open, recording } = await visit.take(await found);
		hush();
		bar.close();
		invited = true;
		for (const name of gone) send("file", { name, gone: true });
		for (const file of added) sendFile(process, file);
		const wanted = canvas.inert && failure;
		const isReplay = wanted && /\.rec$/i.test(fileIn(wanted.args));
		if (wanted?.missing && (isReplay ? recording : !recording)) {
			const named = added.find(({ name }) => files.baseName(name).toLowerCase() === files.baseName(fileIn(wanted.args)).toLowerCase());
			return go(withFile(wanted.args, named?.name ?? open));
		}
		if (recording) return go(withFlags(isSite ? ["replay", open] : [`--replay=${open}`], address.lasting));
		if (!isSite) throw new Error(`${files.baseName(open)} is not a recording: drop a .rec file that this game made`);
		if (isReplay && !wanted.missing) {
			await go(wanted.args);
			if (failure?.args !== wanted.args || failure.words !== wanted.words) return; // so it was what the recording lacked
		}
		if (canvas.inert) go(address.menu, open);
		else send("drop", { name: open });
	} catch (error) {
		alert(error.message);
	}
}

const playAgain = () => (isSite || failure ? go(isSite ? address.menu : []) : followAddress());

$("home").onclick = $("again").onclick = playAgain;
$("cover").addEventListener("keydown", (e) => e.key === "Enter" && e.target === $("cover") && !e.repeat && isShown($("again")) && playAgain());
$("play").onclick = () => {
	invited = true;
	send("play");
};
for (const chooser of document.querySelectorAll("[data-choose]")) chooser.onclick = () => $(chooser.dataset.choose).click();
for (const input of [$("file"), $("folder")]) {
	input.oncancel = () => bar.close();
	input.onchange = () => {
		take(files.chosen(input.files));
		input.value = "";
	};
}
$("copy").onclick = copyLink;
$("list-saves").onclick = () => {
	bar.close();
	saves.open();
};
$("dismiss").onclick = () => {
	hush();
	focusPicture();
};
addEventListener("dragover", (e) => e.preventDefault());
addEventListener("drop", (e) => {
	e.preventDefault();
	if (!saves.isOpen) take(files.dropped(e.dataTransfer));
	else if (e.dataTransfer.files.length) saves.import(e.dataTransfer.files[0]);
});
addEventListener("beforeunload", (e) => {
	if (!controls.unsaved && !storage.isBusy) return;
	e.preventDefault();
	holdStill();
});
document.addEventListener("visibilitychange", () => send(document.hidden ? "hidden" : "visible"));
document.addEventListener("fullscreenchange", followFullscreen);

const needs = { WebAssembly: window.WebAssembly?.compileStreaming, "WebGL 2": screen.works, DecompressionStream: window.DecompressionStream };
const lacking = Object.keys(needs).filter((need) => !needs[need]);
if (lacking.length) {
	cover("unable", `This browser has no ${lacking.join(" and no ")}, which ${name || "the game"} needs. Turn that on, or use a recent Firefox, Chrome, Edge or Safari.`);
} else {
	if (isSite) addEventListener("popstate", followHistory);
	followAddress();
}
