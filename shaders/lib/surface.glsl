// What lighting needs to know of a point on a surface.

struct Surface {
    vec4 colour;  // in alpha, the height if it is opaque, and otherwise the opacity
    vec4 relief;  // the normal's x and y, stored round FLAT; then shine and emission, from 0 to 1
};

const float FLAT = 128.0 / 255.0;

// From -1 to 1, with y down.
vec2 normal_of(Surface surface) {
    return 2.0 * (surface.relief.xy - FLAT);
}

Surface mix_surfaces(Surface a, Surface b, float share) {
    return Surface(mix(a.colour, b.colour, share), mix(a.relief, b.relief, share));
}
