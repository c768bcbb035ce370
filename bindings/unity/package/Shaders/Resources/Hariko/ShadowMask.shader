// Flattens PlanarShadow's casters into its mask.
Shader "Hidden/Hariko/Shadow Mask" {
  SubShader {
    Pass {
      Cull Off ZWrite Off ZTest Always BlendOp Max Blend One One
HLSLPROGRAM
#pragma target 3.5
#pragma vertex vertex_main
#pragma fragment fragment_main
#include "UnityCG.cginc"
#include "Packages/com.hariko.unity/Shaders/Prelude.hlsl"
#include "Packages/com.hariko.unity/Shaders/Library/color.hlsl"
#include "Packages/com.hariko.unity/Shaders/Library/shadow.hlsl"

float4x4 hk_to_mask;
float4 hk_table_plane;
float4 hk_caster; // Fade, ceiling, reach and tolerance.
HK_DECLARE_TEXTURE(hk_caster_alpha)

struct mask_vertex {
    float4 projected : SV_POSITION;
    float3 uv_height : TEXCOORD0;
};

mask_vertex vertex_main(float3 position : POSITION, float2 uv : TEXCOORD0) {
    float4 world = mul(unity_ObjectToWorld, float4(position, 1.0));
    mask_vertex output = {mul(hk_to_mask, world), float3(uv, dot(hk_table_plane, world))};
    output.projected.z = 0.5 * output.projected.w;
#if UNITY_UV_STARTS_AT_TOP
    output.projected.y = -output.projected.y;
#endif
    return output;
}

float4 fragment_main(mask_vertex input) : SV_Target {
    float height = input.uv_height.z;
    float alpha = hk_sample_color(HK_TEXTURE(hk_caster_alpha), input.uv_height.xy).a;
    return hk_shadow_texel(alpha * hk_shadow_darkness(height, hk_caster.x, hk_caster.y, hk_caster.w), height, hk_caster.z);
}
ENDHLSL
    }
  }
}
