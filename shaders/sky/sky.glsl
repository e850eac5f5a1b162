// The sky at one hour. A point of it is given in blocks: across the far ranges, and up from the ground.
// The panorama drifts and has a width of its own, so the place across it is given apart.

#include "lib/noise.glsl"

uniform sampler2D panorama;  // at about a texel a pixel
uniform int panorama_width;
uniform float panorama_height;
uniform bool has_wind;
uniform float sky_pixel;  // blocks that a pixel spans
uniform vec3 zenith, horizon, deep;
uniform vec3 clouds;  // multiplies the panorama
uniform float stars;
uniform vec3 disc_colour, disc_glow;  // of the sun or the moon
uniform float is_moon;

// The far ranges, which are mesas with peaks behind them. RG: how brightly they are lit in the morning and in
// the evening. B: 0 on a mesa and 1 on a peak. A: how much they cover.
uniform sampler2D ranges;
uniform float lateness;  // from 0 in the morning to 1 in the evening
uniform vec3 mesa_shade, mesa_light, peak_shade, peak_light;  // their colours in shadow, and what the sun adds

const float GRADIENT_START = 3.0, GRADIENT_HEIGHT = 15.0;
const float UNDER_HORIZON = 0.45;  // Seen down a valley, the haze takes on this much of the zenith's colour.
const float MIST_BLUE = 0.22;      // The mist under the far ranges takes on this much of it.
const float LOW_CLOUDS = 10.0;     // From this far under the ground, a panorama that drifts is repeated.
const float DISC_RADIUS = 0.62;

// There is a place for one star in each square block, and most are too faint to see.
vec3 starlight(vec2 at) {
    vec2 wrapped = vec2(mod(at.x, float(RANGE_WIDTH)), at.y);
    vec3 luck = hash(ivec2(floor(wrapped))) / 255.0;
    float size = max(sky_pixel * 1.3, 0.035);
    float nearness = max(1.0 - length(fract(wrapped) - 0.15 - 0.7 * luck.xy) / size, 0.0);
    float brightness = luck.z * luck.z * luck.z * min(1.6 * 0.045 / size, 1.6);
    return stars * nearness * brightness * smoothstep(2.0, 7.0, at.y) * vec3(0.8 + 0.2 * luck.x, 0.9, 1.0);
}

// The sun or the moon in its glow, premultiplied. `offset` is from its centre.
vec4 disc_at(vec2 offset) {
    float edge = sky_pixel;
#ifdef ART_PIXELS
    offset = (floor(offset * ART_PIXELS) + 0.5) / ART_PIXELS;
    edge = sky_pixel * ART_PIXELS <= 1.0 ? 1e-4 : sky_pixel;
#endif
    float apart = length(offset), glow = max(1.0 - apart / DISC_REACH, 0.0);
    glow *= glow;
    // A second circle takes a bite out of the moon.
    float bite = clamp(0.5 + (0.9 * DISC_RADIUS - length(offset - vec2(0.3, 0.14))) / edge, 0.0, 1.0);
    float disc = clamp(0.5 + (DISC_RADIUS - apart) / edge, 0.0, 1.0) * (1.0 - 0.94 * is_moon * bite);
    return mix(vec4(disc_glow, 1.0) * glow * (0.62 + 0.45 * glow) * (1.0 - 0.6 * is_moon), vec4(disc_colour, 1.0), disc);
}

// Premultiplied.
vec4 panorama_at(vec2 at) {
    // Clouds go on far under the ground, where they are seen between islands in the sky.
    if (has_wind && at.y < -LOW_CLOUDS) at.y = mod(at.y + LOW_CLOUDS, panorama_height);
    return textureLod(panorama, vec2(at.x / float(panorama_width), 1.0 - at.y / panorama_height), 0.0);
}

// The far ranges, premultiplied. `mist` is the colour into which their feet fade.
vec4 ranges_at(vec2 at, vec3 mist) {
#ifdef ART_PIXELS
    at = (floor(at * ART_PIXELS) + 0.5) / ART_PIXELS;
#endif
    vec4 texel = textureLod(ranges, vec2(at.x / float(RANGE_WIDTH), 1.0 - at.y / RANGE_HEIGHT), 0.0);
    float lit = mix(texel.r, texel.g, lateness);
#ifdef ART_PIXELS
    lit = floor(4.0 * lit + 0.5) / 4.0;
    float cover = step(0.5, texel.a);
#else
    // This keeps an outline crisp where a texel spans several pixels.
    float cover = clamp(0.5 + (texel.a - 0.5) * clamp(0.05 / sky_pixel, 1.0, 3.0), 0.0, 1.0);
#endif
    vec3 rock = mix(mesa_shade + mesa_light * lit, peak_shade + peak_light * lit, texel.b);
    float misty = clamp(1.15 - 0.28 * (at.y - texel.b), 0.0, 1.0);
    return vec4(mix(rock, mist, misty * misty), 1.0) * cover * clamp(1.0 + at.y / MIST_DEPTH, 0.0, 1.0);
}

// `depth` is the rows under the surface. STARS, DISC and RANGES say whether those are to be drawn.
vec3 sky_at(vec2 at, float on_panorama, vec2 from_disc, float depth) {
    float low = 1.0 - clamp((at.y - GRADIENT_START) / GRADIENT_HEIGHT, 0.0, 1.0);
    vec3 colour = mix(zenith, horizon, low * low);
#ifdef STARS
    colour += starlight(at);
#endif
#ifdef DISC
    vec4 disc = disc_at(from_disc);
    colour = colour * (1.0 - disc.a) + disc.rgb;
#endif
    colour = mix(colour, zenith, UNDER_HORIZON * smoothstep(0.0, 9.0, -at.y));
    vec4 picture = panorama_at(vec2(on_panorama, at.y));
    colour = colour * (1.0 - picture.a) + picture.rgb * clouds;
#ifdef RANGES
    vec4 land = ranges_at(at, mix(horizon, zenith, MIST_BLUE));
    colour = colour * (1.0 - land.a) + land.rgb;
#endif
    float light = 1.0 - clamp(depth / DARK_DEPTH, 0.0, 1.0);
    return mix(deep, colour, light * light);
}
