#version 330 core
// One square for each cell whose block is animated or not solid.

uniform mat4 matrix;
uniform ivec2 origin;
uniform float depth;
uniform float margin;  // blocks that the rim can reach past the cell

in ivec3 in_prop;  // cell and block

out vec3 position;
flat out ivec3 prop;

void main() {
    vec2 corner = mix(vec2(-margin), vec2(1.0 + margin), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    prop = in_prop;
    position = vec3(vec2(in_prop.xy - origin) + corner, depth);
    gl_Position = matrix * vec4(position, 1.0);
}
