// @effect texture: A colour and a picture.
// @texture map color repeat: The picture.

#include "surface.glsl"

struct hk_texture_params {
    vec4 color;   // #ffffff: Multiplies the picture.
    vec2 tiling;  // 1 1 [-1000, 1000]: Repeats of the picture per unit of UV.
    vec2 offset;  // 0 0 [-1000, 1000]: Added to the UV after tiling.
    vec2 shear;   // 0 0 [-1000, 1000]: Adds V to U, and U to V. With tiling, it turns the picture.
};

HK_FN hk_surface hk_texture_surface(hk_texture_params p, hk_surface s, hk_fragment f,
                                    hk_texture map) {
    vec2 uv = f.uv * p.tiling + vec2(f.uv.y, f.uv.x) * p.shear + p.offset;
    return hk_tint(s, p.color * hk_sample_color(map, uv));
}
