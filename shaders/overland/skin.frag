#version 330 core
// Paints the skin that the 3D views lay over the land: its colour from above, with the shadows of the hour.
// Its rows count back from the wall. Cliffs are too thin from above to hold any detail, so they are left plain,
// and the alpha says where mesh.frag must add their beds.

#include "overland/daylight.glsl"
#include "overland/rock.glsl"
#include "terrain/page.glsl"

uniform float mesh_step;  // blocks from one vertex of the mesh to the next

out vec4 colour;

float height_at(vec2 at) {
    return textureLod(land_heights, land_uv(page_cell.x, at), 0.0).r;
}

void main() {
    vec2 at = page_position() + vec2(0.0, page_cell.y), uv = land_uv(page_cell.x, at);
    Cover cover = cover_at(uv);
    vec4 slopes = textureLod(land_slopes, uv, 0.0);
    // The mesh is coarser than the land. Where it is steep it is bare rock, or the ground would streak.
    vec2 across = vec2(0.7 * mesh_step, 0.0), back = across.yx;
    vec2 fall = vec2(height_at(at - across) - height_at(at + across), height_at(at - back) - height_at(at + back));
    vec2 lean = normalize(vec3(fall, 2.0 * across.x)).xy;
    slopes.xy = mix(slopes.xy, 0.5 + 0.5 * lean, smoothstep(0.68, 0.88, length(lean)));

    vec2 on_detail = vec2(at.x + float(page_cell.x & (DETAIL_COLUMNS - 1)), at.y);
    vec4 ground = detail_texel(ground_detail, on_detail, GROUND_SPAN, log2(pixel * DETAIL_TEXELS) - 0.4);
    Rock rock = rock_at(height_at(at), at.y, cover, slopes, plain_stone(), FLAT_DETAIL, ground);
    colour = vec4(rock.colour * daylight_on(rock.facing, rock.horizons) / skin_light(), rock.bare);
}
