// The last step of Bloom: adds the blurred glow to the picture.

uniform sampler2D glow;  // the root of its colour
uniform float strength;

vec4 effect(vec2 pixel) {
    vec4 colour = picture_at(pixel);
    vec3 root = textureLod(glow, clamp(pixel, vec2(2.0), resolution - 2.0) / resolution, 0.0).rgb;
    // The brighter a pixel is, the less it gains, so that what glows keeps its own colours.
    float room = 1.0 - 0.85 * max(max(colour.r, colour.g), colour.b);
    return vec4(colour.rgb + strength * root * root * room, colour.a);
}
