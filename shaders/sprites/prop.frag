#version 330 core
// The frame that a cell shows now. If ANIMATED_ROCK is defined it is solid, and painted over the canvas.

#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "light/map.glsl"
#include "lib/noise.glsl"
#include "terrain/rock.glsl"

#include "lib/projection.glsl"

in vec3 position;
in vec2 surface;
flat in ivec3 prop;

out vec4 colour;

void main() {
    Place p = place_at(origin, surface, footprint(surface));
    vec3 share = light_at(origin, surface);
#ifdef ANIMATED_ROCK
    Around around = around_at(p);
    vec3 ripple = noise(p, 0);
    vec4 rock = rimmed(face_at(p, around, drift_at(p), ripple), p, around, ripple);
    colour = vec4(rock.rgb, 1.0) * step(1.0, rock.a);  // the canvas has the smoothed edge already
#else
    colour = prop_at(animated(prop.z, time), p, prop.xy);
    share = glows(prop.z) ? vec3(1.0) : share;  // a flame keeps its own colours
#endif
    colour = fogged(vec4(exposed(colour.rgb, share), colour.a), position);
}
