#version 330 core
// Works out from the land's shape all that its light needs, whatever the hour. land.glsl says what the results hold.

#include "overland/land.glsl"

uniform float detail;  // texels a block

layout(location = 0) out vec4 slopes;
layout(location = 1) out float crest;

const int SHADOW_STEPS = 14, CREST_STEPS = 14;
const float SUN_FORWARD = 0.36;  // Shadows fall this far back for each block that they fall aside.

float height_at(ivec2 offset) {
    ivec2 size = textureSize(land_heights, 0), texel = ivec2(gl_FragCoord.xy) + offset;
    return texelFetch(land_heights, ivec2(texel.x & (size.x - 1), clamp(texel.y, 0, size.y - 1)), 0).r;
}

void main() {
    float height = height_at(ivec2(0));
    vec2 rise = vec2(height_at(ivec2(1, 0)) - height_at(ivec2(-1, 0)), height_at(ivec2(0, 1)) - height_at(ivec2(0, -1)));
    vec3 normal = normalize(vec3(-rise, 2.0 / detail));

    vec2 horizons = vec2(0.0);
    for (int i = 1; i <= SHADOW_STEPS; i++) {
        float share = float(i) / float(SHADOW_STEPS);
        float far = ceil(SHADOW_REACH * detail * share * share * (0.3 + 0.7 * share)) + 1.0;
        ivec2 right = ivec2(far, -SUN_FORWARD * far - 0.5);
        vec2 heights = vec2(height_at(right * ivec2(-1, 1)), height_at(right));
        horizons = max(horizons, (heights - height) * detail / (far + 1.0));
    }
    slopes = vec4(0.5 + 0.5 * normal.xy, steepness(horizons.x), steepness(horizons.y));

    crest = height;
    for (int i = 1; i <= CREST_STEPS; i++) {
        crest = max(crest, height_at(ivec2(0, -i)) - LOOK_DOWN * float(i) / detail);
    }
    crest += LOOK_DOWN * gl_FragCoord.y / detail;
}
