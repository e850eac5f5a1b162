// How strongly a wall claims a pixel. Each wall's colour counts in proportion to its claim.
//
// It is a race. A wall's score is the logarithm of its weight plus a random number with a Gumbel distribution,
// and the highest score then belongs to each wall exactly as often as its weight says. The random number is
// made from the texture's height and from noise, so a wall shows on its own tops and in the others' hollows.

// A mix of fine and broad noise, with a standard deviation of 1. No two walls' are much alike.
float wall_noise(int wall, vec3 ripple, vec3 drift) {
    int threes = (wall * 11) >> 5, sixes = threes >> 1;  // wall / 3 and wall / 6, without dividing
    int fine = wall - 3 * threes, broad = fine + sixes > 2 ? fine + sixes - 3 : fine + sixes;
    float fine_noise = fine == 0 ? ripple.x : (fine == 1 ? ripple.y : ripple.z);
    float broad_noise = broad == 0 ? drift.x : (broad == 1 ? drift.y : drift.z);
    return (sixes == 1 ? -1.85 : 1.85) * fine_noise + ((threes & 1) == 1 ? -1.4 : 1.4) * broad_noise;
}

// `height` and `noise` are as in minegl's wall_heights.py. At a `crispness` of 0 the claim is the weight.
// `chance` scales the random number.
float wall_claim(
    int wall, float weight, float height, float noise, vec3 ripple, vec3 drift, float crispness, float chance
) {
    float normal = HEIGHT_DEVIATIONS * (height - 0.5) + noise * wall_noise(wall, ripple, drift);
    normal = clamp(normal, -2.6, 2.8);
    float gumbel = chance * normal * (1.3 + 0.25 * normal);
    // A soft race is itself a little random, which these two factors allow for.
    float by_weight = 1.0 + 9.0 * crispness, by_height = sqrt(by_weight * by_weight - 1.0);
    // The second term keeps a trace of a wall, as at the centre of a neighbouring cell, from ever winning.
    float score = log(max(weight, 0.002)) - min(by_height, 1.0) * max(3.0 - 75.0 * weight, 0.0);
    return exp(max(by_weight * score + by_height * gumbel, -80.0));
}
