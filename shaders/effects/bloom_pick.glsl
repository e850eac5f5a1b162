// The first step of Bloom: the colours that glow, at a quarter of the resolution.

uniform float threshold;

vec3 glow_at(vec2 pixel) {
    vec3 colour = picture_at(pixel).rgb;
    float strongest = max(max(colour.r, colour.g), colour.b), weakest = min(min(colour.r, colour.g), colour.b);
#ifdef FLAT_VIEW
    // One full channel is only a strong colour. Two of them are a bright one.
    float brightness = 0.5 * (colour.r + colour.g + colour.b - weakest);
    float emitted = min(2.0 * emission_at(pixel), 1.0) * smoothstep(0.15, 0.8, strongest);
#else
    float brightness = strongest, emitted = 0.0;
#endif
    return colour * max(emitted, clamp((brightness - threshold) / max(1.0 - threshold, 0.001), 0.0, 1.0));
}

vec4 effect(vec2 pixel) {
    vec3 sum = glow_at(pixel - 1.0) + glow_at(pixel + vec2(1.0, -1.0))
             + glow_at(pixel + 1.0) + glow_at(pixel + vec2(-1.0, 1.0));
    return vec4(sqrt(0.25 * sum), 1.0);  // The root keeps a faint glow from breaking up into bands.
}
