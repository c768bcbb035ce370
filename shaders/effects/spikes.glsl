// @effect spikes: Noise pushes spikes out of the surface, and they pulse. It needs a fine mesh.
// @moves height

#include "noise.glsl"
#include "surface.glsl"

struct hk_spikes_params {
    vec4 tip_color; // #ffe9a8: The colour of the tips; alpha is its strength.
    float height;   // 0.3 [0, 1000]: The height of the tallest spike.
    float scale;    // 6 [0.001, 1000]: Spikes per unit.
    float speed;    // 0.5 [-100, 100]: Pulses per second.
};

// A pyramid on each Voronoi cell: 0 at its border, and at most 1.
HK_FN float hk_spike(hk_spikes_params p, vec3 local, float time) {
    hk_cell cell = hk_noise_cells(local * p.scale, hk_splat3(0.0f));
    float pulse = 0.75f + 0.25f * sin(HK_TAU * fract(time * p.speed + cell.random.x));
    float cone = hk_saturate(2.3f * cell.border);
    return cone * cone * pulse;
}

HK_FN hk_vertex hk_spikes_vertex(hk_spikes_params p, hk_vertex v, float time) {
    v.position += v.smooth_normal * (p.height * hk_spike(p, v.local, time));
    return v;
}

HK_FN hk_surface hk_spikes_surface(hk_spikes_params p, hk_surface s, hk_fragment f) {
    s.albedo = mix(s.albedo, hk_xyz(p.tip_color), p.tip_color.w * hk_spike(p, f.local, f.time));
    s.normal = f.face_normal;
    return s;
}
