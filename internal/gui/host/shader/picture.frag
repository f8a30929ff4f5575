// Compiled once for each look, with CRT and BLEND defined or not, because a
// software renderer pays for both sides of every branch.
uniform sampler2D current, previous;
uniform vec4 sizes;   // the picture in texels, then window pixels to a texel
uniform float weight; // of current
in vec2 place;
out vec4 colour;

const float tau = 6.2831853;

void main() {
	// Sharp bilinear: a texel is flat, and only the one window pixel that
	// straddles its edge is mixed. So no row or column looks wider than the next.
	vec2 texel = place * sizes.xy;
	vec2 sharpness = max(sizes.zw, 1.0);
#ifdef CRT
	sharpness.x = min(sharpness.x, 1.6); // the beam smears along its line
#endif
	vec2 edge = floor(texel + 0.5);
	vec2 at = (edge + clamp((texel - edge) * sharpness, -0.5, 0.5)) / sizes.xy;
	vec3 rgb = texture(current, at).rgb;
#ifdef BLEND
	vec3 old = texture(previous, at).rgb;
	rgb = sqrt(mix(old * old, rgb * rgb, weight)); // mix light, not code values
#endif
#ifdef CRT
	// Lines need room, or they beat against the window's pixels.
	float room = clamp((sizes.w - 1.8) / 1.2, 0.0, 1.0);
	// A bright beam is wider, and fills more of the gap between lines.
	float depth = room * mix(0.60, 0.36, dot(rgb, vec3(0.3, 0.5, 0.2)));
	rgb *= 1.0 + depth * (0.15 - 0.5 * (1.0 + cos(tau * texel.y))) + 0.1;
	float stripe = mod(floor(gl_FragCoord.x), 3.0);
	rgb *= 0.95 + 0.14 * vec3(equal(vec3(stripe), vec3(0.0, 1.0, 2.0)));
	vec2 off = place - 0.5;
	rgb *= 1.0 - 0.45 * dot(off, off);
#endif
	colour = vec4(rgb, 1.0);
}
