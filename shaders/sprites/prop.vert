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

void main() {
    vec2 corner = mix(vec2(-margin), vec2(1.0 + margin), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    prop = in_prop;
    on_map = vec2(in_prop.xy - origin) + corner;
    float middle = 0.5;  // of the whole image, from this cell's left edge
#ifdef LARGE_PROPS
    Material m = material(in_prop.z);
    if (is_large(m)) middle = 0.5 * round(1.0 / m.repeats.x) - float(part_in(in_prop.xy).x);
#endif
    position = facing(vec3(on_map, depth), float(in_prop.x - origin.x) + middle);
    gl_Position = matrix * vec4(position, 1.0);
}
