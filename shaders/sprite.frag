#version 330 core

#include "lib/scene.glsl"
#include "lib/light.glsl"

uniform sampler2D picture;  // the atlas, premultiplied

in vec2 uv;
flat in vec4 tint;
flat in float takes_light;

out vec4 colour;

void main() {
    colour = textureLod(picture, uv, 0.0) * tint;
    colour.rgb = fogged(mix(colour.rgb, lit(colour.rgb, origin, position.xy), takes_light), colour.a);
}
