// @effect dissolve: Burns away along noise, with a glowing edge. The shadow goes with it.
// @state both_faces discards

#include "noise.glsl"
#include "surface.glsl"

struct hk_dissolve_params {
    vec4 edge_color;  // #ff6a14: The colour of the burning edge.
    vec4 inside;      // #ffffff: Multiplies back faces, which show through the holes.
    float amount;     // 0.5 [0, 1]: The share of the surface that is gone at time 0.
    float speed;      // 0 [-100, 100]: Added to the amount each second.
    float edge_width; // 0.1 [0, 1]: The share of the surface that glows.
    float scale;      // 3 [0.001, 1000]: Holes per unit.
};

HK_FN hk_surface hk_dissolve_surface(hk_dissolve_params p, hk_surface s, hk_fragment f) {
    float amount = hk_saturate(p.amount + p.speed * f.time);
    float left = hk_equalize(hk_noise_fbm(f.local * p.scale, 3)) - amount;
    // The edge narrows to nothing on a whole object.
    float width = max(min(p.edge_width, 2.0f * amount), 1e-5f);
    float heat = hk_saturate(1.0f - left / width);
    s.albedo = s.albedo * mix(hk_xyz(p.inside), hk_splat3(1.0f), f.front);
    s.albedo = s.albedo * smoothstep(0.4f, 1.8f, left / width);
    s.emission += hk_xyz(p.edge_color) * (4.0f * heat * heat);
    s.keep = min(s.keep, left);
    return s;
}
