#version 330 core
// What comes before the GLSL of an Effect. Its own names begin with minegl_, so that none clashes with a user's.

uniform float time;
uniform vec2 resolution;
uniform sampler2D minegl_picture;
uniform float minegl_up;  // 1, or -1 for a picture whose first row is to be its top
uniform float minegl_least_alpha;

in vec2 minegl_clip;

out vec4 minegl_colour;

vec4 effect(vec2 pixel);

void main() {
    minegl_colour = effect((0.5 + 0.5 * minegl_clip * vec2(1.0, -minegl_up)) * resolution);
    minegl_colour.a = max(minegl_colour.a, minegl_least_alpha);
}

// A pixel's centre, as a place in a texture of the view's size whose first row is its bottom.
vec2 minegl_uv(vec2 pixel) {
    pixel = clamp(pixel, vec2(0.5), resolution - 0.5);
    return vec2(pixel.x, resolution.y - pixel.y) / resolution;
}

vec4 picture_at(vec2 pixel) {
    return textureLod(minegl_picture, minegl_uv(pixel), 0.0);
}

#ifdef FLAT_VIEW
uniform ivec2 minegl_origin;  // the cell at the view's top left corner
uniform vec3 minegl_view;     // that corner, from the cell's own, and the blocks that a pixel spans

vec2 minegl_offset(vec2 pixel) {
    return minegl_view.xy + pixel * minegl_view.z;
}

// The four bytes of the cell under a pixel, as one number.
int minegl_cell_bits(sampler2D cells, vec2 pixel) {
    ivec2 cell = minegl_origin + ivec2(floor(minegl_offset(clamp(pixel, vec2(0.5), resolution - 0.5))));
    ivec4 bytes = ivec4(texelFetch(cells, cell & (textureSize(cells, 0) - 1), 0) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

#ifdef USES_position
vec2 position_at(vec2 pixel) {
    return vec2(minegl_origin) + minegl_offset(pixel);
}
#endif

#ifdef USES_light
uniform sampler2D minegl_light;

vec3 light_at(vec2 pixel) {
    return textureLod(minegl_light, minegl_uv(pixel), 0.0).rgb;
}
#endif

#ifdef USES_emission
uniform sampler2D minegl_cells_emission;  // 1 for each cell whose animated block or liquid glows
uniform sampler2D minegl_relief;          // of the unlit canvas, which has the emission of all that is still
uniform vec3 minegl_canvas;               // the view's corner on that canvas, and its pixels to one of the view's

float emission_at(vec2 pixel) {
    ivec2 size = textureSize(minegl_relief, 0);
    ivec2 at = ivec2(minegl_canvas.xy + clamp(pixel, vec2(0.5), resolution - 0.5) * minegl_canvas.z) % size;
    float still = texelFetch(minegl_relief, ivec2(at.x, size.y - 1 - at.y), 0).a * step(1e-6, minegl_canvas.z);
    return max(still, intBitsToFloat(minegl_cell_bits(minegl_cells_emission, pixel)));
}
#endif
#endif
