// The colours of the sky at noon. Rows count from the export's top.

const float GROUND = float($ground);
const float LOWEST_SURFACE = float($lowest);

vec4 sky_colour(float row) {
    float low = 1.0 - clamp((GROUND - row) / 12.0, 0.0, 1.0);
    vec3 above_ground = mix($zenith, $horizon, low * low);
    float light = 1.0 - clamp((row - LOWEST_SURFACE) / 12.0, 0.0, 1.0);
    return vec4(mix($deep, above_ground, light * light), 1.0);
}
