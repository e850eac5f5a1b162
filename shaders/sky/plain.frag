#version 330 core
// The sky where nothing of it can be made out: far under the ground, and in a walker's fog.

uniform vec3 plain_colour;

out vec4 colour;

void main() {
    colour = vec4(plain_colour, 1.0);
}
