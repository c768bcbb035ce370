// Direct3D's entry points for a composed material: vertex_main and fragment_main.

#define HK_FRAGMENT
#include "entry/pass.glsl"

struct hk_vertex_input {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float3 smooth_normal : TEXCOORD1;
};

struct hk_vertex_output {
    float4 clip : SV_Position;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 local : TEXCOORD2;
    float3 receiver : TEXCOORD3;
    float2 uv : TEXCOORD4;
    float4 color : COLOR;
};

hk_vertex_output vertex_main(hk_vertex_input input) {
    hk_attributes a = {input.position, input.normal, input.smooth_normal, input.color, input.uv};
    hk_varyings v = hk_run_vertex(a);
    hk_vertex_output o = {v.clip, v.position, v.normal, v.local, v.receiver, v.uv, v.color};
    return o;
}

float4 fragment_main(hk_vertex_output i, bool is_front : SV_IsFrontFace) : SV_Target {
    hk_varyings v = {i.clip, i.position, i.normal, i.local, i.receiver, i.color, i.uv, 1.0f};
    return hk_run_fragment(v, is_front, float2(0.0f, 0.0f));
}
