// The sky, at a height above the ground.

uniform sampler2D panorama;  // premultiplied
uniform float panorama_height;
uniform vec3 zenith, horizon, deep;

// `turn` is the way across the panorama, `height` is in blocks, and `lod` is the panorama's mipmap.
vec3 sky_at(float turn, float height, float lod) {
    float rise = clamp((height - 2.0) / 22.0, 0.0, 1.0);
    vec3 colour = mix(zenith, horizon, (1.0 - rise) * (1.0 - rise));
    vec4 picture = textureLod(panorama, vec2(turn, 1.0 - height / panorama_height), lod);
    colour = colour * (1.0 - picture.a) + picture.rgb;
    float sink = clamp(-height / 12.0, 0.0, 1.0);
    return mix(deep, colour, (1.0 - sink) * (1.0 - sink));
}
