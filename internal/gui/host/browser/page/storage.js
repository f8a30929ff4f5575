// Keeps retro's own files (scores, saved data and DOS saves) in IndexedDB. Go's side is storage_js.go.
// A record is {name, folder, bytes, time}, and older ones have no time. Games that were
// shipped with an earlier release may share the database, so its version must stay 1.

const finished = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = request.oncomplete = () => resolve(request.result);
		request.onerror = request.onabort = (e) => reject(e.target.error);
	});

async function openDatabase(name) {
	const opening = indexedDB.open(name, 1);
	opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
	const database = await finished(opening);
	database.onversionchange = () => database.close(); // the user is clearing the site's data
	return database;
}

// describe returns the record of a name, and a folder's list. get gives any record, and below the names that start with a prefix.
async function describe(name, get, below) {
	const brief = (name, { folder, bytes, time }) => ({ name, folder, time, size: folder ? 0 : bytes.length });
	const record = await get(name);
	if (record && !record.folder) return { ...brief(name, record), bytes: record.bytes };
	const prefix = name.replace(/\/?$/, "/");
	const children = new Set((await below(prefix)).map((other) => prefix + other.slice(prefix.length).split("/")[0]));
	const inside = await Promise.all([...children].map(async (child) => brief(child, (await get(child)) ?? { folder: true })));
	return { name, folder: true, gone: !record && !inside.length, inside };
}

class Database {
	#files;
	#locks;

	async open() {
		[this.#files, this.#locks] = await Promise.all(["retro", "retro-lock"].map(openDatabase));
		return this;
	}

	get(name) {
		const files = this.#files.transaction("files").objectStore("files");
		return describe(name, (name) => finished(files.get(name)), (prefix) => finished(files.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))));
	}

	change(records) {
		const change = this.#files.transaction("files", "readwrite", { durability: "strict" });
		for (const record of records) record.gone ? change.objectStore("files").delete(record.name) : change.objectStore("files").put(record);
		change.commit(); // the page may be about to go
		return finished(change);
	}

	// The lock is a transaction that is kept busy while isWanted. It goes with its tab, and unlike a Web Lock it needs no HTTPS.
	lock(isWanted) {
		return new Promise((resolve, reject) => {
			const holding = this.#locks.transaction("files", "readwrite");
			const timer = setTimeout(() => {
				reject(new DOMException("another tab is busy with the saves: close that one", "TimeoutError"));
				holding.abort();
			}, 10000);
			// Firefox would freeze the page for Back with the lock still held. It cannot then go on from where it was.
			const leave = () => {
				addEventListener("pageshow", () => location.reload());
				holding.abort();
			};
			addEventListener("pagehide", leave);
			holding.oncomplete = holding.onabort = () => removeEventListener("pagehide", leave);
			const hold = () => {
				holding.objectStore("files").count().onsuccess = () => {
					clearTimeout(timer);
					resolve();
					if (isWanted()) hold();
				};
			};
			hold();
		});
	}
}

// Memory stands in for a database that the browser refuses.
class Memory {
	#records = new Map();

	get(name) {
		return describe(name, (name) => this.#records.get(name), (prefix) => [...this.#records.keys()].filter((other) => other.startsWith(prefix)));
	}

	change(records) {
		for (const record of records) record.gone ? this.#records.delete(record.name) : this.#records.set(record.name, record);
	}

	lock() {}
}

function explain(error) {
	if (error?.name === "TimeoutError") return error.message;
	if (error?.name === "QuotaExceededError") return "the browser's storage is full: free some of the disk, or forget a game under Saves";
	return `the browser's storage failed (${error?.message}): reload the page`;
}

export class Storage {
	#opening;
	#tabs;
	#users = new Set(); // the processes that must hear of a change
	#holders = new Map(); // of the lock: the request by which each process asked
	#writes = 0;
	#time = 0;
	#askedToPersist = false;

	// refused is called if the browser will keep nothing.
	constructor(refused) {
		this.#opening = new Database().open().catch(() => {
			refused();
			return new Memory();
		});
		this.#tabs = new BroadcastChannel("retro-changes");
		this.#tabs.onmessage = () => this.#tell();
		document.addEventListener("visibilitychange", () => this.#tell()); // a tab that was frozen has heard nothing
	}

	// isBusy says that a change is under way.
	get isBusy() {
		return this.#writes > 0 || this.#holders.size > 0;
	}

	// join keeps a process up to date until it ends, and then frees what it held.
	join(process) {
		this.#users.add(process);
		process.ended.then(() => [this.#users, this.#holders].forEach((set) => set.delete(process)));
	}

	#tell(except) {
		for (const process of this.#users) if (process !== except) process.send("changed");
	}

	async serve(process, request, bytes) {
		if (request.do === "unlock") return this.#holders.delete(process);
		try {
			const { bytes: data, ...found } = (await this.#do(process, request, bytes)) ?? {};
			process.send("stored", { id: request.id, found }, data);
		} catch (error) {
			if (request.do === "lock") this.#holders.delete(process);
			process.send("stored", { id: request.id, error: explain(error) });
		}
	}

	async #do(process, request, bytes) {
		if (request.do === "lock") this.#holders.set(process, request);
		const database = await this.#opening;
		if (request.do === "get") return database.get(request.name);
		if (request.do === "lock") return database.lock(() => this.#holders.get(process) === request);
		// The time tells one write from the next, though a browser's clock may be coarse.
		const time = (this.#time = Math.max(this.#time + 1, Date.now() * 1000 + Math.floor(Math.random() * 1000)));
		this.#writes++;
		try {
			await database.change(request.changes.map(({ name, folder, gone }, i) => ({ name, folder, gone, time, bytes: i ? new Uint8Array() : bytes })));
		} finally {
			this.#writes--;
		}
		this.#tabs.postMessage(null);
		this.#tell(process);
		if (/^\/retro\/(saves|scores)/.test(request.changes[0].name)) this.#persist();
	}

	// Otherwise a browser that is short of room may clear the site. Some ask the user, so this waits for something worth keeping.
	#persist() {
		if (!this.#askedToPersist) navigator.storage?.persist?.().catch(() => {});
		this.#askedToPersist = true;
	}
}
