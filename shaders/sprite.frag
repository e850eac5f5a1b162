#version 330 core

#include "lib/scene.glsl"
#include "lib/light.glsl"

uniform sampler2D picture;  // the atlas, premultiplied

in vec2 uv;
flat in vec4 tint;
flat in float lit;

out vec4 colour;

void main() {
    colour = textureLod(picture, uv, 0.0) * tint;
#ifdef LIGHT
    colour.rgb *= mix(vec3(1.0), light_at(origin, position.xy), lit);
#endif
    colour.rgb = fogged(colour.rgb, colour.a);
}
