// @effect ghost: Translucent, but hides its own inside: depth is drawn first.
// @state blend depth_prepass

#include "surface.glsl"

struct hk_ghost_params {
    float opacity; // 0.5 [0, 1]: Multiplies alpha.
};

HK_FN hk_surface hk_ghost_surface(hk_ghost_params p, hk_surface s, hk_fragment f) {
    s.alpha *= p.opacity;
    return s;
}
