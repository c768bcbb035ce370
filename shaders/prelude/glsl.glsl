// The shading subset on GLSL 3.30 and GLSL ES 3.00. docs/shaders.md lists the rules of the subset.
#ifndef HK_PRELUDE
#define HK_PRELUDE

#define HK_FN
#define hk_texture sampler2D
#define HK_DECLARE_TEXTURE(name) uniform sampler2D name;
#define HK_TEXTURE(name) name
#define hk_sample(map, uv) texture(map, uv)
#define hk_sample_lod(map, uv, lod) textureLod(map, uv, lod)
#define hk_sample_grad(map, uv, dx, dy) textureGrad(map, uv, dx, dy)
#define hk_atan2(y, x) atan(y, x)
#define hk_mul(matrix, column) ((matrix) * (column))

// The wrapper defines HK_FRAGMENT in the fragment stage, the only one that has derivatives.
#ifdef HK_FRAGMENT
#define HK_VARYING in
#define hk_ddx(x) dFdx(x)
#define hk_ddy(x) dFdy(x)
#define hk_fwidth(x) fwidth(x)
#else
#define HK_VARYING out
#define hk_ddx(x) ((x) * 0.0f)
#define hk_ddy(x) ((x) * 0.0f)
#define hk_fwidth(x) ((x) * 0.0f)
#endif

#endif
