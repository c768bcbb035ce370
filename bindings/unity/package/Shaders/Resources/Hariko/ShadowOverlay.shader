// Lays PlanarShadow's mask on the table, whatever the table's own material is.
Shader "Hidden/Hariko/Shadow Overlay" {
  Properties {
    _MainTex ("Mask", 2D) = "black" {}
    _Color ("Colour", Color) = (0, 0, 0, 0.65)
    hk_filter ("A texel's size, and the widest radius in texels", Vector) = (0, 0, 0, 0)
  }
  SubShader {
    Tags { "Queue" = "Transparent-400" "RenderType" = "Transparent" }
    Pass {
      Cull Off ZWrite Off Offset -1, -1 Blend One OneMinusSrcAlpha
HLSLPROGRAM
#pragma target 3.5
#pragma vertex vertex_main
#pragma fragment fragment_main
#include "UnityCG.cginc"
#include "Packages/com.hariko.unity/Shaders/Prelude.hlsl"
#include "Packages/com.hariko.unity/Shaders/Library/shadow.hlsl"

HK_DECLARE_TEXTURE(_MainTex)
float4 _Color;
float4 hk_filter;

struct overlay_input {
    float3 position : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct overlay_vertex {
    float4 projected : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

overlay_vertex vertex_main(overlay_input input) {
    overlay_vertex output = (overlay_vertex)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    output.projected = UnityObjectToClipPos(input.position);
    output.uv = input.uv;
    return output;
}

float4 fragment_main(overlay_vertex input) : SV_Target {
    float darkness = hk_shadow_hard(HK_TEXTURE(_MainTex), input.uv);
    if (hk_filter.z > 0.0) {
        darkness = hk_shadow_soft(HK_TEXTURE(_MainTex), input.uv, hk_filter.xy, hk_filter.z);
    }
    return float4(_Color.rgb, 1.0) * (darkness * _Color.a);
}
ENDHLSL
    }
  }
}
