// Keeps retro's own files (scores, saved data and DOS saves) in IndexedDB.

const finished = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = request.oncomplete = () => resolve(request.result);
		request.onerror = request.onabort = () => reject(request.error);
	});

export class Storage {
	files = new Map(); // by name: {name, folder, bytes}
	#database;
	#refused;
	#tabs;

	// refused is called if the browser will not keep something, and changed with what another tab has stored.
	constructor(refused, changed) {
		this.#refused = refused;
		this.ready = this.#open(changed).catch(refused);
	}

	async #open(changed) {
		const opening = indexedDB.open("retro", 1);
		opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
		this.#database = await finished(opening);
		this.#tabs = new BroadcastChannel("retro");
		this.#tabs.onmessage = ({ data }) => {
			this.#note(data);
			changed(data);
		};
		for (const file of await finished(this.#database.transaction("files").objectStore("files").getAll())) this.#note(file);
	}

	#note(file) {
		if (file.gone) this.files.delete(file.name);
		else this.files.set(file.name, file);
	}

	async store(file) {
		this.#note(file);
		if (!this.#database) return; // which has been said
		try {
			this.#tabs.postMessage(file);
			const change = this.#database.transaction("files", "readwrite");
			if (file.gone) change.objectStore("files").delete(file.name);
			else change.objectStore("files").put(file);
			change.commit?.(); // the page may be about to go
			await finished(change);
		} catch {
			this.#refused();
		}
	}
}
