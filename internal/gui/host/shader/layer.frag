uniform sampler2D current;
in vec2 place;
out vec4 colour;

void main() { colour = texture(current, place); }
