// @effect wave: A travelling wave along the normal, for a flag or for water.
// @moves amplitude

#include "surface.glsl"

struct hk_wave_params {
    vec3 direction;   // 1 0.3 0 [-1, 1]: The way that the wave travels.
    float amplitude;  // 0.12 [0, 1000]: The height of a crest.
    float wavelength; // 0.9 [0.001, 10000]: From crest to crest.
    float speed;      // 1 [-100, 100]: Crests per second.
    float pinned;     // 1 [0, 1]: 1 holds the edge at U = 0 still, as a pole does. Use 0 for water.
};

HK_FN hk_vertex hk_wave_vertex(hk_wave_params p, hk_vertex v, float time) {
    vec3 per_unit = hk_unit(p.direction) * (HK_TAU / p.wavelength);
    float phase = dot(v.position, per_unit) - HK_TAU * fract(time * p.speed);
    float amplitude = p.amplitude * mix(1.0f, hk_saturate(v.uv.x), p.pinned);
    v.position += v.smooth_normal * (amplitude * sin(phase));
    v.normal = hk_bump(v.normal, per_unit * (amplitude * cos(phase)));
    return v;
}
