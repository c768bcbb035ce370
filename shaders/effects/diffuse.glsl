// @effect diffuse: Lambert lighting, with an optional highlight. The default.
// @state lighting

#include "lighting.glsl"

struct hk_diffuse_params {
    float gloss; // 0 [0, 1]: 0 is matt and 1 is wet.
};

HK_FN hk_surface hk_diffuse_surface(hk_diffuse_params p, hk_surface s, hk_fragment f) {
    s.gloss = max(s.gloss, p.gloss);
    return s;
}

HK_FN vec3 hk_diffuse_light(hk_diffuse_params p, hk_surface s, hk_fragment f, hk_light light) {
    vec3 scattered = s.albedo * hk_saturate(dot(s.normal, light.direction));
    return light.color * (scattered + 1.5f * s.gloss * s.gloss * hk_highlight(s, f, light));
}
