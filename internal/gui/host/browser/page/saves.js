// The bar's Saves. It is "retro saves", run beside the game, which takes up each change by itself.

import { $, button, element, moveByArrows } from "./dom.js";

const count = (n, what) => `${n.toLocaleString("en")} ${what}${n === 1 ? "" : "s"}`;
const when = (verb, time) => (time && Date.parse(time) > 0 ? `, ${verb} ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}` : "");
const row = (className, name, facts, ...buttons) => element("div", { className: `row ${className}` }, element("span", {}, element("b", {}, name), " ", element("small", {}, facts)), ...buttons);

export class Saves {
	#dialog = $("saves");
	#execute;

	// execute runs a command line on some files, and gives what it printed. done is called when the list has gone.
	constructor(execute, done) {
		this.#execute = execute;
		this.#dialog.addEventListener("close", done);
		moveByArrows(this.#dialog, "summary, button:not(details:not([open]) *)");
		$("saves-close").onclick = () => this.#dialog.close();
		$("saves-import").onclick = () => $("saves-file").click();
		$("saves-file").onchange = ({ target }) => {
			if (target.files.length) this.import(target.files[0]);
			target.value = "";
		};
	}

	get isOpen() {
		return this.#dialog.open;
	}

	open() {
		$("saves-list").replaceChildren();
		this.#dialog.showModal();
		this.#do(() => []);
	}

	close() {
		this.#dialog.close();
	}

	import(file) {
		const name = file.name.replace(/^-/, "_");
		this.#do(async () => [await this.#saves([`--import=${name}`], { name, bytes: new Uint8Array(await file.arrayBuffer()) })]);
	}

	#saves(args, ...given) {
		return this.#execute(["saves", ...args], given);
	}

	// do lists the saves afresh after some work, which gives the words and buttons to show.
	async #do(work) {
		const tell = (className, ...parts) => Object.assign($("saves-news"), { className }).replaceChildren(...parts);
		if (this.#dialog.ariaBusy === "true") return;
		this.#dialog.ariaBusy = "true";
		this.#dialog.focus(); // the button that was pressed is about to go
		tell("", "Working");
		try {
			const news = await work();
			const games = JSON.parse(await this.#saves(["--json"])).games.filter(({ scores, files }) => scores.length + files.length);
			const opened = [...this.#dialog.querySelectorAll("details[open]")].map(({ id }) => id);
			$("saves-list").replaceChildren(...games.map((game) => this.#game(game, opened)));
			tell("", ...news, ...(games.length || news.length ? [] : ["Nothing has been saved in this browser yet."]));
		} catch (error) {
			tell("trouble", error.message);
		}
		this.#dialog.ariaBusy = "false";
	}

	#game(game, opened) {
		const exportIt = async () => {
			const name = `${game.id.replace(/-[0-9a-f]{8}$/, "")}-saves.zip`;
			await this.#saves([game.id, `--export=${name}`]);
			return [`${name} is in your downloads.`];
		};
		const forget = async () => {
			await this.#saves([game.id, "--forget"]);
			const undo = () => this.#saves(["--import=/retro/forgotten.zip"]).then(() => [`${game.name} has its saves again.`]);
			return [`${game.name} is forgotten. `, this.#button("undo", "Undo", undo)];
		};
		const [best] = game.scores;
		const scores = best ? `${count(game.scores.length, "score")}, the best ${best.points} by ${best.name}` : "";
		const head = row("head", game.name, scores, this.#button("export", "Export", exportIt), this.#button("forget", "Forget", forget));
		return element("section", {}, head, ...game.files.flatMap((file) => this.#file(game, file, opened)));
	}

	#file(game, file, opened) {
		const restore = (which) => this.#button("restore", "Restore", async () => [await this.#saves([game.id, "--restore", "--", String(which)])]);
		const canRestore = file.deleted ? !file.earlier.length : /\.unfinished$/.test(file.name);
		const facts = file.deleted ? "deleted" : count(file.size, "byte") + when("saved", file.saved);
		const now = row("file", file.name, facts, ...(canRestore ? [restore(file.name)] : []));
		if (!file.earlier.length) return [now];
		const versions = file.earlier.map(({ number, size, replaced }) => row("version", `Version ${number}`, count(size, "byte") + when("replaced", replaced), restore(number)));
		const id = `${game.id}/${encodeURIComponent(file.name)}`;
		return [now, element("details", { id, open: opened.includes(id) }, element("summary", {}, count(versions.length, "earlier version")), ...versions)];
	}

	#button(name, label, work) {
		return button(label, { name, onclick: () => this.#do(work) });
	}
}
