// @effect outline: A line of constant width round the silhouette, drawn as an inverted hull.
// @state hull
// @moves nothing

#include "surface.glsl"

struct hk_outline_params {
    vec4 color;  // #1c1626: The line's colour.
    float width; // 2 [0, 64]: Its width in pixels.
};

HK_FN hk_vertex hk_outline_vertex(hk_outline_params p, hk_vertex v, float time) {
    v.outline_width = p.width;
    return v;
}

HK_FN hk_surface hk_outline_surface(hk_outline_params p, hk_surface s, hk_fragment f) {
    s.outline = hk_xyz(p.color);
    return s;
}
