// @effect white_noise: Static: one random value per speck of UV, new at every frame.

#include "noise.glsl"
#include "surface.glsl"

struct hk_white_noise_params {
    vec4 low;    // #000000: The colour at 0.
    vec4 high;   // #ffffff: The colour at 1.
    float scale; // 256 [0.001, 10000]: Specks per unit of UV.
    float speed; // 30 [-1000, 1000]: New patterns per second.
};

HK_FN hk_surface hk_white_noise_surface(hk_white_noise_params p, hk_surface s, hk_fragment f) {
    return hk_tint(s, mix(p.low, p.high, hk_random(floor(vec3(f.uv * p.scale, f.time * p.speed)))));
}
