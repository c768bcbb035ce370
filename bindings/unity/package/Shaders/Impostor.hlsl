// Entry points for an impostor under a composed material. A baked model's space is the object's with x
// mirrored.
#include "Packages/com.hariko.unity/Shaders/Library/impostor.hlsl"

static hk_surface hk_baked_surface;
#define HK_FIRST_SURFACE(normal) hk_baked_surface
#include "Packages/com.hariko.unity/Shaders/Pass.hlsl"

HK_DECLARE_TEXTURE(hk_albedo)
HK_DECLARE_TEXTURE(hk_normal_depth)
HK_DECLARE_TEXTURE(hk_emission)

struct hk_card_input {
    float2 corner : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct hk_card_output {
    float4 projected : SV_POSITION;
    float3 card : TEXCOORD0;
    nointerpolation float4 eye : TEXCOORD1;
    nointerpolation float4 weights : TEXCOORD2; // w is the frame.
    nointerpolation float4 right_a : TEXCOORD3; // w is the view's column.
    nointerpolation float4 right_b : TEXCOORD4;
    nointerpolation float4 right_c : TEXCOORD5;
    nointerpolation float4 to_eye_a : TEXCOORD6; // w is the view's row.
    nointerpolation float4 to_eye_b : TEXCOORD7;
    nointerpolation float4 to_eye_c : TEXCOORD8;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

float3 hk_mirrored(float3 v) {
    return float3(-v.x, v.y, v.z);
}

hk_impostor hk_plan() {
    hk_impostor plan = {{(int)hk_grid.x, hk_grid.yz}, hk_sphere.xyz, hk_sphere.w, hk_grid.w, hk_sheet.z, hk_sheet.xy};
    return plan;
}

hk_view hk_unpack_view(float4 right, float4 to_eye, float weight) {
    hk_view view = {float2(right.w, to_eye.w), right.xyz, to_eye.xyz, weight};
    return view;
}

hk_card_output vertex_main(hk_card_input input) {
    hk_card_output output = (hk_card_output)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    hk_unity_begin();
    hk_impostor plan = hk_plan();
    output.eye = float4(hk_mirrored(mul(hk_unity_from_world(), hk_eye).xyz), hk_eye.w);
    float3 from_center = output.eye.xyz - plan.center * hk_eye.w;
    float3 to_eye = hk_unit(from_center);

    hk_view_triple views = hk_views_around(plan.grid, to_eye);
    output.right_a = float4(views.a.right, views.a.cell.x);
    output.right_b = float4(views.b.right, views.b.cell.x);
    output.right_c = float4(views.c.right, views.c.cell.x);
    output.to_eye_a = float4(views.a.to_eye, views.a.cell.y);
    output.to_eye_b = float4(views.b.to_eye, views.b.cell.y);
    output.to_eye_c = float4(views.c.to_eye, views.c.cell.y);
    float frame = hk_impostor_frame(hk_clip.x, hk_clip.y, hk_clip.z > 0.0, hk_time, 0.0);
    output.weights = float4(views.a.weight, views.b.weight, views.c.weight, frame);

    output.card = hk_impostor_corner(plan, input.corner, to_eye, length(from_center) * hk_eye.w);
    output.projected = mul(hk_to_clip, mul(hk_to_world, float4(hk_mirrored(output.card), 1.0)));
    // The fragments give the depth, so the card itself must not be cut by the near or far plane.
    output.projected.z = 0.5 * output.projected.w;
    return output;
}

float4 fragment_main(hk_card_output input, out float depth : SV_Depth) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    hk_unity_begin();
    hk_impostor plan = hk_plan();
    hk_view_triple views;
    views.a = hk_unpack_view(input.right_a, input.to_eye_a, input.weights.x);
    views.b = hk_unpack_view(input.right_b, input.to_eye_b, input.weights.y);
    views.c = hk_unpack_view(input.right_c, input.to_eye_c, input.weights.z);
    float lod = hk_impostor_lod(plan, sqrt(length(cross(ddx(input.card), ddy(input.card)))));
    float3 to_eye = hk_unit(input.eye.xyz - input.card * input.eye.w);
    hk_impostor_surface s = hk_impostor_blend(plan, HK_TEXTURE(hk_albedo), HK_TEXTURE(hk_normal_depth), views,
                                              input.card, to_eye, input.weights.w, lod);

    hk_varyings v = (hk_varyings)0;
    v.local = hk_mirrored(s.position);
    float4 world = mul(hk_to_world, float4(v.local, 1.0));
    v.clip = mul(hk_to_clip, world);
    v.position = world.xyz;
    v.normal = hk_unit(mul(hk_normal_to_world, float4(hk_mirrored(s.normal), 0.0)).xyz);
    v.receiver = mul(hk_to_receiver, world).xyz;
    v.color = float4(1.0, 1.0, 1.0, 1.0);
    hk_baked_surface = hk_blank_surface(v.normal);
    hk_baked_surface.albedo = s.albedo;
    if (hk_sheet.w > 0.0) {
        hk_baked_surface.emission = hk_impostor_read(HK_TEXTURE(hk_emission), s) * hk_sheet.w;
    }

    float4 projected = hk_unity_clip(v);
    depth = projected.z / projected.w;
    // OpenGL's clip depth starts at -1.
    depth = UNITY_NEAR_CLIP_VALUE < 0.0 ? 0.5 * depth + 0.5 : depth;
    float4 color = hk_unity_output(v, true);
    clip(s.alpha - 0.5);
    // Unity's own dither, so that the card fills just the pixels that any fading mesh leaves.
    hk_unity_cross_fade(input.projected);
    return color;
}
