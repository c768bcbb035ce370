// @effect points: Draws the vertices as round dots, in place of the triangles.
// @state points discards
// @moves nothing

#include "noise.glsl"
#include "surface.glsl"

struct hk_points_params {
    float size;    // 4 [1, 64]: The diameter in pixels.
    float twinkle; // 0 [0, 1]: How much each dot's size swells and shrinks, once a second.
};

HK_FN hk_vertex hk_points_vertex(hk_points_params p, hk_vertex v, float time) {
    float phase = fract(time + hk_noise_block(v.local * 64.0f));
    v.point_size = p.size * (1.0f - p.twinkle * (0.5f + 0.5f * sin(HK_TAU * phase)));
    return v;
}

HK_FN hk_surface hk_points_surface(hk_points_params p, hk_surface s, hk_fragment f) {
    s.keep = min(s.keep, 1.0f - dot(f.sprite, f.sprite));
    return s;
}
