// How much of a surface a pixel spans: between the two ways, so that a slanted one stays sharp.
float footprint(vec2 surface) {
    vec2 across = dFdx(surface), down = dFdy(surface);
    vec2 spans = vec2(dot(across, across), dot(down, down));
    return sqrt(max(0.4 * max(spans.x, spans.y), min(spans.x, spans.y)));
}
