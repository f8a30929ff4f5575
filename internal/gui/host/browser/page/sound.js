// Plays the sound. Each piece is scheduled to the sample, which unlike a worklet needs no HTTPS.

const rate = 48000; // mixer.SampleRate
const lead = rate / 50; // after running dry
const restAfter = 3000; // milliseconds with nothing to play: even silence keeps a thread busy

export class Sound {
	#context;
	#next = 0; // the sample at which the last piece ends
	#timer;
	#rested = false; // it has run, so it may start again with no click

	// A browser allows sound only after a click or a key.
	constructor() {
		const start = () => {
			this.#context ??= new AudioContext({ sampleRate: rate });
			this.#wake();
		};
		if (!window.AudioContext) return;
		for (const gesture of ["pointerup", "mousedown", "keydown"]) addEventListener(gesture, start, true);
	}

	#wake() {
		const context = this.#context;
		context.resume();
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => {
			this.#rested ||= context.state === "running";
			context.suspend();
		}, restAfter);
	}

	// play takes frames of two equal channels. It returns how many are waiting, or null if sound has yet to start.
	play(bytes) {
		const context = this.#context;
		if (context?.state !== "running" && !this.#rested) return null;
		this.#wake();
		const pcm = new Int16Array(bytes.buffer);
		const [length, now] = [pcm.length / 2, Math.round(context.currentTime * rate)];
		if (this.#next <= now) this.#next = now + lead;
		if (pcm.some(Boolean)) {
			const buffer = context.createBuffer(1, length, rate);
			buffer.getChannelData(0).forEach((_, i, samples) => (samples[i] = pcm[2 * i] / 32768));
			const source = new AudioBufferSourceNode(context, { buffer });
			source.connect(context.destination);
			source.start(this.#next / rate);
		}
		this.#next += length;
		return this.#next - now;
	}
}
