#version 330 core
// One of the theme's sky layers, premultiplied.

#include "sky/sight.glsl"

uniform sampler2D panorama;
uniform vec2 layer_size;    // blocks
uniform vec3 layer_eye;     // the eye: across the picture, above its bottom edge, and blocks before it
uniform vec4 above, below;  // the colours past its top and bottom edges
uniform vec2 columns;       // where it starts and ends, in blocks right of the eye
uniform float fade;         // blocks beyond those over which it fades out
uniform vec3 tint, deep;

in vec3 ray;

out vec4 colour;

// Texels. A pixel whose middle is on the line between two texels then takes the same one in every view.
const float NUDGE = 0.01;

void main() {
#ifdef FIRST_PERSON
    vec2 at = layer_eye.xy + vec2(round_walker(atan(ray.x, ray.z), layer_size.x), rise_of(ray) * WALK_SKY_DISTANCE);
    float column = 0.0, clearness = clearness_along(ray);
    vec3 murk = fog_colour;
#else
    vec2 slope = ray.xy / max(ray.z, 0.02), at = layer_eye.xy + vec2(slope.x, -slope.y) * layer_eye.z;
    float column = slope.x * map_eye.z, light = 1.0 - clamp(depth_along(slope) / DARK_DEPTH, 0.0, 1.0);
    float clearness = light * light;
    vec3 murk = deep;
#endif
    vec2 uv = vec2(at.x / layer_size.x, 1.0 - at.y / layer_size.y) + NUDGE / vec2(textureSize(panorama, 0));
    colour = uv.y < 0.0 ? above : uv.y > 1.0 ? below : textureLod(panorama, uv, 0.0);
    colour.rgb = mix(murk * colour.a, colour.rgb * tint, clearness);
    colour *= 1.0 - smoothstep(0.0, fade, max(columns.x - column, column - columns.y));
}
