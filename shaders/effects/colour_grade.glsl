// ColourGrade. With its default values it changes nothing.

uniform float brightness, contrast, saturation, vignette;
uniform vec3 tint, shadows;

vec4 effect(vec2 pixel) {
    vec4 picture = picture_at(pixel);
    vec3 colour = picture.rgb / max(picture.a, 0.001) * brightness;
    colour = mix(vec3(dot(colour, vec3(0.299, 0.587, 0.114))), colour, saturation);
    colour = clamp(0.5 + (colour - 0.5) * contrast, 0.0, 1.0);
    colour = mix(shadows, tint, colour);
    colour *= 1.0 - vignette * smoothstep(0.3, 0.72, length(pixel / resolution - 0.5));
    return vec4(colour, 1.0) * picture.a;
}
