// @effect snow: Settles on upward faces, the flattest first.
// @moves thickness

#include "noise.glsl"
#include "surface.glsl"

struct hk_snow_params {
    vec4 color;      // #f4f8ff: The snow's colour.
    vec3 up;         // 0 1 0 [-1, 1]: The direction that it falls from.
    float amount;    // 0.6 [0, 1]: 0 is bare, and 1 covers every upward face, at time 0.
    float speed;     // 0 [-100, 100]: Added to the amount each second.
    float thickness; // 0.03 [0, 1000]: How high it piles.
    float scale;     // 7 [0.001, 1000]: Bumps per unit along its edge.
};

// Positive under snow. Never positive on a face that is vertical or turned down.
HK_FN float hk_snow_depth(hk_snow_params p, vec3 normal, float ragged, float time) {
    float amount = hk_saturate(p.amount + p.speed * time);
    float bare = 1.0f - amount;
    return dot(normal, hk_unit(p.up)) - 0.02f - bare - 4.0f * amount * bare * ragged;
}

HK_FN hk_vertex hk_snow_vertex(hk_snow_params p, hk_vertex v, float time) {
    float pile = smoothstep(0.0f, 0.25f, hk_snow_depth(p, v.smooth_normal, 0.0f, time));
    v.position += hk_unit(p.up) * (p.thickness * pile);
    return v;
}

HK_FN hk_surface hk_snow_surface(hk_snow_params p, hk_surface s, hk_fragment f) {
    float bumps = hk_noise_fbm(f.local * p.scale, 3);
    float cover = smoothstep(0.0f, 0.03f, hk_snow_depth(p, s.normal, 0.5f * (bumps - 0.5f), f.time));
    s.albedo = mix(s.albedo, hk_xyz(p.color) * (0.88f + 0.2f * bumps), cover);
    s.alpha = mix(s.alpha, 1.0f, cover);
    s.emission = s.emission * (1.0f - cover);
    s.gloss *= 1.0f - cover;
    return s;
}
