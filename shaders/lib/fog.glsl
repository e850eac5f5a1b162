// Fog, where FOG is defined. Positions are relative to the camera's origin cell.

uniform vec3 eye;
uniform vec3 fog_colour;
uniform vec2 fog_range;  // where it starts, and 1 / how much further it is complete

float fog_at(vec3 position) {
#ifdef FOG
    float clear = 1.0 - clamp((distance(position, eye) - fog_range.x) * fog_range.y, 0.0, 1.0);
    return 1.0 - clear * clear;
#else
    return 0.0;
#endif
}

// For a premultiplied colour.
vec4 fogged(vec4 colour, vec3 position) {
#ifdef FOG
    colour.rgb = mix(colour.rgb, fog_colour * colour.a, fog_at(position));
#endif
    return colour;
}
