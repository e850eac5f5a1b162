// The camera. Positions are in blocks from a cell near it, which keeps them exact a billion rows down.

uniform ivec2 origin;
uniform mat4 matrix;
