const float fine_scale = $scale.0;

uniform sampler2D wall_fine_cells;  // R: the steepness of the weights; G: whether the cell has fine ones
$uniforms

vec3 fine_weights_texel(ivec2 at, int plane) {
$weights
}

vec4 fine_texel(ivec2 texel, int plane) {
    ivec2 at = clamp(texel, ivec2(0), SIZE * $scale - ivec2(1));
    vec3 about = texel_of(wall_fine_cells, at).rgb;
    return vec4(plane == PLANES ? about : fine_weights_texel(at, plane), about.g);
}

vec4 fine_plane(ivec2 cell, vec2 f, int plane) {
    vec2 in_texels = f * fine_scale - 0.5;
    ivec2 first = (cell - ORIGIN) * $scale + ivec2(floor(in_texels));
    vec2 t = fract(in_texels);
    vec4 above = mix(fine_texel(first, plane), fine_texel(first + ivec2(1, 0), plane), t.x);
    vec4 below = mix(fine_texel(first + ivec2(0, 1), plane), fine_texel(first + ivec2(1), plane), t.x);
    return mix(above, below, t.y);
}
