// The light on the overland at one hour, and the haze in front of it.

#include "light/map.glsl"

uniform vec2 sun;         // the way to the sun or the moon, as a Rock's `facing` has it
uniform vec2 sun_side;    // how much of it is to the left, and to the right
uniform float sun_height;  // as a steepness
uniform vec3 sunlight, skylight, haze_colour;
uniform float haze_depth;  // 1 at noon
uniform vec3 daylight;  // as the light map has it
uniform vec4 open_air;  // left, top, right and bottom of the cells whose lamps light the overland

const float SHADOW_EDGE = 14.0;  // The higher this is, the sharper shadows are.
const float NEAR_HAZE = 0.11, FAR_HAZE = 0.36;
const float LAMP_SHARE = 0.7;
const float LAMP_SPILL = 12.0;  // Lamplight fades out this many blocks outside `open_air`.

vec3 daylight_on(vec2 facing, vec2 horizons) {
    float sunlit = clamp(0.5 + SHADOW_EDGE * (sun_height - dot(horizons, sun_side)), 0.0, 1.0);
    float direct = sunlit * max(dot(facing, sun), 0.0);
#ifdef ART_PIXELS
    direct = floor(4.0 * direct + 0.5) / 4.0;
#endif
    return skylight + sunlight * direct;
}

// What lamps add at a point, which is in blocks from a cell. `nearness` is 1 at the front row and 0 at the back.
vec3 lamplight_at(ivec2 cell, vec2 at, float nearness) {
#ifdef LAMPS
    vec2 in_air = clamp(at, open_air.xy, open_air.zw);
    vec3 lamplight = light_at(cell, in_air).colour - daylight;
    nearness *= max(1.0 - distance(at, in_air) / LAMP_SPILL, 0.0);
    return LAMP_SHARE * nearness * nearness * nearness * max(lamplight - FAINTEST_LAMP, 0.0);
#else
    return vec3(0.0);
#endif
}

// The share of the land's colour that the haze replaces.
float haze_at(float nearness) {
    return haze_depth * mix(FAR_HAZE, NEAR_HAZE, nearness);
}

// The skin is stored as a share of this light, so that it has as many shades by night as by day.
vec3 skin_light() {
    return 1.15 * (skylight + sunlight) + 0.001;
}
