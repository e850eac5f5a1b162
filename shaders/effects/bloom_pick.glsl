// The first step of Bloom: the colours that glow, at a quarter of the resolution.

uniform float threshold;

float strongest(vec3 colour) {
    return max(max(colour.r, colour.g), colour.b);
}

vec3 glow_at(vec2 pixel) {
    vec3 colour = picture_at(pixel).rgb;
#ifdef FLAT_VIEW
    // However pale a surface is, it is no brighter than its light. What is brighter shines by itself.
    float brightness = strongest(colour) * smoothstep(0.05, 0.25, strongest(colour) - strongest(light_at(pixel)));
    float emitted = min(2.0 * emission_at(pixel), 1.0) * smoothstep(0.15, 0.8, strongest(colour));
#else
    // There is only the picture to go by, so a strong colour counts for more than white.
    float brightness = strongest(colour) - 0.5 * min(min(colour.r, colour.g), colour.b), emitted = 0.0;
#endif
    return colour * max(emitted, clamp((brightness - threshold) / max(1.0 - threshold, 0.001), 0.0, 1.0));
}

vec4 effect(vec2 pixel) {
    vec3 sum = glow_at(pixel - 1.0) + glow_at(pixel + vec2(1.0, -1.0))
             + glow_at(pixel + 1.0) + glow_at(pixel + vec2(-1.0, 1.0));
    return vec4(sqrt(0.25 * sum), 1.0);  // The root keeps a faint glow from breaking up into bands.
}
