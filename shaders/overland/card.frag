#version 330 core
// Paints the flat view's card: the land from in front and a little above, with no light yet. Its rows count
// from the ground. light.frag reads the two results.

#include "overland/land.glsl"
#include "overland/rock.glsl"
#include "terrain/page.glsl"

uniform int halvings;  // of the land's depth, that come down to one texel

// land.glsl says what its alpha holds.
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 relief;  // the facing, stored round a half, and the horizons

const vec4 SCREE_SLOPES = vec4(0.5, 0.36, 0.1, 0.1);
const float APRON = 4.0;  // In a valley, scree runs down this many rows from the land's front.

float crest_at(float across, float back) {
    return textureLod(land_crests, land_uv(page_cell.x, vec2(across, back)), 0.0).r;
}

void main() {
    vec2 on_page = page_position();
    float up = -float(page_cell.y) - on_page.y, along = float(page_cell.x & (DETAIL_COLUMNS - 1)) + on_page.x;
    float mipmap = log2(pixel * DETAIL_TEXELS) - 0.4;
#ifdef ART_PIXELS
    mipmap += 1.2;  // Detail that is one pixel wide would look like noise.
#endif
    vec4 crag = detail_texel(cliff_detail, vec2(0.5 * along, 0.8 * up), CLIFF_SPAN * vec2(0.5, 1.0), mipmap + 1.0);
    float across = on_page.x + CRAGGINESS * (0.7 * crag.a + 0.3 * crag.r - 0.5);

    // The crests never fall towards the back, so halving finds the first land that reaches up to this pixel.
    float skyline = crest_at(across, LAND_ROWS), front = crest_at(across, 0.0);
    float sought = min(up, skyline - 0.5 * pixel);
    vec2 near = vec2(0.0, front), far = vec2(LAND_ROWS, skyline);
    for (int i = 0; i < halvings; i++) {
        vec2 middle = vec2(0.5 * (near.x + far.x), 0.0);
        middle.y = crest_at(across, middle.x);
        if (middle.y < sought) near = middle; else far = middle;
    }
    float back = mix(near.x, far.x, clamp((sought - near.y) / max(far.y - near.y, 1e-4), 0.0, 1.0));
    vec3 at = vec3(along, up - LOOK_DOWN * back, back);

    vec2 uv = land_uv(page_cell.x, vec2(across, back));
    Cover cover = cover_at(uv);
    vec4 slopes = textureLod(land_slopes, uv, 0.0);
    // Under the front row is a sheer face, which shows behind the map's pits and beside the map.
    float under_front = clamp(8.0 * (front - up), 0.0, 1.0);
    float sheer = clamp(8.0 * (front - up - clamp(-2.0 * front - 0.2, 0.0, APRON)), 0.0, 1.0);
    slopes = mix(slopes, mix(SCREE_SLOPES, SHEER_SLOPES, sheer), under_front);
    vec4 cliff = detail_texel(cliff_detail, vec2(along + 0.3 * back, at.y + 0.2 * cover.noise), CLIFF_SPAN, mipmap);
    vec4 ground = detail_texel(ground_detail, vec2(along, up + 0.15 * back), GROUND_SPAN, mipmap);
    Rock rock = rock_at(at.y, back, cover, slopes, stone_at(at.y, cover.noise, cliff), cliff, ground);

    float slant = (crest_at(across + pixel, LAND_ROWS) - skyline) / pixel;
    float covered = clamp(0.5 + (skyline - up) / (pixel * (1.0 + abs(slant))), 0.0, 1.0);
#ifdef ART_PIXELS
    covered = step(0.5, covered);
#endif
    float alpha = covered < 1.0 ? CARD_BACK * covered : mix(CARD_FRONT, CARD_BACK, back / LAND_ROWS);
    alpha = mix(1.0, alpha, smoothstep(0.0, 0.9, foot_share(cover, up)));
    colour = vec4(rock.colour * mix(1.0, FRONT_SHADE / (1.0 + 0.2 * max(front - up, 0.0)), sheer), alpha);
    relief = vec4(0.5 + 0.5 * rock.facing, rock.horizons);
}
