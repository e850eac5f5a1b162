#version 330 core
// The exposed faces of cubes.

uniform mat4 matrix;
uniform vec3 section;  // its corner, from the origin

in vec4 in_corner;  // x, y, z in the section, and how open the corner is, from 0 to 3
in ivec4 in_face;   // block, the axis that it faces along, which way, and its outer edges as bits

out vec3 position;
out float openness;
flat out int block;
flat out vec3 normal;
flat out vec4 edges;

void main() {
    position = section + in_corner.xyz;
    openness = in_corner.w / 3.0;
    block = in_face.x;
    normal = vec3(equal(ivec3(0, 1, 2), in_face.yyy)) * float(2 * in_face.z - 1);
    edges = vec4((in_face.wwww >> ivec4(0, 1, 2, 3)) & 1);
    gl_Position = matrix * vec4(position, 1.0);
}
