#version 330 core
// The land in the 3D views.

#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "lib/projection.glsl"
#include "overland/daylight.glsl"
#include "overland/land.glsl"
#include "overland/rock.glsl"

in vec3 position, at;
in vec2 mesh_lean;
in float fog;

out vec4 colour;

const float CLOSE_DETAIL = 5.0;
const float FOG_SHARE = 0.75;  // Hills rise out of the fog, so they take less of it.
const float DISSOLVE = 0.93;  // From this much fog on, the land gives way to the sky behind it.

void main() {
    vec2 uv = land_uv(origin.x, at.xz);
    Cover cover = cover_at(uv);
    vec4 slopes = textureLod(land_slopes, uv, 0.0);
#ifdef FIRST_PERSON
    // The mesh is coarser than the land. Where it is steep it is bare rock, or the ground would streak.
    slopes.xy = mix(slopes.xy, 0.5 + 0.5 * mesh_lean, smoothstep(0.68, 0.88, length(mesh_lean)));
#endif
    bool is_front = at.z < 1e-3;
    if (is_front) slopes = SHEER_SLOPES;
    vec3 on_detail = vec3(at.x + float(origin.x & (DETAIL_COLUMNS - 1)), at.y + 0.2 * cover.noise, at.z);
    float mipmap = log2(footprint(vec2(at.x, at.y + at.z)) * DETAIL_TEXELS);
    // A cliff takes its detail from in front or from the side, whichever it faces more.
    float along = abs(slopes.x - 0.5) > abs(slopes.y - 0.5) ? on_detail.z : on_detail.x;
    vec4 cliff = detail_texel(cliff_detail, vec2(along, on_detail.y), CLIFF_SPAN, mipmap);
    vec4 ground = detail_texel(ground_detail, on_detail.xz, GROUND_SPAN, mipmap);
#ifdef FIRST_PERSON
    // From close by, the same details come again at a smaller size.
    float finer = mipmap + log2(CLOSE_DETAIL);
    vec4 grit = detail_texel(ground_detail, CLOSE_DETAIL * on_detail.xz, GROUND_SPAN, finer);
    ground = mix(ground, grit, clamp(0.4 - 0.2 * mipmap, 0.3, 0.8));
    cliff.rgb += 0.5 * (detail_texel(cliff_detail, CLOSE_DETAIL * vec2(along, on_detail.y), CLIFF_SPAN, finer).rgb - FLAT_DETAIL.rgb);
#endif
    Rock rock = rock_at(at.y, at.z, cover, slopes, cliff, ground);
    if (is_front) rock.colour *= FRONT_SHADE;

    float nearness = 1.0 - at.z / LAND_ROWS;
    vec3 lit = rock.colour * (daylight_on(rock.facing, rock.horizons) + lamplight_at(origin, position.xy, nearness));
#ifdef FIRST_PERSON
    colour = vec4(mix(lit, fog_colour, fog * fog * FOG_SHARE), 1.0) * (1.0 - smoothstep(DISSOLVE, 1.0, fog));
#else
    float foot = foot_share(cover, at.y);
    colour = vec4(mix(fog_colour, hazy(lit, nearness), (1.0 - fog) * foot * foot), 1.0);
#endif
}
