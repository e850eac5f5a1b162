#version 330 core
// One square for each cell whose block is animated or not solid.

#include "lib/projection.glsl"
#include "sprites/facing.glsl"
#include "terrain/prop.glsl"

uniform float depth;
uniform float margin;  // blocks that the rim can reach past the cell

in ivec3 in_prop;  // cell and block

out vec3 position;
out vec2 on_map;  // the place in the map that is shown, from the origin
flat out ivec3 prop;

const int EDGE_SAMPLES = 32;

// Whether a narrow band of a block's image reaches both of its sides, as a rail or a platform does.
// Such a prop joins its neighbours, so it lies along the tunnel and does not turn to face a walker.
bool runs_along(Material m) {
    int crossings = 0;
    for (int i = 0; i < EDGE_SAMPLES; i++) {
        float v = (float(i) + 0.5) / float(EDGE_SAMPLES);
        float left = textureLod(materials, vec3(0.01, v, m.slice), 0.0).a;
        float right = textureLod(materials, vec3(0.99, v, m.slice), 0.0).a;
        if (min(left, right) > 0.5) crossings++;
    }
    return crossings > 0 && crossings <= EDGE_SAMPLES / 2;
}

void main() {
    vec2 corner = mix(vec2(-margin), vec2(1.0 + margin), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    prop = in_prop;
    on_map = vec2(in_prop.xy - origin) + corner;
    float middle = 0.5;  // of the whole image, from this cell's left edge
    Material m = material(in_prop.z);
#ifdef LARGE_PROPS
    if (is_large(m)) middle = 0.5 * round(1.0 / m.repeats.x) - float(part_in(in_prop.xy).x);
#endif
    position = vec3(on_map, depth);
#ifdef FIRST_PERSON
    if (!runs_along(m)) position = facing(position, float(in_prop.x - origin.x) + middle);
#endif
    gl_Position = matrix * vec4(position, 1.0);
}
