#version 330 core
// The sky of the 3D views.

#include "lib/fog.glsl"
#include "lib/noise.glsl"
#include "sky/sky.glsl"

uniform mat3 rays;  // from clip space to a direction
uniform float eye_depth;  // rows that the eye is under the surface
uniform vec3 viewpoint;  // the eye: across the panorama and above the ground, and blocks from the backdrop
uniform int panorama_width;
uniform float panorama_lod;

in vec2 clip;

out vec4 colour;

void main() {
    vec3 ray = rays * vec3(clip, 1.0);
#ifdef FIRST_PERSON
    float slope = -ray.y / max(length(ray.xz), 1e-4), turn = atan(ray.x, ray.z) / 3.14159265;
    // Past the world's edge the sky is mirrored, as in still water, beyond a band of haze.
    vec3 sky = sky_at(turn, slope > 0.0 ? 1.5 + slope * 30.0 : 6.0 - slope * 16.0, panorama_lod);
    float clear = slope > 0.0 ? smoothstep(0.02, 0.22, slope) : 0.7 * smoothstep(0.03, 0.4, -slope);
    // From under the ground, it shows only where the way up is within the fog.
    clear *= clamp(1.5 - eye_depth * fog_range.y * length(ray) / max(-ray.y, 1e-3) * 2.0, 0.0, 1.0);
    sky = mix(fog_colour, sky, clear);
#else
    vec2 at = viewpoint.xy + vec2(ray.x, -ray.y) * viewpoint.z / max(ray.z, 0.02);
    vec3 sky = sky_at(at.x / float(panorama_width), at.y, panorama_lod);
#endif
    colour = vec4(sky + dither(ivec2(gl_FragCoord.xy)), 1.0);
}
