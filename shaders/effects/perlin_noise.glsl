// @effect perlin_noise: Gradient noise, which hides its grid.

#include "noise.glsl"
#include "surface.glsl"

struct hk_perlin_noise_params {
    vec4 low;    // #000000: The colour at 0.
    vec4 high;   // #ffffff: The colour at 1.
    float scale; // 6 [0.001, 10000]: Cells per unit.
    float speed; // 0 [-1000, 1000]: Cells of drift per second.
};

HK_FN hk_surface hk_perlin_noise_surface(hk_perlin_noise_params p, hk_surface s, hk_fragment f) {
    vec3 at = f.local * p.scale + vec3(0.0f, 0.0f, f.time * p.speed);
    return hk_tint(s, mix(p.low, p.high, hk_noise_perlin(at)));
}
