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

struct flat_input {
    float3 position : POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct flat_vertex {
    float4 projected : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

flat_vertex vertex_main(flat_input input) {
    flat_vertex output = (flat_vertex)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
#ifndef UNITY_COLORSPACE_GAMMA
    input.color = hk_linear_color(input.color);
#endif
    output.projected = UnityObjectToClipPos(input.position);
    output.color = input.color * _Color;
    output.uv = input.uv;
    return output;
}

float4 fragment_main(flat_vertex input) : SV_Target {
    return hk_premultiply(input.color * hk_sample_color(HK_TEXTURE(_MainTex), input.uv));
}
ENDHLSL
    }
  }
}
