// What the overland is made of at a point, in every view.

#include "overland/land.glsl"

// RG: the normal, across and up, stored round a half; B: three quarters of its shade; A: how pale the bed is
uniform sampler2D cliff_detail;
uniform sampler2D ground_detail;  // likewise, but in A how readily plants grow
uniform vec3 low_colour, high_colour, plant_colour;
uniform float has_plants;

const int DETAIL_COLUMNS = 16;  // Both textures repeat after this many blocks.
const vec2 CLIFF_SPAN = vec2(16.0, 8.0), GROUND_SPAN = vec2(8.0);  // blocks
const float DETAIL_TEXELS = 48.0;  // to a block
const vec4 FLAT_DETAIL = vec4(0.5, 0.5, 0.75, 0.5);
const float SOIL_LINE = 2.3;       // About here, the low block gives way to the high one.
const vec3 DARK_BED = vec3(0.84, 0.74, 0.72), PALE_BED = vec3(1.16, 1.24, 1.26);
const vec3 SUN_PLANE = vec3(0.0, 0.78, -0.62);  // The sun is always some way along this, and some way across.
const float FRONT_SHADE = 0.7;  // The land's front must look as far back as a wall does.
const vec4 SHEER_SLOPES = vec4(0.5, 0.02, 0.3, 0.3);  // as land_slopes would have them for the land's front

struct Rock {
    vec3 colour;
    vec2 facing;    // the normal: across, and along SUN_PLANE
    vec2 horizons;  // to the left and right
    float bare;     // how much of it is cliff
};

vec4 detail_texel(sampler2D detail, vec2 at, vec2 span, float mipmap) {
    return textureLod(detail, vec2(at.x, -at.y) / span, mipmap);
}

// The colour of a cliff's beds, at a height over the ground. `noise` is the Cover's.
vec3 stone_at(float height, float noise, vec4 cliff) {
    float highness = 0.5 + 0.9 * (height + 0.5 * noise - SOIL_LINE) + 2.2 * (0.5 - cliff.a);
    return mix(low_colour, high_colour, clamp(highness, 0.16, 1.0)) * mix(DARK_BED, PALE_BED, cliff.a);
}

// The colour that stands in for the beds on the skin. It is never black, so that it can be divided by.
vec3 plain_stone() {
    return 0.5 * (low_colour + high_colour) + 0.02;
}

// `height` is over the ground, and `back` from the wall.
// `slopes` is the land's texel, and `cliff` and `ground` are those of the details.
Rock rock_at(float height, float back, Cover cover, vec4 slopes, vec3 stone, vec4 cliff, vec4 ground) {
    vec2 lean = 2.0 * slopes.xy - 1.0;
    float sine = length(lean);
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - sine * sine, 0.0)), lean.y);
    float bush = clamp(5.0 * (cover.lump + ground.a) - 4.4, 0.0, 1.0) * step(0.3, cover.lump);
    float bare = max(clamp((sine + 0.25 * cliff.a - 0.9) * 14.0, 0.0, 1.0), clamp(-4.0 * cover.lump - 1.0, 0.0, 1.0));
    bare *= 1.0 - bush;

    float level = height + 0.5 * cover.noise - SOIL_LINE;
    float boulder = clamp(-cover.lump, 0.0, 1.0);
    stone = mix(stone, 0.6 * high_colour + 0.4 * low_colour, 0.7 * boulder);  // Boulders fell from above.
    // Dust is paler than the rock that it came from, and that of the high beds has run down over the low ones.
    vec3 dust = mix(low_colour, high_colour, clamp(0.85 + 0.13 * level + 0.15 * cover.noise, 0.5, 1.0)) * vec3(1.02, 1.06, 1.0);
    // Grass is thickest at the front, where it meets the map's own.
    float front = clamp(1.0 - back / 6.0, 0.0, 1.0);
    float grass = has_plants * clamp(0.2 + 2.6 * (ground.a - 0.5) + 0.6 * cover.noise - 0.9 * sine + 0.5 * front, 0.0, 0.75);
    dust = mix(dust, plant_colour * 1.15 + 0.06, grass);
    dust = mix(dust, (plant_colour + 0.05) * (0.3 + 1.1 * ground.a), bush);

    vec4 detail = mix(mix(FLAT_DETAIL, ground, 0.75), cliff, bare);
    vec2 bump = (detail.xy - 0.5) * 1.7;
    // On a cliff the detail's up is the world's, and on level ground it is away from the eye.
    normal += bump.x * vec3(-lean.y + normal.y, 0.0, lean.x) + bump.y * vec3(0.0, sine, normal.y);
    normal = normalize(normal);
    float open = 0.86 + 0.2 * normal.y - 0.16 * (slopes.z + slopes.w);
    vec3 colour = mix(dust, stone, bare) * detail.b * open / 0.75;
    return Rock(colour, vec2(normal.x, dot(normal, SUN_PLANE)), slopes.zw + 0.35 * (0.75 - detail.b), bare * (1.0 - boulder));
}
