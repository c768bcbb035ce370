// The shading subset on HLSL, shader model 4 and later.
#ifndef HK_PRELUDE
#define HK_PRELUDE

#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mat4 float4x4
#define mix lerp
#define fract frac
#define inversesqrt rsqrt

struct hk_texture {
    Texture2D image;
    SamplerState state;
};

hk_texture hk_bind(Texture2D image, SamplerState state) {
    hk_texture map;
    map.image = image;
    map.state = state;
    return map;
}

#define HK_FN
#define HK_DECLARE_TEXTURE(name) Texture2D name; SamplerState sampler_##name;
#define HK_TEXTURE(name) hk_bind(name, sampler_##name)
#define hk_sample(map, uv) map.image.Sample(map.state, uv)
#define hk_sample_lod(map, uv, lod) map.image.SampleLevel(map.state, uv, lod)
#define hk_sample_grad(map, uv, dx, dy) map.image.SampleGrad(map.state, uv, dx, dy)
#define hk_atan2(y, x) atan2(y, x)
#define hk_mul(transform, column) mul(transform, column)
#define hk_ddx(x) ddx(x)
#define hk_ddy(x) ddy(x)
#define hk_fwidth(x) fwidth(x)

#endif
