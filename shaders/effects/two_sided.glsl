// @effect two_sided: One texture on the front and another on the back.
// @state both_faces
// @texture front color repeat: The picture on front faces.
// @texture back color repeat: The picture on back faces.

#include "surface.glsl"

struct hk_two_sided_params {
    vec4 front_color;  // #ffffff: Multiplies the front picture.
    vec4 back_color;   // #ffffff: Multiplies the back picture.
    float mirror_back; // 1 [0, 1]: 1 mirrors U on the back, so that its picture reads correctly.
};

HK_FN hk_surface hk_two_sided_surface(hk_two_sided_params p, hk_surface s, hk_fragment f,
                                      hk_texture front, hk_texture back) {
    vec2 back_uv = vec2(mix(f.uv.x, 1.0f - f.uv.x, step(0.5f, p.mirror_back)), f.uv.y);
    vec4 behind = p.back_color * hk_sample_color(back, back_uv);
    return hk_tint(s, mix(behind, p.front_color * hk_sample_color(front, f.uv), f.front));
}
