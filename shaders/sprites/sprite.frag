#version 330 core

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"
#include "liquid/body.glsl"

uniform sampler2D picture;  // the atlas, premultiplied

in vec3 position;
in vec2 uv;
flat in vec4 window, tint;
flat in float takes_light;

out vec4 colour;

const float BEVEL = 0.12;  // Blocks by which the image is compared with itself, towards the light.
const float BEVEL_GAIN = 0.9;

// A sprite has no normal map, so it is taken to be higher where it is more opaque and brighter.
float height_of(vec4 texel) {
    return dot(texel, vec4(0.15, 0.15, 0.15, 0.55));
}

// Above 0 where the image slopes down towards the light, as it does at an edge that faces it.
float slope_towards(vec2 direction, vec4 here) {
    float pixels = BEVEL / max(length(dFdx(position)), 1e-6);
    vec2 offset = (dFdx(uv) * direction.x - dFdy(uv) * direction.y) * pixels;
#ifdef ART_PIXELS
    vec2 texels = vec2(textureSize(picture, 0));
    offset = round(offset * texels) / texels;
#endif
    return height_of(here) - height_of(textureLod(picture, clamp(uv + offset, window.xy, window.zw), 0.0));
}

void main() {
    vec4 texel = textureLod(picture, uv, 0.0);
    colour = texel * tint;
#ifdef LIGHT
#ifdef ART_PIXELS
    Place p = place_at(origin, position.xy, length(dFdx(position)));
    Light light = light_at(p.cell, p.f);
#else
    Light light = light_at(origin, position.xy);
#endif
    vec3 received = multiplier_of(light.colour) * (1.0 + BEVEL_GAIN * slope_towards(light.direction, texel));
    colour.rgb = exposed(colour.rgb, mix(vec3(1.0), received, takes_light));
#endif
#ifdef SUBMERGED
    colour = submerged(colour, place_at(origin, position.xy, length(dFdx(position))));
#endif
    colour = fogged(colour, position);
}
