#version 330 core
// The sky of the 3D views.

#include "lib/noise.glsl"
#include "lib/sky.glsl"

uniform mat3 rays;  // from clip space to a direction
uniform vec3 fog_colour;
uniform vec3 viewpoint;  // the eye: across the panorama and above the ground, and blocks from the backdrop
uniform int panorama_width;
uniform float panorama_lod;

in vec2 clip;

out vec4 colour;

void main() {
    vec3 ray = rays * vec3(clip, 1.0);
#ifdef ALL_ROUND
    float slope = -ray.y / max(length(ray.xz), 1e-4);
    vec3 sky = sky_at(atan(ray.x, ray.z) / 3.14159265, 1.5 + slope * 30.0, panorama_lod);
    sky = mix(fog_colour, sky, smoothstep(0.03, 0.3, slope));
#else
    vec2 at = viewpoint.xy + vec2(ray.x, -ray.y) * viewpoint.z / max(ray.z, 0.02);
    vec3 sky = sky_at(at.x / float(panorama_width), at.y, panorama_lod);
#endif
    colour = vec4(sky + dither(ivec2(gl_FragCoord.xy)), 1.0);
}
