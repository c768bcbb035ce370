// Strokes, trails, destructibles and shadow meshes: a texture times the vertex colour. It uses nothing
// of a pipeline, so it serves the built-in one and URP alike.
Shader "Hariko/Flat" {
  Properties {
    [NoScaleOffset] _MainTex ("Texture", 2D) = "white" {}
    _Color ("Tint", Color) = (1, 1, 1, 1)
  }
  SubShader {
    Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" "DisableBatching" = "True" }
    Pass {
      Cull Off ZWrite Off Blend One OneMinusSrcAlpha
HLSLPROGRAM
#pragma target 3.5
#pragma vertex vertex_main
#pragma fragment fragment_main
#include "UnityCG.cginc"
#include "Packages/com.hariko.unity/Shaders/Prelude.hlsl"
#include "Packages/com.hariko.unity/Shaders/Library/color.hlsl"

HK_DECLARE_TEXTURE(_MainTex)
float4 _Color;

struct flat_vertex {
    float4 projected : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
};

flat_vertex vertex_main(float3 position : POSITION, float4 color : COLOR, float2 uv : TEXCOORD0) {
#ifndef UNITY_COLORSPACE_GAMMA
    color = hk_linear_color(color);
#endif
    flat_vertex output = {UnityObjectToClipPos(position), color * _Color, uv};
    return output;
}

float4 fragment_main(flat_vertex input) : SV_Target {
    return hk_premultiply(input.color * hk_sample_color(HK_TEXTURE(_MainTex), input.uv));
}
ENDHLSL
    }
  }
}
