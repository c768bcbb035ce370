// @effect transparent: See-through, more solid towards the silhouette.
// @state blend

#include "surface.glsl"

struct hk_transparent_params {
    float opacity; // 0.5 [0, 1]: Multiplies alpha.
    float edge;    // 0 [0, 1]: How much more solid the silhouette is.
};

HK_FN hk_surface hk_transparent_surface(hk_transparent_params p, hk_surface s, hk_fragment f) {
    float grazing = hk_grazing(s, f);
    s.alpha *= mix(p.opacity, 1.0f, p.edge * grazing * grazing);
    return s;
}
