// Runs the program. Go's side of this bridge is host_js.go.
importScripts("wasm_exec.js");

const early = []; // messages that came before Go was listening
let deliver = (...message) => early.push(message);

const post = (kind, body, bytes = new Uint8Array()) => postMessage({ kind, body, bytes }, [bytes.buffer]);

// A message to ourselves takes its turn behind the page's, and has none of a timer's delay.
const loop = new MessageChannel();
loop.port1.onmessage = () => deliver("echo", "");

globalThis.retroPage = {
	post,
	echo: () => loop.port2.postMessage(null),
	listen(receive) {
		deliver = receive;
		early.splice(0).forEach((message) => receive(...message));
	},
};

fs.writeSync = (fd, bytes) => {
	post(fd === 1 ? "stdout" : "stderr", "null", bytes.slice());
	return bytes.length;
};

async function run({ module, args }) {
	const go = new Go();
	go.argv = args;
	go.exit = (status) => {
		deliver = () => {};
		post("exit", String(status));
	};
	await go.run(await WebAssembly.instantiate(module, go.importObject));
}

onmessage = ({ data }) => {
	if (data.module) run(data).catch((error) => post("crash", JSON.stringify(error.message)));
	else if (data.kind === "ping") post("pong", "null");
	else deliver(data.kind, data.body, data.bytes);
};
