// Planar shadows: what a caster writes into the mask, and how the receiver reads it back.
#ifndef HK_SHADOW_GLSL
#define HK_SHADOW_GLSL

#include "vector.glsl"

#define HK_SHADOW_TAPS 16

// How dark a caster at `height` makes the table, from 0 to 1. Nothing casts from below the plane,
// give or take `tolerance`, nor from above `ceiling`, the height of a point light.
HK_FN float hk_shadow_darkness(float height, float fade, float ceiling, float tolerance) {
    float between = step(-tolerance, height) * step(height, ceiling);
    return between * hk_saturate(1.0f - height * fade);
}

// A mask texel: darkness, nearness to the table, and coverage. Combine texels with MAX, so that the
// lowest caster wins whatever the order. `reach` is the height at which a soft edge stops widening.
HK_FN vec4 hk_shadow_texel(float darkness, float height, float reach) {
    float covered = darkness > 0.0f ? 1.0f : 0.0f;
    return vec4(darkness, covered * hk_saturate(1.0f - height / reach), covered, 0.0f);
}

// The mask clamps at its edge, which is empty unless it is also the edge of the table.
HK_FN float hk_shadow_hard(hk_texture mask, vec2 uv) {
    return hk_sample_lod(mask, uv, 0.0f).x;
}

// The mean height of the casters within `texels` of a point, as a share of the reach. With no
// caster that near, it is `otherwise`.
HK_FN float hk_caster_height(hk_texture mask, vec2 uv, float texels, float otherwise) {
    vec4 around = hk_sample_lod(mask, uv, log2(max(texels, 1.0f)));
    float trust = 0.02f;
    return hk_saturate((around.z - around.y + trust * otherwise) / (around.z + trust));
}

// Darkness with an edge that widens with the caster's height, up to a radius of `widest` texels.
// The mask needs mipmaps, and `texel` is the size of one texel in UV.
HK_FN float hk_shadow_soft(hk_texture mask, vec2 uv, vec2 texel, float widest) {
    float rough = hk_caster_height(mask, uv, 2.0f * widest, 0.0f);
    float radius = widest * hk_caster_height(mask, uv, 2.0f * widest * rough, rough);
    float lod = log2(max(0.45f * radius, 1.0f));
    float sum = 0.0f;
    for (int i = 0; i < HK_SHADOW_TAPS; ++i) {
        // A golden-angle spiral covers the disc evenly.
        float angle = 2.39996323f * float(i);
        float reach = max(radius, 0.7f) * sqrt((float(i) + 0.5f) / float(HK_SHADOW_TAPS));
        sum += hk_sample_lod(mask, uv + vec2(cos(angle), sin(angle)) * reach * texel, lod).x;
    }
    // Coarse levels have no empty edge, so the shadow is ended here. The slack is for multisampling,
    // which shades pixels whose centres lie past the table.
    float within = step(max(abs(uv.x - 0.5f), abs(uv.y - 0.5f)), 0.52f);
    return within * sum / float(HK_SHADOW_TAPS);
}

// Lays a shadow on a colour. The alpha of `shade` is the shadow's strength.
HK_FN vec3 hk_shadow_apply(vec3 color, float darkness, vec4 shade) {
    return mix(color, hk_xyz(shade), darkness * shade.w);
}

#endif
