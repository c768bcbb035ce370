// @effect fbm_noise: Octaves of gradient noise: clouds, stone and rust.

#include "noise.glsl"
#include "surface.glsl"

struct hk_fbm_noise_params {
    vec4 low;    // #000000: The colour at 0.
    vec4 high;   // #ffffff: The colour at 1.
    float scale; // 3 [0.001, 10000]: Cells per unit.
    float speed; // 0 [-1000, 1000]: Cells of drift per second.
    float octaves; // 5 [1, 8]: Layers of detail.
};

HK_FN hk_surface hk_fbm_noise_surface(hk_fbm_noise_params p, hk_surface s, hk_fragment f) {
    vec3 at = f.local * p.scale + vec3(0.0f, 0.0f, f.time * p.speed);
    return hk_tint(s, mix(p.low, p.high, hk_noise_fbm(at, int(p.octaves))));
}
