#version 330 core

in vec2 offset;
flat in vec3 halo;

out vec4 colour;

void main() {
    float fade = max(1.0 - dot(offset, offset), 0.0);
    fade *= fade;
    // With an alpha of 0, premultiplied blending adds the colour.
    colour = vec4(halo * fade * (0.4 + 0.6 * fade * fade * fade), 0.0);
}
