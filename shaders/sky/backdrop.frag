#version 330 core
// The sky drawn straight to the target: in the 3D views, and in the flat view's valleys.

#include "sky/sight.glsl"
#include "sky/sky.glsl"

uniform vec3 sky_eye;  // the eye: across the far ranges, above the ground, and blocks before the sky
uniform float eye_on_panorama;  // blocks across it
uniform vec2 disc;     // the sun or moon: right of the eye, and above the ground

in vec3 ray;

out vec4 colour;

#ifdef FIRST_PERSON
// The far ranges go round a walker once.
vec3 seen_along(vec3 ray) {
    float turn = atan(ray.x, ray.z);
    vec2 at = vec2(turn / (2.0 * PI) * float(RANGE_WIDTH), 1.0 + max(rise_of(ray), 0.0) * WALK_SKY_DISTANCE);
    float on_panorama = eye_on_panorama + round_walker(turn, float(panorama_width));
    vec3 sky = sky_at(at, on_panorama, (vec2(turn * WALK_SKY_DISTANCE, at.y) - disc) / WALK_DISC_SCALE, 0.0);
    return mix(fog_colour, sky, clearness_along(ray));
}
#else
vec3 seen_along(vec3 ray) {
    vec2 slope = ray.xy / max(ray.z, 0.02), at = vec2(slope.x * sky_eye.z, sky_eye.y - slope.y * sky_eye.z);
    return sky_at(at + vec2(sky_eye.x, 0.0), at.x + eye_on_panorama, at - disc, depth_along(slope));
}
#endif

void main() {
    colour = vec4(seen_along(ray) + dither(ivec2(gl_FragCoord.xy)), 1.0);
}
