// @effect toon: Light stepped through a ramp, with anti-aliased steps.
// @state lighting
// @texture ramp color clamp: Light, from facing away (left) to facing it (right). Replaces the steps.

#include "lighting.glsl"

struct hk_toon_params {
    vec4 tint;       // #ffffff: Multiplies the lit colour.
    vec4 dark;       // #4a4566: The ramp's darkest step.
    vec4 bright;     // #bcbcbc: The ramp's brightest step. The ramp is doubled, so this is full light.
    float steps;     // 3 [2, 16]: The number of steps.
    float softness;  // 0 [0, 1]: Blends the steps into one another.
    float highlight; // 0 [0, 1]: The size of a hard highlight.
    float has_ramp;
};

// `t`, from 0 to 1, rounded to one of `steps` levels from 0 to 1. Each rise is a pixel wide or more.
HK_FN float hk_toon_steps(float t, float steps, float softness) {
    float scaled = t * steps;
    float width = clamp(max(hk_fwidth(scaled), softness), 1e-4f, 1.0f);
    float rise = floor(scaled + 0.5f);
    float level = rise - 1.0f + hk_saturate((scaled - rise) / width + 0.5f);
    return hk_saturate(level / (steps - 1.0f));
}

HK_FN vec3 hk_toon_light(hk_toon_params p, hk_surface s, hk_fragment f, hk_light light,
                         hk_texture ramp) {
    float t = 0.5f * dot(s.normal, light.direction) + 0.5f;
    vec3 level = hk_xyz(mix(p.dark, p.bright, hk_toon_steps(t, floor(p.steps), p.softness)));
    if (p.has_ramp > 0.5f) {
        level = hk_xyz(hk_sample(ramp, vec2(t, 0.5f)));
    }
    float size = max(p.highlight, 0.4f * s.gloss);
    float facing = dot(s.normal, hk_unit(light.direction + f.to_eye));
    float spot = hk_edge(facing - 1.0f + 0.1f * size * size) * step(1e-3f, size) * step(0.5f, t);
    return (s.albedo * level * 2.0f + 0.6f * spot) * light.color * hk_xyz(p.tint);
}
