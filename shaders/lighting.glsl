// Lights, and the terms that the lighting models share.
#ifndef HK_LIGHTING_GLSL
#define HK_LIGHTING_GLSL

#include "surface.glsl"

struct hk_light {
    vec3 direction; // Unit, towards the light.
    vec3 color;     // After attenuation.
};

// `light` is a position (w = 1) or a direction towards the light (w = 0). A point light falls to
// half its strength at `range`; a range of 0 means that it does not fall.
HK_FN hk_light hk_light_at(vec3 position, vec4 light, vec3 color, float range) {
    vec3 offset = hk_xyz(light) - position * light.w;
    float falloff = range > 0.0f ? light.w * dot(offset, offset) / (range * range) : 0.0f;
    hk_light arriving;
    arriving.direction = hk_unit(offset);
    arriving.color = color / (1.0f + falloff);
    return arriving;
}

// The Blinn-Phong lobe, from 0 to 1. It narrows as gloss rises.
HK_FN float hk_highlight(hk_surface s, hk_fragment f, hk_light light) {
    float facing = max(dot(s.normal, hk_unit(light.direction + f.to_eye)), 1e-4f);
    float lit = hk_saturate(4.0f * dot(s.normal, light.direction));
    return lit * pow(facing, 8.0f + 120.0f * s.gloss * s.gloss);
}

// Light from a sky above and a ground below, scattered and, on a glossy surface, mirrored.
HK_FN vec3 hk_ambient(hk_surface s, hk_fragment f, vec3 sky, vec3 ground) {
    vec3 scattered = mix(ground, sky, 0.5f + 0.5f * s.normal.y);
    vec3 mirrored = mix(ground, 2.0f * sky, smoothstep(-0.1f, 0.3f, reflect(-f.to_eye, s.normal).y));
    float grazing = hk_grazing(s, f);
    float fresnel = 0.04f + 0.96f * grazing * grazing * grazing * grazing;
    return s.albedo * scattered + mirrored * (fresnel * s.gloss);
}

#endif
