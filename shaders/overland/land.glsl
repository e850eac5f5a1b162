// The land near the view, seen from above. Its textures wrap round from side to side.
// A point of it is given in blocks: across from a column, and back from the wall.

uniform sampler2D land_heights;  // blocks over the ground
uniform sampler2D land_cover;    // the fields of a Cover
// RG: the normal, across and back, stored round a half. BA: the horizon to the left and right, as a steepness.
uniform sampler2D land_slopes;
// How high on the flat view's card the land reaches, from the front up to here.
uniform sampler2D land_crests;
uniform int land_columns;  // that the textures hold, which is a power of two

// The card's alpha holds three things in turn. From 0 to CARD_BACK it is how much of a pixel the skyline covers.
// From there to CARD_FRONT it is how near the land is, and from there to 1 how far the land's foot has faded.
const float CARD_BACK = 0.2, CARD_FRONT = 0.6;
const float CRAGGINESS = 0.3;  // Blocks by which hard beds stand out from soft ones, in an outline on the card.

struct Cover {
    float lump;   // 1 on a bush, and -1 on a boulder
    float noise;  // broad patches, from -1 to 1
    float foot;   // rows under the ground at which the land's front ends
    float fade;   // rows over which it fades out there
};

vec2 land_uv(int column, vec2 at) {
    return vec2((float(column & (land_columns - 1)) + at.x) / float(land_columns), at.y / LAND_ROWS);
}

Cover cover_at(vec2 uv) {
    vec4 texel = textureLod(land_cover, uv, 0.0);
    return Cover(2.0 * texel.r - 1.0, 2.0 * texel.g - 1.0, 255.0 * texel.b, 255.0 * texel.a);
}

// From 1 above the land's foot to 0 where the foot ends. Where no wall hides it, it fades out by this.
float foot_share(Cover cover, float height) {
    return clamp((height + cover.foot) / cover.fade, 0.0, 1.0);
}

// From 1 at the land's front to 0 at its back, given the card's alpha.
float card_nearness(float alpha) {
    return clamp((alpha - CARD_BACK) / (CARD_FRONT - CARD_BACK), 0.0, 1.0);
}

// A slope as a number from 0 for level to 1 for straight up.
float steepness(float slope) {
    return slope / (1.0 + slope);
}
