// The address is the state: it holds the command line of what is on the screen, as the program describes it.
// Each screen has an entry in the history, and a change of its settings replaces that entry.

import { fileIn, placeOf, toArgs, toLink, withFile, withFlags } from "./link.js";

export class Address {
	#command = [];
	#menu = history.state?.menu ?? []; // the menu's, when it was last shown
	#lasting = {};
	#place = null; // of the history's entry; null if the entry is waiting for one
	#isOutermost = !history.state && window === top; // Back would leave the site. A frame's history is its parent's
	#isSite;
	#visit;

	// A game's own page leaves its address alone.
	constructor(isSite, visit) {
		[this.#isSite, this.#visit] = [isSite, visit];
	}

	// shown would start what is on the screen.
	get shown() {
		return withFlags(this.#command, this.#lasting).filter((arg) => this.#isSite || arg.startsWith("--"));
	}

	// lasting has the flags that go on from one screen to the next.
	get lasting() {
		return this.#lasting;
	}

	get menu() {
		return withFlags(this.#menu, this.#lasting);
	}

	// read returns the command line of the history's entry, to which the user has just come.
	read() {
		this.#place = null;
		const kept = history.state?.command;
		return withFlags(kept && this.#visit.isPrivate(fileIn(kept)) ? kept : toArgs(location.search, this.#isSite), this.#lasting);
	}

	// head is told of a command line that is about to start. The program may spell it otherwise.
	head(command) {
		this.#write(withFlags(command, { record: "" })); // a reload should not start another recording
		this.#place = null;
	}

	// follow is told what the program has on the screen.
	follow(command, lasting) {
		this.#lasting = lasting;
		if (!placeOf(command)) this.#menu = command;
		else if (this.#isOutermost) this.#retrace(command);
		this.#isOutermost = false;
		this.#write(command);
	}

	// retrace gives a visitor who came by a link the entries that lead there: the menu, and a lesson's earlier steps.
	#retrace(command) {
		const step = Number(placeOf(command).match(/^--lesson=(\d+)$/)?.[1] ?? 0);
		this.#place = null;
		this.#write(this.#menu);
		for (let earlier = 1; earlier < step; earlier++) this.#write([`--lesson=${earlier}`]);
	}

	// remain undoes a move through the history, by giving what is on the screen a new entry.
	remain() {
		this.#write(this.#command, true);
	}

	// stay says that the command line has left words on the screen, which keep its entry.
	stay() {
		this.#place ??= placeOf(this.#command);
	}

	#write(described, isMoved = false) {
		const linked = this.#visit.files.get(fileIn(described))?.linked;
		const command = linked ? withFile(described, linked) : described;
		const isNew = isMoved || (this.#place !== null && this.#place !== placeOf(command));
		[this.#command, this.#place] = [command, placeOf(command)];
		// The name of the user's own file is not for the server, and a reload could not bring the file back.
		const link = toLink(this.#visit.isPrivate(fileIn(command)) ? this.menu : this.shown);
		const state = { command, menu: this.#menu };
		if (!this.#isSite) return;
		if (isNew) history.pushState(state, "", link);
		else if (link !== location.href || JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "", link);
	}
}
