// Plays the speaker. Each piece is scheduled to the sample, which unlike a worklet needs no HTTPS.

const rate = 48000; // speaker.SampleRate
const lead = rate / 50; // after running dry

export class Sound {
	#context;
	#next = 0; // the sample at which the last piece ends

	// A browser allows sound only after a click or a key.
	constructor() {
		const start = () => {
			this.#context ??= new AudioContext({ sampleRate: rate });
			if (this.#context.state !== "running") this.#context.resume();
		};
		if (!window.AudioContext) return;
		for (const gesture of ["pointerup", "mousedown", "keydown"]) addEventListener(gesture, start, true);
	}

	// play takes frames of two equal channels. It returns how many are waiting, or null if sound has yet to start.
	play(bytes) {
		const context = this.#context;
		if (context?.state !== "running") return null;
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
