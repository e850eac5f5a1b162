// A walker would see a flat thing edge on, so it turns about its middle to face the eye.

#include "lib/fog.glsl"

vec3 facing(vec3 position, float middle) {
#ifdef FIRST_PERSON
    vec2 pivot = vec2(middle, position.z), away = normalize(pivot - eye.xz + vec2(0.0, 1e-4));
    position.xz = pivot + (position.x - middle) * vec2(away.y, -away.x);
#endif
    return position;
}
