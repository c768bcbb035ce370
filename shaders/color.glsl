// Conversions between sRGB and linear light, and between straight and premultiplied alpha.
#ifndef HK_COLOR_GLSL
#define HK_COLOR_GLSL

#include "vector.glsl"

HK_FN float hk_decode_srgb(float x) {
    return x <= 0.04045f ? x / 12.92f : pow((x + 0.055f) / 1.055f, 2.4f);
}

// Alpha is linear already, and is kept.
HK_FN vec4 hk_linear_color(vec4 srgb) {
    return vec4(hk_decode_srgb(srgb.x), hk_decode_srgb(srgb.y), hk_decode_srgb(srgb.z), srgb.w);
}

HK_FN vec4 hk_premultiply(vec4 color) {
    return vec4(hk_xyz(color) * color.w, color.w);
}

HK_FN vec4 hk_unpremultiply(vec4 color) {
    return vec4(hk_xyz(color) / max(color.w, 1e-4f), color.w);
}

// A straight-alpha sample. Premultiplied textures filter without dark fringes; a wrapper whose
// textures are stored that way defines HK_PREMULTIPLIED_TEXTURES.
HK_FN vec4 hk_sample_color(hk_texture map, vec2 uv) {
#ifdef HK_PREMULTIPLIED_TEXTURES
    return hk_unpremultiply(hk_sample(map, uv));
#else
    return hk_sample(map, uv);
#endif
}

// A fully saturated colour; `hue` goes once round the wheel per unit.
HK_FN vec3 hk_hue(float hue) {
    vec3 ramps = abs(fract(vec3(hue, hue + 0.6666667f, hue + 0.3333333f)) * 6.0f - 3.0f) - 1.0f;
    vec3 wheel = clamp(ramps, 0.0f, 1.0f);
    return wheel * wheel;
}

#endif
