// The user's files, on their way in and out. None is sent anywhere.

const mostBytes = 256 << 20;
const mostFiles = 20000;
const tooMuch = () => new Error(`that is more than a page can hold: choose up to ${mostBytes >> 20} MiB, in up to ${mostFiles} files`);

// walk lists a dropped file or folder as [name, File].
async function walk(entry, found) {
	if (found.length > mostFiles) throw tooMuch();
	if (entry.isFile) return found.push([entry.fullPath.slice(1), await new Promise((ok, fail) => entry.file(ok, fail))]);
	const reader = entry.createReader();
	for (let batch; (batch = await new Promise((ok, fail) => reader.readEntries(ok, fail))).length; ) {
		for (const inner of batch) await walk(inner, found);
	}
}

// dropped must be called during the drop event, after which the transfer is empty.
export async function dropped(transfer) {
	const entries = [...transfer.items].map((item) => item.webkitGetAsEntry?.()).filter(Boolean);
	if (!entries.some((entry) => entry.isDirectory)) return chosen(transfer.files);
	const found = [];
	for (const entry of entries) await walk(entry, found);
	return found;
}

export const chosen = (list) => [...list].map((file) => [file.webkitRelativePath || file.name, file]);

const isProgram = (name) => /\.(com|exe|bat)$/i.test(name);

// A program's folder is its disk, by which its saves are known. So one that comes alone gets a folder to itself.
const pathFor = (name) => (isProgram(name) ? `${name} alone/${name}` : name);

// A Visit holds the files that have been opened, or fetched from the site, until the page goes.
export class Visit {
	files = new Map(); // by name: {name, bytes, linked}; linked is its name at the site, if it is from there

	// isPrivate says whether a file or folder is one that the user has opened.
	isPrivate(name) {
		const plain = name.replace(/^\.\//, "");
		return [...this.files.values()].some((file) => !file.linked && (file.name === plain || file.name.startsWith(`${plain}/`)));
	}

	// take adds what was dropped or chosen. It returns the changes, and the name to open:
	// a recording, the one file or folder, or a folder made for several.
	async take(found) {
		if (!found.length) throw new Error("there is no file in that: choose a DOS program, a ZIP, a folder with one in it, or a recording");
		if (found.length > mostFiles || found.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) throw tooMuch();
		found = found.map(([name, file]) => [name.replace(/^-/, "_"), file]); // or a command line would take it for a flag
		const tops = [...new Set(found.map(([name]) => name.split("/")[0]))].sort();
		const recording = tops.find((name) => /\.rec$/i.test(name));
		const rest = tops.filter((name) => name !== recording);
		const folder = rest.length > 1 ? `${(rest.find((name) => /\.(com|exe)$/i.test(name)) ?? rest.find(isProgram) ?? rest[0]).replace(/\.[^.]*$/, "")} files` : "";
		const place = (name) => (name === recording ? name : folder ? `${folder}/${name}` : name.includes("/") ? name : pathFor(name));
		const added = await Promise.all(found.map(async ([name, file]) => ({ name: place(name), bytes: new Uint8Array(await file.arrayBuffer()) })));
		const open = recording ?? (folder || (found.length === 1 && found[0][0] === rest[0] ? added[0].name : rest[0]));
		// What was dropped under that name before must not show through.
		const gone = [...this.files.keys()].filter((name) => name.startsWith(`${folder || rest[0]}/`));
		for (const name of gone) this.files.delete(name);
		for (const file of added) this.files.set(file.name, file);
		const path = open.includes(".") ? open : `./${open}`; // a bare name might be a sample's
		return { added, gone, open: path, recording: Boolean(recording) };
	}

	// fetch gets a file that a link names from the site, and a recording's program too. It returns the file's path, or null if there is none.
	async fetch(name) {
		if (this.isPrivate(name)) return name;
		const file = this.files.get(pathFor(name)) ?? (await beside(name));
		const program = file && programOf(file);
		for (const each of [file, program && !this.files.has(pathFor(program)) && (await beside(program))]) if (each) this.files.set(each.name, each);
		return file?.name ?? null;
	}
}

// beside fetches a file from the site's own folder, where a teacher may have put it.
async function beside(name) {
	if (/[/\\]/.test(name)) return null;
	const response = await fetch(`./${encodeURIComponent(name)}`).catch(() => null);
	if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) return null;
	return { name: pathFor(name), bytes: new Uint8Array(await response.arrayBuffer()), linked: name };
}

export const baseName = (path) => path.split(/[/\\]/).pop();

// programOf returns the name of the DOS program that a recording needs, if this is one that does.
function programOf({ bytes }) {
	try {
		return baseName(JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(10)))).program.path);
	} catch {
		return "";
	}
}

export function download(name, bytes) {
	// A link chooses the name, and must not be able to pass its own words off as a script.
	if (!/\.(png|gif|wav|rec|csv|json|svg|html|txt|zip)$/i.test(name)) name += ".dat";
	const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	Object.assign(document.createElement("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60000);
}
