// hariko's material pass, fed from Unity's own variables.

// The pass declares uniforms for an engine to set. Here they are variables that hk_unity_begin fills.
#define HK_FRAGMENT
#define uniform static
#include "Packages/com.hariko.unity/Shaders/Library/entry/pass.hlsl"
#undef uniform

// The plane of the last PlanarShadow to be updated, for table_fade. All zero without one.
float4 hk_table_plane;

void hk_unity_begin() {
    hk_to_world = hk_unity_to_world();
    hk_normal_to_world = transpose(hk_unity_from_world());
    float4x4 axes = transpose(hk_to_world);
    hk_object_scale = float3(length(axes[0].xyz), length(axes[1].xyz), length(axes[2].xyz));
    hk_to_clip = UNITY_MATRIX_VP;

    // From the matrices, so that in a shadow pass the light is the eye.
    float4x4 view = UNITY_MATRIX_V;
    float4x4 projection = UNITY_MATRIX_P;
    float3 position = -(view[0].xyz * view[0].w + view[1].xyz * view[1].w + view[2].xyz * view[2].w);
    hk_eye = projection[3].w == 0.0 ? float4(position, 1.0) : float4(view[2].xyz, 0.0);
    hk_viewport = _ScreenParams.xy;
    hk_pixel_size = 1.0;
    hk_time = _Time.y;

    hk_sky = hk_unity_ambient(float3(0.0, 1.0, 0.0));
    hk_ground = hk_unity_ambient(float3(0.0, -1.0, 0.0));
    hk_light_position[0] = float4(hk_unity_to_sun(), 0.0);
    hk_light_color[0] = float4(hk_unity_sunlight(), 0.0);

    float4 none = float4(0.0, 0.0, 0.0, 0.0);
    bool has_table = dot(hk_table_plane, hk_table_plane) > 0.0;
    hk_to_receiver = float4x4(none, none, has_table ? hk_table_plane : float4(0.0, 1.0, 0.0, 0.0), none);
}

float4 hk_unity_clip(hk_varyings v) {
#ifdef HK_PASS_SHADOW
    return hk_unity_shadow_clip(v.position, v.normal);
#else
    return v.clip;
#endif
}

// Every pass shades, as that is what discards. The compiler drops the rest where colour is not written.
float4 hk_unity_output(hk_varyings v, bool is_front) {
    float4 color = hk_run_fragment(v, is_front, float2(0.0, 0.0));
#if defined(HK_PASS_NORMALS)
    return float4(hk_unit(v.normal), 0.0);
#elif defined(HK_PASS_DEPTH) || defined(HK_PASS_SHADOW)
    return float4(0.0, 0.0, 0.0, 0.0);
#else
    return color;
#endif
}
