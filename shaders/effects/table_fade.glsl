// @effect table_fade: Darkens towards the table, to meet the planar shadow.

#include "surface.glsl"

struct hk_table_fade_params {
    vec4 color;   // #707a80: Multiplies the surface where it touches the table.
    float height; // 0.5 [0.0001, 10000]: The height at which the darkening ends.
};

HK_FN hk_surface hk_table_fade_surface(hk_table_fade_params p, hk_surface s, hk_fragment f) {
    s.albedo = s.albedo * mix(hk_xyz(p.color), hk_splat3(1.0f), hk_saturate(f.height / p.height));
    return s;
}
