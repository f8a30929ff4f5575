// Fetches the WebAssembly, and runs it as a process.

const piped = (first, reader, count) =>
	new ReadableStream({
		start: (out) => out.enqueue(first),
		async pull(out) {
			const { done, value } = await reader.read();
			if (done) return out.close();
			count(value.length);
			out.enqueue(value);
		},
	});

// load compiles a gzipped module as it arrives. It is unpacked here, so that the
// server need know nothing of it; but some servers have the browser unpack it first.
export async function load(url, progress) {
	const response = await fetch(url);
	if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
	const reader = response.body.getReader();
	const first = (await reader.read()).value ?? new Uint8Array();
	const zipped = first[0] === 0x1f;
	const total = zipped ? Number(response.headers.get("Content-Length")) : 0;
	let got = first.length;
	let stream = piped(first, reader, (length) => progress((got += length), total));
	if (zipped) stream = stream.pipeThrough(new DecompressionStream("gzip"));
	return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

// A Process is one run of a command line, in a worker of its own.
export class Process {
	out = "";
	err = "";
	unanswered = 0; // seconds
	#worker = new Worker("worker.js");
	#patience = Infinity; // seconds

	// Each of the program's messages goes to the handler of its kind.
	constructor(handlers) {
		const [stdout, stderr] = [new TextDecoder(), new TextDecoder()];
		const watch = setInterval(() => {
			if (this.unanswered > this.#patience) return this.stop(1);
			handlers.silent?.(this.unanswered++);
			this.send("ping");
		}, 1000);
		this.ended = new Promise((resolve) => {
			this.stop = (status, why = "") => {
				clearInterval(watch);
				this.#worker.onmessage = null;
				this.#worker.terminate();
				this.err += why;
				resolve(status);
			};
		});
		const all = {
			...handlers,
			exit: (status) => this.stop(status),
			crash: (why) => this.stop(1, why),
			pong: () => {},
			stdout: (_, bytes) => (this.out += stdout.decode(bytes, { stream: true })),
			stderr: (_, bytes) => {
				const text = stderr.decode(bytes, { stream: true });
				this.err += text;
				handlers.said?.(text);
			},
		};
		this.#worker.onerror = (e) => this.stop(1, e.message ?? "worker.js could not be loaded: reload the page");
		this.#worker.onmessage = ({ data }) => {
			if (this.unanswered > 1) handlers.answered?.();
			this.unanswered = 0;
			all[data.kind]?.(JSON.parse(data.body), data.bytes);
		};
	}

	send(kind, body = {}, bytes) {
		this.#worker.postMessage({ kind, body: JSON.stringify(body), bytes });
	}

	// close ends the run as closing its window would, so that its files are finished. One that does not answer is stopped.
	close() {
		if (this.unanswered > 3) this.stop(1);
		this.#patience = 15;
		this.send("close");
		return this.ended;
	}

	start(module, args) {
		this.#worker.postMessage({ module, args });
	}
}
