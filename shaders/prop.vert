#version 330 core
// One square for each cell whose block is animated or not solid.

uniform mat4 matrix;
uniform ivec2 origin;
uniform float depth;
uniform float margin;  // blocks that the rim can reach past the cell
uniform vec3 eye;

in ivec3 in_prop;  // cell and block

out vec3 position;
out vec2 surface;  // the place in the map that is shown, from the origin
flat out ivec3 prop;

void main() {
    vec2 corner = mix(vec2(-margin), vec2(1.0 + margin), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    prop = in_prop;
    surface = vec2(in_prop.xy - origin) + corner;
    position = vec3(surface, depth);
#ifdef CLOSE
    // A walker would see it edge on, so it turns to face the eye.
    vec2 middle = position.xz - vec2(corner.x - 0.5, 0.0), away = normalize(middle - eye.xz + vec2(0.0, 1e-4));
    position.xz = middle + (corner.x - 0.5) * vec2(away.y, -away.x);
#endif
    gl_Position = matrix * vec4(position, 1.0);
}
