// How much of the sky shows along a ray from the eye.

#include "lib/fog.glsl"

uniform vec3 map_eye;  // the eye: right of the first column of `valleys`, under the ground, and before the wall
uniform sampler2D valleys;  // for each column, the rows that the surface is under the ground
uniform bool has_valleys;
uniform float map_floor;    // rows that the map ends under the ground
uniform float eye_depth;    // rows that a walker's eye is under the surface

const float PI = 3.14159265;
const float FLOOR_FADE = 4.0;  // Under the map, the sky of a bottomless pit darkens this many times as fast.

// The rows under the surface at which a ray meets the wall. `slope` is its way across and down for a block forward.
float depth_along(vec2 slope) {
    vec2 on_wall = map_eye.xy + slope * map_eye.z;
    if (!has_valleys) return on_wall.y;
    float valley = textureLod(valleys, vec2(on_wall.x / float(textureSize(valleys, 0).x), 0.5), 0.0).r;
    return max(on_wall.y - valley, FLOOR_FADE * (on_wall.y - map_floor));
}

// How far a walker's ray rises for each block that it goes.
float rise_of(vec3 ray) {
    return -ray.y / max(length(ray.xz), 1e-4);
}

// Blocks across a picture that goes round a walker, as often as keeps it nearest to its width.
float round_walker(float turn, float width) {
    return turn / (2.0 * PI) * width * max(round(2.0 * PI * WALK_SKY_DISTANCE / width), 1.0);
}

// A walker's sky sinks into haze at the horizon. From under the ground, it shows only if the way up is within the fog.
float clearness_along(vec3 ray) {
    float way_up = eye_depth * length(ray) / max(-ray.y, 1e-3);
    return smoothstep(0.0, 0.07, rise_of(ray)) * clamp(1.5 - 2.0 * way_up * fog_range.y, 0.0, 1.0);
}
