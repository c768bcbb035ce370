// @effect block_noise: One random value per cube.

#include "noise.glsl"
#include "surface.glsl"

struct hk_block_noise_params {
    vec4 low;    // #000000: The colour at 0.
    vec4 high;   // #ffffff: The colour at 1.
    float scale; // 8 [0.001, 10000]: Cells per unit.
    float speed; // 0 [-1000, 1000]: New patterns per second.
};

HK_FN hk_surface hk_block_noise_surface(hk_block_noise_params p, hk_surface s, hk_fragment f) {
    vec3 at = f.local * p.scale + vec3(0.0f, 0.0f, 37.0f * floor(f.time * p.speed));
    return hk_tint(s, mix(p.low, p.high, hk_noise_block(at)));
}
