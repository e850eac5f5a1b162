#version 330 core
// Lights the terrain's canvas. Its cost does not depend on how many lights there are.

#include "light/map.glsl"
#include "terrain/page.glsl"
#ifdef LIQUID
#include "liquid/body.glsl"
#include "liquid/shore.glsl"
#endif

uniform sampler2D picture, picture_relief;

out vec4 colour;

void main() {
    // These have no filter. A software rasteriser reads them this way more quickly than with texelFetch.
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(picture, 0));
    Surface surface = Surface(textureLod(picture, uv, 0.0), textureLod(picture_relief, uv, 0.0));
#ifdef ART_PIXELS
    Place p = place_at(page_cell, page_position(), pixel);
    Light light = light_at(p.cell, p.f);
#else
    Light light = light_at(page_cell, page_position());
#endif
    float opacity = min(2.0 * surface.colour.a, 1.0);  // In the tilted view, an alpha of 0.5 marks a wall.
    colour = vec4(lit(surface, light, opacity), surface.colour.a);
#ifdef LIQUID
    Place exact = exact_place_at(page_cell, page_position(), pixel);
    ivec2 corner = nearest_corner(snapped(exact));
    Pool pool = joined_part(pool_at(corner), snapped(exact));
    Place place = place_for(pool, exact);
    Liquid liquid = liquid_in(pool, between_centres(place, corner));
    vec4 body = body_of(pool, liquid, place, light.colour) * liquid.still * clear_of_rock(exact);
    colour = body + colour * (1.0 - body.a);
#endif
}
