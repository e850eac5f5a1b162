// The light map, and how a surface looks under it. This is the lighting of every view.

#include "lib/place.glsl"
#include "lib/surface.glsl"

uniform sampler2D light_colours;     // RGB: the root of a share of BRIGHTEST; A: twice the haze
uniform sampler2D light_directions;  // RG: the way to the light, stored round FLAT; B: directness
uniform ivec2 light_mask;

const float RELIEF = 1.55;         // how much brighter a slope is for facing the light
const float LEAST_DIFFUSE = 0.22;  // what is left on one that faces away
const float GLINT_WIDTH = 0.5;     // how far a normal can be from the mirror's and still glint
const float GLINT_STRENGTH = 1.5;
const vec3 HAZE_COLOUR = vec3(1.0, 0.9, 0.68);  // of dust
const float MOST_HAZE = 0.75;  // the most that haze adds to black
const float HEADROOM = 0.57;   // the share of the way to white that an endlessly strong light would take a colour

struct Light {
    vec3 colour;       // 1 shows a texture as it is
    vec2 direction;    // towards the light, along the surface; 0 if it is straight ahead, or all round
    float directness;  // the share of it that makes highlights
    float haze;        // how much the air itself glows
};

Light light_at(ivec2 cell, vec2 f) {
    vec2 uv = ring_uv(cell, f, light_mask);
    vec4 colour = textureLod(light_colours, uv, 0.0), direction = textureLod(light_directions, uv, 0.0);
    return Light(colour.rgb * colour.rgb * BRIGHTEST, 2.0 * (direction.xy - FLAT), direction.z, 0.5 * colour.a);
}

float strongest_channel(vec3 colour) {
    return max(max(colour.r, colour.g), colour.b);
}

// The light as a multiplier from 0 to 1, which is what a sprite gets and what `World.light` gives.
// Stronger light is scaled down to that range. It keeps its hue, but a pale light gets whiter the stronger
// it is, so that colours can be read in the middle of a lamp's pool.
vec3 multiplier_of(vec3 light) {
    float scale = 1.0 / max(strongest_channel(light), 1.0);
    vec3 scaled = light * scale;
    return mix(scaled, vec3(1.0), min(min(scaled.r, scaled.g), scaled.b) * (1.0 - scale));
}

// A colour under a light. A dark colour is simply multiplied, so that dark rock glows near a lamp. A paler one
// is taken only part of the way to white, so that it keeps over half of its contrast.
vec3 exposed(vec3 colour, vec3 light) {
    float paleness = strongest_channel(colour);
    float overshoot = paleness * strongest_channel(light) / max(HEADROOM * (1.0 - paleness), 1e-3);
    overshoot *= overshoot;
    float lift = inversesqrt(sqrt(1.0 + overshoot * overshoot));  // a smooth min(1, 1 / overshoot)
    return colour * mix(multiplier_of(light), light, lift);
}

// A colour multiplied by a factor. A factor over 1 eases off as the colour nears white, so that it never clips.
vec3 shaded(vec3 colour, float factor) {
    float paleness = strongest_channel(colour);
    return colour * factor * inversesqrt(1.0 + max(factor * factor - 1.0, 0.0) * paleness * paleness);
}

// The glow of a clear liquid under a light. It has no art to keep readable, so it may brighten as far as white.
vec3 scattered(vec3 colour, vec3 light) {
    float strength = max(strongest_channel(light), 1.0);
    return shaded(colour * light / strength, strength);
}

// A flat, dull surface gets exactly the light's colour. `opacity` scales what is added to a colour.
vec3 lit(Surface surface, Light light, float opacity) {
    vec2 normal = normal_of(surface);
    float shine = surface.relief.z, emission = surface.relief.w;
    float diffuse = max(1.0 + RELIEF * dot(normal, light.direction), LEAST_DIFFUSE);

    // A slope glints if it is halfway between facing the eye and facing the light.
    vec2 miss = (normal - 0.5 * light.direction) / GLINT_WIDTH;
    float glint = max(1.0 - dot(miss, miss), 0.0);
    glint *= glint;
    glint *= glint * min(8.0 * dot(normal, normal) + 0.25, 1.0) * shine * light.directness * GLINT_STRENGTH;

    // Relief is applied after `exposed`, which would flatten it where the light is strong.
    // A slope that faces the light brightens a pale colour less, so that pale colours stay apart.
    vec3 colour = exposed(surface.colour.rgb, light.colour);
    float paleness = strongest_channel(colour);
    colour = shaded(colour, mix(diffuse, min(diffuse, 1.0), smoothstep(0.35, 1.0, paleness)));
    // Emission is the least that a surface gets. One that is all emission, as a flame is, keeps its own colours.
    colour = max(colour, surface.colour.rgb * emission * (0.5 + 0.5 * diffuse));
    colour = mix(colour, surface.colour.rgb, max(5.0 * emission - 4.0, 0.0));
    vec3 highlight = glint * (0.6 * surface.colour.rgb + 0.3 * opacity) * max(1.0 - colour, 0.0);
    // Haze shows only against a dark surface. On a pale one it would wash the colours out.
    float darkness = max(1.0 - 1.2 * strongest_channel(colour), 0.0);
    float thickness = min(light.haze, MOST_HAZE / max(strongest_channel(light.colour), 1.0));
    vec3 haze = thickness * opacity * darkness * darkness * HAZE_COLOUR;
    return colour + light.colour * (highlight + haze);
}
