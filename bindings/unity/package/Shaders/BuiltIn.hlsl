// What the entry points need of the built-in pipeline. Universal.hlsl has the same for URP.
#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"
#include "Packages/com.hariko.unity/Shaders/Prelude.hlsl"

float4x4 hk_unity_to_world() { return unity_ObjectToWorld; }
float4x4 hk_unity_from_world() { return unity_WorldToObject; }
float3 hk_unity_to_sun() { return _WorldSpaceLightPos0.xyz; }
float3 hk_unity_sunlight() { return _LightColor0.rgb; }
float3 hk_unity_ambient(float3 normal) { return ShadeSH9(half4(normal, 1.0)); }

void hk_unity_cross_fade(float4 pixel) {
#ifdef LOD_FADE_CROSSFADE
    UnityApplyDitherCrossFade(pixel.xy);
#endif
}

float4 hk_unity_shadow_clip(float3 position, float3 normal) {
    float facing = dot(normal, normalize(UnityWorldSpaceLightDir(position)));
    position -= normal * (unity_LightShadowBias.z * sqrt(saturate(1.0 - facing * facing)));
    return UnityApplyLinearShadowBias(mul(UNITY_MATRIX_VP, float4(position, 1.0)));
}
