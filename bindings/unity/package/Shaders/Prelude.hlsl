// hariko's shading library on Unity. It follows the pipeline's own includes.
#include "Packages/com.hariko.unity/Shaders/Library/prelude/hlsl.hlsl"

// Unity pairs a sampler with the texture whose name follows "sampler".
#undef HK_DECLARE_TEXTURE
#undef HK_TEXTURE
#define HK_DECLARE_TEXTURE(name) Texture2D name; SamplerState sampler##name;
#define HK_TEXTURE(name) hk_bind(name, sampler##name)
