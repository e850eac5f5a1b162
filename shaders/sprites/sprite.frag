#version 330 core

#include "lib/fog.glsl"
#include "light/map.glsl"

uniform sampler2D picture;  // the atlas, premultiplied
#include "lib/projection.glsl"

in vec3 position;
in vec2 uv;
flat in vec4 tint;
flat in float takes_light;

out vec4 colour;

void main() {
    colour = textureLod(picture, uv, 0.0) * tint;
#ifdef LIGHT
    colour.rgb = exposed(colour.rgb, mix(vec3(1.0), light_at(origin, position.xy), takes_light));
#endif
    colour = fogged(colour, position);
}
