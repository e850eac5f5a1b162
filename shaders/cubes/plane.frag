#version 330 core
// In the tilted view, the cubes' front faces or the wall. One canvas holds both, as the wall is only
// ever seen where there is no cube. Its alpha is 1 for a cube, 0.5 for a wall and 0 for neither.

#include "lib/fog.glsl"

uniform sampler2D picture;
uniform vec2 canvas_origin;  // where the origin cell is on the canvas
uniform vec2 canvas_cell;    // how much of the canvas a cell covers
uniform float margin;        // half a pixel of the canvas, in blocks
uniform float least_alpha;

in vec3 position;

out vec4 colour;

void main() {
    // The filter must not reach into the next cell.
    vec2 at = floor(position.xy) + clamp(fract(position.xy), margin, 1.0 - margin);
    vec4 painted = textureLod(picture, canvas_origin + at * canvas_cell, 0.0);
    if (painted.a < least_alpha) discard;
    colour = fogged(vec4(painted.rgb, 1.0), position);
}
