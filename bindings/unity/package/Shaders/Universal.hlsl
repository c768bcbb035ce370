// What the entry points need of URP. BuiltIn.hlsl has the same for the built-in pipeline.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#ifdef LOD_FADE_CROSSFADE
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
#endif
#include "Packages/com.hariko.unity/Shaders/Prelude.hlsl"

// URP sets these two for a shadow pass.
float3 _LightDirection;
float3 _LightPosition;

float4x4 hk_unity_to_world() { return GetObjectToWorldMatrix(); }
float4x4 hk_unity_from_world() { return GetWorldToObjectMatrix(); }
float3 hk_unity_to_sun() { return _MainLightPosition.xyz; }
float3 hk_unity_sunlight() { return _MainLightColor.rgb; }
float3 hk_unity_ambient(float3 normal) { return SampleSH(normal); }

void hk_unity_cross_fade(float4 pixel) {
#ifdef LOD_FADE_CROSSFADE
    LODFadeCrossFade(pixel);
#endif
}

float4 hk_unity_shadow_clip(float3 position, float3 normal) {
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 to_light = normalize(_LightPosition - position);
#else
    float3 to_light = _LightDirection;
#endif
    float4 projected = TransformWorldToHClip(ApplyShadowBias(position, normal, to_light));
    // What lies before the near plane still casts. That plane's depth is 1 where depth is reversed.
    float nearest = UNITY_NEAR_CLIP_VALUE * projected.w;
    bool too_near = UNITY_NEAR_CLIP_VALUE > 0.0 ? projected.z > nearest : projected.z < nearest;
    return float4(projected.xy, too_near ? nearest : projected.z, projected.w);
}
