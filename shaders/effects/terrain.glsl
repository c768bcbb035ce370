// @effect terrain: Four textures blended by a mask or, without one, by height and slope.
// @texture low color repeat: The picture of low ground.
// @texture middle color repeat: The picture of middle ground.
// @texture high color repeat: The picture of high ground.
// @texture steep color repeat: The picture of cliffs.
// @texture mask data clamp: Red, green and blue weigh low, middle and high; the rest is steep.

#include "noise.glsl"
#include "surface.glsl"

struct hk_terrain_params {
    vec4 low_color;    // #e3cd8f: Multiplies the low picture.
    vec4 middle_color; // #5f9e45: Multiplies the middle picture.
    vec4 high_color;   // #f2f5fa: Multiplies the high picture.
    vec4 steep_color;  // #80736b: Multiplies the steep picture.
    vec2 levels;       // 0.15 0.75 [-100000, 100000]: The heights (y) where middle and high begin.
    float slope;       // 45 [0, 90]: The angle in degrees where cliffs begin.
    float blend;       // 0.1 [0.001, 1]: The width of the transitions.
    float tiling;      // 8 [0.001, 1000]: Repeats of the pictures per unit of UV.
    float has_mask;
};

// The weights of low, middle, high and steep ground. They sum to 1.
HK_FN vec4 hk_terrain_weights(hk_terrain_params p, float height, float upness, float ragged) {
    float level = (height - p.levels.x) / max(p.levels.y - p.levels.x, 1e-6f) + ragged;
    float above_low = smoothstep(-p.blend, p.blend, 2.0f * level);
    float high = smoothstep(-p.blend, p.blend, 2.0f * (level - 1.0f));
    float limit = cos(p.slope * HK_PI / 180.0f);
    float gentle = smoothstep(-p.blend, p.blend, 2.0f * (upness - limit + ragged));
    return vec4(vec3(1.0f - above_low, above_low - high, high) * gentle, 1.0f - gentle);
}

HK_FN hk_surface hk_terrain_surface(hk_terrain_params p, hk_surface s, hk_fragment f,
                                    hk_texture low, hk_texture middle, hk_texture high,
                                    hk_texture steep, hk_texture mask) {
    vec2 uv = f.uv * p.tiling;
    float grain = hk_noise_fbm(vec3(uv * 1.5f, 0.5f), 4) - 0.5f;
    vec4 weights = hk_terrain_weights(p, f.position.y, s.normal.y, 3.0f * p.blend * grain);
    if (p.has_mask > 0.5f) {
        vec3 painted = hk_xyz(hk_sample(mask, f.uv));
        float total = painted.x + painted.y + painted.z;
        weights = vec4(painted / max(total, 1.0f), max(1.0f - total, 0.0f));
    }
    vec4 ground = weights.x * p.low_color * hk_sample_color(low, uv);
    ground += weights.y * p.middle_color * hk_sample_color(middle, uv);
    ground += weights.z * p.high_color * hk_sample_color(high, uv);
    ground += weights.w * p.steep_color * hk_sample_color(steep, uv);
    s.albedo = s.albedo * hk_xyz(ground);
    return s;
}
