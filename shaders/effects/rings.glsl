// @effect rings: Glowing rings that travel out from a disc.

#include "surface.glsl"

struct hk_rings_params {
    vec4 color;    // #4dffd2: The colour of the rings.
    vec2 center;   // 0.5 0.5 [-1000, 1000]: Their centre in UV.
    float spacing; // 0.1 [0.001, 100]: UV from one ring to the next.
    float width;   // 0.3 [0, 1]: A ring's share of the spacing.
    float speed;   // 1 [-100, 100]: Rings per second.
    float radius;  // 0.5 [0.001, 100]: Where they have faded out.
    float disc;    // 0.05 [0, 100]: The radius of the solid circle in the middle.
};

HK_FN hk_surface hk_rings_surface(hk_rings_params p, hk_surface s, hk_fragment f) {
    float from_center = distance(f.uv, p.center);
    float phase = from_center / p.spacing - f.time * p.speed;
    float inside = 0.5f * p.width - abs(fract(phase + 0.5f) - 0.5f);
    float ring = hk_saturate(inside / max(hk_fwidth(phase), 1e-5f) + 0.5f);
    float fade = hk_saturate(1.0f - from_center / p.radius);
    float cover = p.color.w * max(ring * fade, hk_edge(p.disc - from_center));
    s.albedo = s.albedo * (1.0f - cover);
    s.emission += hk_xyz(p.color) * cover;
    s.alpha = mix(s.alpha, 1.0f, cover);
    return s;
}
