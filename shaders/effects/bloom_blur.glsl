// The second and third steps of Bloom: a blur along one direction.

uniform sampler2D glow;  // the root of its colour
uniform vec2 direction;
uniform float radius;  // as a share of the view's height

const float STRIDE = 6.0;  // pixels from one sample to the next

vec4 effect(vec2 pixel) {
    float count = ceil(radius * resolution.y / STRIDE);
    vec4 sum = vec4(0.0);
    for (float i = -count; i <= count; i++) {
        float away = i * STRIDE / (radius * resolution.y + STRIDE);
        vec2 uv = clamp(pixel + direction * i * STRIDE, vec2(2.0), resolution - 2.0) / resolution;
        vec3 root = textureLod(glow, uv, 0.0).rgb;
        sum += vec4(root * root, 1.0) * exp(-5.0 * away * away);
    }
    return vec4(sqrt(sum.rgb / sum.a), 1.0);
}
