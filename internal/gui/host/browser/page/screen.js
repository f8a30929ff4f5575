// Draws frames with WebGL 2, as native/render.go does with OpenGL.

const fadeTime = 1000 / 70;

// blendWeight is that of native/blend.go.
function blendWeight(older, newer, now) {
	let gap = newer - older;
	if (gap < fadeTime || gap > fadeTime * 2.5) gap = fadeTime;
	return Math.min(1, 1 - (fadeTime - (now - newer)) / gap);
}

export class Screen {
	#gl;
	#shaders;
	#programs = new Map();
	#pictures = [];
	#layer = {};
	#frame;
	#shown; // to be called when it has been
	#request;
	#timer;

	// lost is called when everything must be sent again.
	constructor(canvas, lost) {
		this.#gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
		this.works = Boolean(this.#gl);
		canvas.addEventListener("webglcontextlost", (e) => e.preventDefault());
		canvas.addEventListener("webglcontextrestored", () => {
			[this.#programs, this.#pictures, this.#layer, this.#frame] = [new Map(), [], {}, null];
			lost();
		});
	}

	open(shaders) {
		this.#shaders = shaders;
	}

	// show takes a frame's pixels at once, and draws it when the display is ready.
	show(frame, pixels, shown) {
		let offset = 0;
		const upload = (texture, size, [x, y, width, height]) => {
			const gl = this.#bind(texture, size);
			gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels, offset);
			offset += 4 * width * height;
		};
		frame.pictures?.forEach(({ fresh }, i) => {
			const history = (this.#pictures[i] ??= [{}, {}]);
			if (!fresh) return;
			upload(history.reverse()[0], fresh, fresh);
			history[0].time = performance.now() - frame.age;
		});
		frame.changed?.forEach((part) => upload(this.#layer, frame.size, part));
		[this.#frame, this.#shown] = [frame, shown];
		this.#request ??= requestAnimationFrame(() => this.#draw());
		// A page that is out of sight is never ready, and the program must still hear that.
		this.#timer = setTimeout(() => this.#release(), 100);
	}

	#release() {
		clearTimeout(this.#timer);
		this.#shown?.();
		this.#shown = null;
	}

	#bind(texture, [, , width, height]) {
		const gl = this.#gl;
		gl.bindTexture(gl.TEXTURE_2D, (texture.id ??= gl.createTexture()));
		if (texture.width !== width || texture.height !== height) {
			Object.assign(texture, { width, height });
			gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
			for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.LINEAR);
			for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
		}
		return gl;
	}

	// use compiles a fragment shader when it is first wanted.
	#use(fragment) {
		const gl = this.#gl;
		let program = this.#programs.get(fragment);
		if (!program) {
			const id = gl.createProgram();
			for (const [kind, source] of [[gl.VERTEX_SHADER, this.#shaders.quad], [gl.FRAGMENT_SHADER, fragment]]) {
				const shader = gl.createShader(kind);
				gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
				gl.compileShader(shader);
				gl.attachShader(id, shader);
			}
			gl.linkProgram(id);
			if (!gl.getProgramParameter(id, gl.LINK_STATUS)) throw new Error(`a shader failed: ${gl.getProgramInfoLog(id)}`);
			gl.useProgram(id);
			gl.uniform1i(gl.getUniformLocation(id, "previous"), 1);
			program = { id, sizes: gl.getUniformLocation(id, "sizes"), weight: gl.getUniformLocation(id, "weight") };
			this.#programs.set(fragment, program);
		}
		gl.useProgram(program.id);
		return program;
	}

	#draw() {
		this.#request = null;
		this.#release();
		const [gl, frame] = [this.#gl, this.#frame];
		if (!frame || gl.isContextLost()) return;
		const [, , width, height] = frame.size;
		if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
		const flip = ([x, y, w, h]) => [x, height - y - h, w, h];
		gl.clearColor(...frame.background.map((level) => level / 255), 1);
		gl.clear(gl.COLOR_BUFFER_BIT);
		frame.pictures?.forEach(({ place }, i) => {
			this.#prepare(frame, this.#pictures[i], place);
			gl.viewport(...flip(place));
			gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
		});
		if (!frame.used) return;
		this.#use(this.#shaders.layer);
		this.#bind(this.#layer, frame.size);
		gl.viewport(0, 0, width, height);
		gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
		gl.enable(gl.BLEND);
		gl.enable(gl.SCISSOR_TEST);
		for (const part of frame.used) {
			gl.scissor(...flip(part));
			gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
		}
		gl.disable(gl.SCISSOR_TEST);
		gl.disable(gl.BLEND);
	}

	#prepare(frame, [current, previous], [, , width, height]) {
		const gl = this.#gl;
		const weight = blendWeight(previous.time, current.time, performance.now());
		const blend = frame.blend && weight < 1 && previous.width === current.width && previous.height === current.height;
		const program = this.#use(this.#shaders.looks[frame.crt + 2 * blend]);
		if (blend) {
			gl.uniform1f(program.weight, weight);
			gl.activeTexture(gl.TEXTURE1);
			gl.bindTexture(gl.TEXTURE_2D, previous.id);
			gl.activeTexture(gl.TEXTURE0);
			this.#request ??= requestAnimationFrame(() => this.#draw());
		}
		gl.uniform4f(program.sizes, current.width, current.height, width / current.width, height / current.height);
		gl.bindTexture(gl.TEXTURE_2D, current.id ?? null);
	}
}
