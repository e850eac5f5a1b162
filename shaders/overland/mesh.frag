#version 330 core
// The land in the 3D views: its skin, with the beds of its cliffs.

#include "lib/fog.glsl"
#include "overland/daylight.glsl"
#include "overland/rock.glsl"

uniform sampler2D picture;  // the skin

// mesh.vert says what these are.
in vec3 at;
in vec2 on_skin;
in vec3 light, air;
in float noise, sideways, mipmap, solidity;

out vec4 colour;

const float SHARPER = -0.7;  // Level ground is always seen at a slant, where the usual mipmap is too blurred.
const float CLOSE_DETAIL = 5.0;
const float BUMP_LIGHT = 1.1;  // how much brighter a bump is for facing the sun
const float FRONT_LIGHT = 0.6;  // The land's front takes this share of the light.

// How much a detail brightens a surface.
float shade_of(vec4 detail) {
    return detail.b / FLAT_DETAIL.b + BUMP_LIGHT * dot(detail.xy - 0.5, sun);
}

void main() {
    vec4 skin = texture(picture, on_skin, SHARPER);
    if (at.z < 1e-3) skin = vec4(FRONT_LIGHT * FRONT_SHADE * plain_stone(), 1.0);

    // A cliff takes its detail from in front or from the side, whichever it faces more.
    vec2 on_cliff = vec2(sideways > 0.0 ? at.z : at.x, at.y + 0.2 * noise);
    vec4 cliff = detail_texel(cliff_detail, on_cliff, CLIFF_SPAN, mipmap);
    vec3 beds = stone_at(at.y, noise, cliff) * shade_of(cliff) / plain_stone();
    vec3 lit = skin.rgb * mix(vec3(1.0), beds, skin.a) * light;
    float solid = clamp(solidity, 0.0, 1.0);
#ifdef FIRST_PERSON
    // From close by, the ground's detail comes again at a smaller size. It breaks grass up into tufts.
    vec4 grit = texture(ground_detail, CLOSE_DETAIL / GROUND_SPAN * (skin.a > 0.5 ? on_cliff : at.xz), SHARPER);
    float grass = has_plants * clamp(0.6 + 10.0 * (skin.g - skin.r), 0.0, 1.0) * (1.0 - skin.a);
    vec3 to_plants = min(plant_colour / (high_colour + 0.02) - 1.0, 0.3);
    lit *= mix(1.0, shade_of(grit), 0.6) + 1.6 * grass * (grit.a - 0.5) * to_plants;
    colour = vec4(lit + air, 1.0) * solid;
#else
    colour = vec4(mix(fog_colour, lit + air, solid * solid), 1.0);
#endif
}
