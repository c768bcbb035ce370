// @effect liquid: A thick, wet coat whose lumps creep downwards.
// @moves thickness

#include "noise.glsl"
#include "surface.glsl"

struct hk_liquid_params {
    vec4 thin;       // #1f7a1f: The colour between lumps.
    vec4 thick;      // #9be52e: The colour of lumps.
    float thickness; // 0.14 [0, 1000]: How far lumps stand out.
    float scale;     // 4.5 [0.001, 1000]: Lumps per unit.
    float speed;     // 0.3 [-100, 100]: Lumps that pass per second.
};

// Stretched along y, as running liquid is.
HK_FN vec3 hk_liquid_point(hk_liquid_params p, vec3 local, float time) {
    return local * p.scale * vec3(1.0f, 0.4f, 1.0f) + vec3(0.3f, time * p.speed, 0.6f);
}

HK_FN hk_vertex hk_liquid_vertex(hk_liquid_params p, hk_vertex v, float time) {
    v.position += v.smooth_normal * (p.thickness * hk_noise_perlin(hk_liquid_point(p, v.local, time)));
    return v;
}

HK_FN hk_surface hk_liquid_surface(hk_liquid_params p, hk_surface s, hk_fragment f) {
    vec3 at = hk_liquid_point(p, f.local, f.time);
    s = hk_tint(s, mix(p.thin, p.thick, smoothstep(0.25f, 0.8f, hk_noise_perlin(at))));
    s.normal = hk_bump(s.normal, hk_noise_slope(at) * vec3(1.0f, 0.4f, 1.0f) * (p.thickness * p.scale));
    // Light that has passed through the coat leaves near the silhouette.
    s.emission += hk_xyz(p.thick) * (0.04f + 0.3f * hk_grazing(s, f) * hk_grazing(s, f));
    s.gloss = 1.0f;
    return s;
}
