// @effect alpha_mask: Cuts away what the effects before it left transparent, as for leaves.
// @state discards

#include "surface.glsl"

struct hk_alpha_mask_params {
    float cutoff; // 0.5 [0, 1]: Fragments with less alpha are cut away.
};

HK_FN hk_surface hk_alpha_mask_surface(hk_alpha_mask_params p, hk_surface s, hk_fragment f) {
    s.keep = min(s.keep, s.alpha - p.cutoff);
    s.alpha = 1.0f;
    return s;
}
