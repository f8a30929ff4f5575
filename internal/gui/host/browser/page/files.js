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

export const chosen = (list) => [...list].map((file) => [file.name, file]);

// read returns the files, and the name to open: a recording, the one file or folder, or a folder made for several.
export async function read(found) {
	if (found.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) throw tooMuch();
	found = found.map(([name, file]) => [name.replace(/^-/, "_"), file]); // or a command line would take it for a flag
	const tops = [...new Set(found.map(([name]) => name.split("/")[0]))].sort();
	const recording = tops.find((name) => /\.rec$/i.test(name));
	let [open, folder] = [recording ?? tops[0], ""];
	if (tops.length > 1 && !recording) {
		open = `${(tops.find((name) => /\.(com|exe)$/i.test(name)) ?? open).replace(/\.[^.]*$/, "")} files`;
		folder = `${open}/`;
	}
	const files = await Promise.all(found.map(async ([name, file]) => ({ name: folder + name, bytes: new Uint8Array(await file.arrayBuffer()) })));
	return { files, open, recording: Boolean(recording) };
}

// beside fetches a file that a link names from the site's own folder, where a teacher may have put it.
export async function beside(name) {
	if (/[/\\]/.test(name)) return null;
	const response = await fetch(`./${encodeURIComponent(name)}`).catch(() => null);
	if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) return null;
	return { name, bytes: new Uint8Array(await response.arrayBuffer()), public: true };
}

// programOf returns the name of the DOS program that a recording needs, if this is one that does.
export function programOf({ bytes }) {
	try {
		const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(10))));
		return header.program.path.split(/[/\\]/).pop();
	} catch {
		return "";
	}
}

export function download(name, bytes) {
	// A link chooses the name, and must not be able to pass its own words off as a script.
	if (!/\.(png|gif|wav|rec|csv|json|svg|html|txt)$/i.test(name)) name += ".dat";
	const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
	Object.assign(document.createElement("a"), { href, download: name }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60000);
}
