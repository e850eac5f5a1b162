#version 330 core
// The sky drawn straight to the target: in the 3D views, and in the flat view's valleys.

#include "lib/fog.glsl"
#include "sky/sky.glsl"

uniform mat3 rays;     // from clip space to a direction
uniform vec3 sky_eye;  // the eye: across the far ranges, above the ground, and blocks before the sky
uniform float eye_on_panorama;  // blocks across it
uniform vec2 disc;     // the sun or moon: right of the eye, and above the ground
uniform vec3 map_eye;  // the eye: right of the first column of `valleys`, under the ground, and before the wall
uniform sampler2D valleys;  // for each column, the rows that the surface is under the ground
uniform bool has_valleys;
uniform float map_floor;    // rows that the map ends under the ground
uniform float eye_depth;    // rows that a walker's eye is under the surface

in vec2 clip;

out vec4 colour;

const float PI = 3.14159265;
const float FLOOR_FADE = 4.0;  // Under the map, the sky of a bottomless pit darkens this many times as fast.

#ifdef FIRST_PERSON
// The far ranges go round a walker once, and the panorama as often as keeps it nearest to its size.
vec3 seen_along(vec3 ray) {
    float slope = -ray.y / max(length(ray.xz), 1e-4), turn = atan(ray.x, ray.z), share = turn / (2.0 * PI);
    float laps = max(round(2.0 * PI * WALK_SKY_DISTANCE / float(panorama_width)), 1.0);
    vec2 at = vec2(share * float(RANGE_WIDTH), 1.0 + max(slope, 0.0) * WALK_SKY_DISTANCE);
    float on_panorama = eye_on_panorama + share * laps * float(panorama_width);
    vec3 sky = sky_at(at, on_panorama, (vec2(turn * WALK_SKY_DISTANCE, at.y) - disc) / 1.7, 0.0);
    // It sinks into haze at the horizon. From under the ground, it shows only if the way up is within the fog.
    float clear = smoothstep(0.0, 0.07, slope);
    clear *= clamp(1.5 - 2.0 * eye_depth * fog_range.y * length(ray) / max(-ray.y, 1e-3), 0.0, 1.0);
    return mix(fog_colour, sky, clear);
}
#else
vec3 seen_along(vec3 ray) {
    vec2 slope = ray.xy / max(ray.z, 0.02), on_wall = map_eye.xy + slope * map_eye.z;
    vec2 at = vec2(slope.x * sky_eye.z, sky_eye.y - slope.y * sky_eye.z);
    float depth = on_wall.y;
    if (has_valleys) {
        depth -= textureLod(valleys, vec2(on_wall.x / float(textureSize(valleys, 0).x), 0.5), 0.0).r;
        depth = max(depth, FLOOR_FADE * (on_wall.y - map_floor));
    }
    return sky_at(at + vec2(sky_eye.x, 0.0), at.x + eye_on_panorama, at - disc, depth);
}
#endif

void main() {
    colour = vec4(seen_along(rays * vec3(clip, 1.0)) + dither(ivec2(gl_FragCoord.xy)), 1.0);
}
