// @effect ice: Clear and glossy, with frosted edges and cracks that lie below the surface.
// @state blend depth_prepass

#include "noise.glsl"
#include "surface.glsl"

struct hk_ice_params {
    vec4 color;    // #3f9fd8: The colour of clear ice.
    vec4 frost;    // #eafaff: The colour of edges and cracks.
    float opacity; // 0.55 [0, 1]: The alpha of clear ice.
    float cracks;  // 0.7 [0, 1]: How strongly cracks show.
    float scale;   // 2.5 [0.001, 1000]: Cracks per unit.
};

HK_FN hk_surface hk_ice_surface(hk_ice_params p, hk_surface s, hk_fragment f) {
    vec3 at = f.local * p.scale;
    hk_cell facet = hk_noise_cells(at, hk_local_normal(f));
    hk_cell deep = hk_noise_cells((at - f.to_eye * 0.35f) * 1.7f, hk_splat3(0.0f));
    s.normal = hk_bump(s.normal, (facet.random - 0.5f) * 0.35f);
    float haze = hk_noise_fbm(at * 1.5f, 3);
    float crack = (1.0f - smoothstep(0.0f, 0.04f, facet.border)) * smoothstep(0.3f, 0.65f, haze);
    float flaw = 0.3f * (1.0f - smoothstep(0.0f, 0.12f, deep.border)) * haze;
    float grazing = hk_grazing(s, f);
    float frost = hk_saturate(p.cracks * (crack + flaw) + 1.4f * grazing * grazing * (0.5f + haze));
    s = hk_tint(s, vec4(hk_xyz(mix(p.color, p.frost, frost)), mix(p.opacity, 1.0f, frost)));
    s.emission += 0.25f * s.albedo;
    s.gloss = 0.9f;
    return s;
}
