#version 330 core
// A rectangle of the viewport, as in lib/screen.vert, with the way from the eye through each of its pixels.

uniform vec4 bounds;  // left, bottom, right, top, in clip space
uniform mat3 rays;    // from clip space to a direction

out vec3 ray;

void main() {
    vec2 clip = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    ray = rays * vec3(clip, 1.0);
    gl_Position = vec4(clip, 1.0, 1.0);
}
