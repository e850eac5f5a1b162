#version 330 core

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"
#include "liquid/body.glsl"

uniform sampler2D picture;  // the atlas, premultiplied

in vec3 position;
in vec2 texel;
flat in vec4 window, tint, to_image;
flat in vec2 lighting;

out vec4 colour;

const float BEVEL_GAIN = 0.9;

vec4 image_at(vec2 place) {
    // In steps of 1/256, the filter's weights are the same wherever in the atlas the image lies.
    return textureLod(picture, (window.xy + floor(place * 256.0 + 0.5) / 256.0) / vec2(textureSize(picture, 0)), 0.0);
}

// With no normal map, a sprite is taken to be higher where it is more opaque and brighter.
float height_of(vec4 image) {
    return dot(image, vec4(0.15, 0.15, 0.15, 0.55));
}

// What multiplies the light here: over 1 on a slope that faces it. `here` is the image at this pixel.
// One more read of the atlas serves both kinds of sprite, since a software rasteriser pays for every branch.
float relief(vec2 towards_light, vec4 here) {
    vec2 towards = mat2(to_image.xy, to_image.zw) * towards_light, bevel = towards;
#ifdef ART_PIXELS
    bevel = round(bevel);
#endif
    bool has_normal = lighting.y > 0.0;
    // A normal map lies to the right of its image, with a texel of border on each.
    vec4 other = image_at(has_normal ? texel + vec2(window.z + 2.0, 0.0) : clamp(texel + bevel, vec2(0.0), window.zw));
    vec2 normal = vec2(2.0, -2.0) * (other.xy - FLAT);  // Its green points up.
    float diffuse = max(1.0 + RELIEF * dot(normal, towards), LEAST_DIFFUSE);
    return has_normal ? diffuse : 1.0 + BEVEL_GAIN * height_of(here - other);
}

void main() {
    vec4 image = image_at(texel);
    colour = image * tint;
#ifdef LIGHT
#ifdef ART_PIXELS
    Place p = place_at(origin, position.xy, length(dFdx(position)));
    Light light = light_at(p.cell, p.f);
#else
    Light light = light_at(origin, position.xy);
#endif
    vec3 under_light = shaded(colour.rgb * multiplier_of(light.colour), relief(light.direction, image));
    colour.rgb = lighting.x > 0.0 ? under_light : colour.rgb;
#endif
#ifdef SUBMERGED
    colour = submerged(colour, place_at(origin, position.xy, length(dFdx(position))));
#endif
    colour = fogged(colour, position);
}
