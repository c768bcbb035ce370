// @effect texture: A colour and a picture.
// @texture map color repeat: The picture.

#include "surface.glsl"

struct hk_texture_params {
    vec4 color;   // #ffffff: Multiplies the picture.
    vec2 tiling;  // 1 1 [-1000, 1000]: Repeats of the picture per unit of UV.
    vec2 offset;  // 0 0 [-1000, 1000]: Added to the UV after tiling.
};

HK_FN hk_surface hk_texture_surface(hk_texture_params p, hk_surface s, hk_fragment f,
                                    hk_texture map) {
    return hk_tint(s, p.color * hk_sample_color(map, f.uv * p.tiling + p.offset));
}
