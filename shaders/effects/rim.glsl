// @effect rim: Light along the silhouette.

#include "surface.glsl"

struct hk_rim_params {
    vec4 color;     // #8fe3ff: The light's colour.
    float strength; // 1 [0, 16]: Its brightness.
    float width;    // 0.6 [0.01, 1]: How far in from the silhouette it reaches.
    float hardness; // 0 [0, 1]: 1 gives a band with a crisp edge, to go with toon.
};

HK_FN hk_surface hk_rim_surface(hk_rim_params p, hk_surface s, hk_fragment f) {
    float depth = (hk_grazing(s, f) - 1.0f + p.width) / p.width;
    float soft = hk_saturate(depth) * hk_saturate(depth);
    s.emission += hk_xyz(p.color) * (p.strength * mix(soft, hk_edge(depth), p.hardness));
    return s;
}
