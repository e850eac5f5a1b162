// For fragment shaders of things that stand in the world. Positions are relative to `origin`.

uniform ivec2 origin;
uniform vec3 eye;
uniform vec3 fog_colour;
uniform vec2 fog_range;  // where it starts, and 1 / how much further it is complete

in vec3 position;

vec3 fogged(vec3 colour, float alpha) {
#ifdef FOG
    float clear = 1.0 - clamp((distance(position, eye) - fog_range.x) * fog_range.y, 0.0, 1.0);
    return mix(fog_colour * alpha, colour, clear * clear);
#else
    return colour;
#endif
}

// Blocks that a pixel spans on a surface: between the two ways, so that a slanted one stays sharp.
float footprint(vec2 surface) {
    vec2 across = dFdx(surface), down = dFdy(surface);
    vec2 spans = vec2(dot(across, across), dot(down, down));
    return sqrt(max(0.4 * max(spans.x, spans.y), min(spans.x, spans.y)));
}
