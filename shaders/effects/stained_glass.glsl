// @effect stained_glass: Glowing, see-through panes between opaque leads. A texture before it colours them.
// @state blend both_faces

#include "noise.glsl"
#include "surface.glsl"

struct hk_stained_glass_params {
    vec4 lead;        // #24222b: The colour of the leads.
    float lead_width; // 0.05 [0, 0.5]: Their half width, in panes.
    float scale;      // 4 [0.001, 1000]: Panes per unit.
    float saturation; // 0.96 [0, 1]: How strong each pane's own random colour is.
    float opacity;    // 0.8 [0, 1]: The alpha of the glass.
    float glow;       // 0.55 [0, 16]: Light shining through the glass.
};

HK_FN hk_surface hk_stained_glass_surface(hk_stained_glass_params p, hk_surface s, hk_fragment f) {
    hk_cell pane = hk_noise_cells(f.local * p.scale, hk_local_normal(f));
    float is_glass = hk_edge(pane.border - p.lead_width);
    float streaks = 0.4f + 1.2f * hk_noise_perlin(f.local * p.scale * vec3(2.0f, 5.0f, 2.0f));
    float inward = 0.55f + 0.45f * smoothstep(0.0f, 0.3f, pane.border);
    // From teal through blue and red to amber, in light and deep tones.
    vec3 jewel = hk_hue(0.47f + 0.7f * pane.random.x) * (0.45f + 0.75f * pane.random.y);
    vec3 glass = s.albedo * mix(hk_splat3(1.0f), jewel, p.saturation);
    s.albedo = mix(hk_xyz(p.lead), 0.4f * glass, is_glass);
    s.emission += glass * (p.glow * streaks * inward * is_glass);
    s.alpha *= mix(1.0f, p.opacity, is_glass);
    s.normal = hk_bump(s.normal, (pane.random - 0.5f) * (0.25f * is_glass));
    s.gloss = mix(0.3f, 0.85f, is_glass);
    return s;
}
