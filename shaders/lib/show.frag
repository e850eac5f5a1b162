#version 330 core
// Copies a picture to the target, where a blit cannot.

uniform sampler2D picture;
uniform vec2 shift;  // from the target's pixels to the picture's
uniform float scale;

out vec4 colour;

void main() {
#ifdef STRETCH
    colour = textureLod(picture, (gl_FragCoord.xy * scale + shift) / vec2(textureSize(picture, 0)), 0.0);
#else
    colour = texelFetch(picture, ivec2(gl_FragCoord.xy + shift), 0);
#endif
}
