// How fine a picture is. `pixel` is the blocks that one pixel spans.

// 1, falling to 0 between a zoom of 20 and one of 4, where fine shapes would only be noise.
float detail_for(float pixel) {
    return clamp(1.25 - 5.0 * pixel, 0.0, 1.0);
}

// In pixel art, a place in a cell moves to the middle of one of the art's own pixels.
vec2 on_art_pixel(vec2 f, float pixel, float art_pixels) {
    return pixel * art_pixels <= 1.0 ? (floor(f * art_pixels) + 0.5) / art_pixels : f;
}

vec2 ease(vec2 t) {
    return t * t * (3.0 - 2.0 * t);
}
