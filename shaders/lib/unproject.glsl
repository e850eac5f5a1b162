// For fragment shaders after lib/screen.vert: where in the world a pixel is, in blocks from the cell `origin`.

uniform ivec2 origin;
uniform mat4 unprojection;

in vec2 clip;

// `depth` is as in a depth buffer, from 0 to 1. In the flat view it makes no difference to x and y.
vec3 position_at(float depth) {
    vec4 position = unprojection * vec4(clip, 2.0 * depth - 1.0, 1.0);
    return position.xyz / position.w;
}
