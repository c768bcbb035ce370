// The names that the package's shaders take from Unity's includes, declared just enough to compile.
#ifndef UNITY_STAND_IN
#define UNITY_STAND_IN

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_UV_STARTS_AT_TOP 1
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

float4x4 UNITY_MATRIX_V, UNITY_MATRIX_P, UNITY_MATRIX_VP;
float4 _ScreenParams, _Time;

#ifdef STAND_IN_FOR_URP
float4 _MainLightPosition, _MainLightColor;
float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_V; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_V; }
float3 SampleSH(float3 normal) { return normal; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 to_light) { return position; }
float4 TransformWorldToHClip(float3 position) { return float4(position, 1.0); }
void LODFadeCrossFade(float4 pixel) { clip(pixel.x); }
#else
void UnityApplyDitherCrossFade(float2 pixel) { clip(pixel.x); }
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 _WorldSpaceLightPos0, _LightColor0, unity_LightShadowBias;
float3 ShadeSH9(float4 normal) { return normal.xyz; }
float3 UnityWorldSpaceLightDir(float3 position) { return position; }
float4 UnityApplyLinearShadowBias(float4 projected) { return projected; }
float4 UnityObjectToClipPos(float3 position) { return float4(position, 1.0); }
#endif

#endif
