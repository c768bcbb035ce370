// Entry points for a mesh under a composed material.
#include "Packages/com.hariko.unity/Shaders/Pass.hlsl"

struct hk_mesh_input {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float4 smooth_normal : TEXCOORD3;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct hk_mesh_output {
    float4 projected : SV_POSITION;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float3 local : TEXCOORD2;
    float3 uv_height : TEXCOORD3;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

hk_mesh_output vertex_main(hk_mesh_input input) {
    hk_mesh_output output = (hk_mesh_output)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    hk_unity_begin();
    // Only a mesh that was given smooth normals has 2 in w. Unity pads any other channel with 0 or 1.
    float3 smooth_normal = input.smooth_normal.w == 2.0 ? input.smooth_normal.xyz : input.normal;
    hk_attributes a = {input.position, input.normal, smooth_normal, input.color, input.uv};
    hk_varyings v = hk_run_vertex(a);
    output.projected = hk_unity_clip(v);
    output.position = v.position;
    output.normal = v.normal;
    output.local = v.local;
    output.uv_height = float3(v.uv, v.receiver.z);
    output.color = v.color;
    return output;
}

float4 fragment_main(hk_mesh_output input, bool is_front : SV_IsFrontFace) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    hk_unity_begin();
    float3 receiver = float3(0.0, 0.0, input.uv_height.z);
    hk_varyings v = {input.projected, input.position, input.normal, input.local, receiver, input.color, input.uv_height.xy, 1.0};
    float4 color = hk_unity_output(v, is_front);
    hk_unity_cross_fade(input.projected);
    return color;
}
