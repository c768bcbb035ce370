// One pass of a composed material, for GLSL and HLSL alike. It follows the generated functions
// hk_material_vertex, hk_material_surface and hk_material_light. Switches:
//   HK_LIGHTS         the number of lights, 1 by default
//   HK_SHADOWS        the number of shadow masks that a receiver reads, 0 by default, at most 4
//   HK_SOFT_SHADOWS   the masks have mipmaps, and edges widen with height
//   HK_FLAT_TABLE     all of the receiver lies on its plane
//   HK_PASS_HULL      the outline; draw it with front faces culled
//   HK_PASS_CASTER    a shadow mask texel; draw it with MAX blending
//   HK_DIRECT         with that, the light left, in alpha; draw it on the table with MIN blending
//   HK_UNIFORM_CASTER with that, the caster is opaque, unfaded and in range; it needs no blending
//   HK_PASS_SIDES     the parts of the table that are off its plane
//   HK_OWN_VERTEX     the engine declares the object's three transforms, and writes the vertex stage's main

#include "lighting.glsl"
#include "shadow.glsl"

#ifndef HK_LIGHTS
#define HK_LIGHTS 1
#endif
#ifndef HK_FIRST_SURFACE
#define HK_FIRST_SURFACE(normal) hk_blank_surface(normal)
#endif
#ifndef HK_SHADOWS
#define HK_SHADOWS 0
#endif

#ifndef HK_OWN_VERTEX
uniform mat4 hk_to_world;
uniform mat4 hk_normal_to_world;
uniform vec3 hk_object_scale;
#endif
uniform mat4 hk_to_clip;
uniform vec4 hk_eye; // A position (w = 1), or a direction towards the eye (w = 0).
uniform vec2 hk_viewport;
uniform float hk_pixel_size; // Samples per pixel of the finished picture, along one side.
uniform float hk_time;

uniform vec3 hk_sky;
uniform vec3 hk_ground;
uniform vec4 hk_light_position[4];
uniform vec4 hk_light_color[4]; // w is the range.

uniform mat4 hk_to_receiver; // To the mask's U and V, and height.
uniform float hk_receiver_tolerance;
uniform vec4 hk_caster; // Fade, ceiling, reach and strength.
uniform vec4 hk_shadow_color;
uniform vec3 hk_shadow_filter; // A texel's size in U and V, and the widest radius in texels.

struct hk_attributes {
    vec3 position;
    vec3 normal;
    vec3 smooth_normal;
    vec4 color;
    vec2 uv;
};

struct hk_varyings {
    vec4 clip;
    vec3 position;
    vec3 normal;
    vec3 local;
    vec3 receiver;
    vec4 color;
    vec2 uv;
    float point_size;
};

hk_varyings hk_run_vertex(hk_attributes a) {
    hk_vertex v;
    v.position = hk_xyz(hk_mul(hk_to_world, vec4(a.position, 1.0f)));
    v.normal = hk_unit(hk_xyz(hk_mul(hk_normal_to_world, vec4(a.normal, 0.0f))));
    v.smooth_normal = hk_unit(hk_xyz(hk_mul(hk_normal_to_world, vec4(a.smooth_normal, 0.0f))));
    v.local = a.position * hk_object_scale;
    v.uv = a.uv;
    v.point_size = 1.0f;
    v.outline_width = 0.0f;
    v = hk_material_vertex(v, hk_time);

    hk_varyings o;
    o.clip = hk_mul(hk_to_clip, vec4(v.position, 1.0f));
#ifdef HK_PASS_HULL
    vec4 outward = hk_mul(hk_to_clip, vec4(v.smooth_normal, 0.0f));
    o.clip = hk_outline_push(o.clip, outward, v.outline_width * hk_pixel_size, hk_viewport);
#endif
    o.position = v.position;
    o.normal = v.normal;
    o.local = v.local;
    o.receiver = hk_xyz(hk_mul(hk_to_receiver, vec4(v.position, 1.0f)));
    o.color = a.color;
    o.uv = v.uv;
    o.point_size = v.point_size * hk_pixel_size;
    return o;
}

#ifdef HK_FRAGMENT

#if HK_SHADOWS > 0
HK_DECLARE_TEXTURE(hk_shadow_mask0)
HK_DECLARE_TEXTURE(hk_shadow_mask1)
HK_DECLARE_TEXTURE(hk_shadow_mask2)
HK_DECLARE_TEXTURE(hk_shadow_mask3)

vec3 hk_receive(vec3 color, hk_texture mask, vec3 receiver) {
#ifdef HK_SOFT_SHADOWS
    float darkness = hk_shadow_soft(mask, receiver.xy, hk_shadow_filter.xy, hk_shadow_filter.z);
#else
    float darkness = hk_shadow_hard(mask, receiver.xy);
#endif
#ifndef HK_FLAT_TABLE
    darkness *= step(abs(receiver.z), hk_receiver_tolerance);
#endif
    return hk_shadow_apply(color, darkness, hk_shadow_color);
}
#endif

vec3 hk_shade(hk_surface s, hk_fragment f, vec3 receiver) {
#ifdef HK_UNLIT
    vec3 color = s.albedo;
#else
    vec3 color = hk_ambient(s, f, hk_sky, hk_ground);
    for (int i = 0; i < HK_LIGHTS; ++i) {
        vec4 lamp = hk_light_color[i];
        color += hk_material_light(s, f, hk_light_at(f.position, hk_light_position[i], lamp.xyz, lamp.w));
    }
#endif
#if HK_SHADOWS > 0
    color = hk_receive(color, HK_TEXTURE(hk_shadow_mask0), receiver);
#endif
#if HK_SHADOWS > 1
    color = hk_receive(color, HK_TEXTURE(hk_shadow_mask1), receiver);
#endif
#if HK_SHADOWS > 2
    color = hk_receive(color, HK_TEXTURE(hk_shadow_mask2), receiver);
#endif
#if HK_SHADOWS > 3
    color = hk_receive(color, HK_TEXTURE(hk_shadow_mask3), receiver);
#endif
    return min(color + s.emission, 1.0f);
}

vec4 hk_cast(float height, float alpha) {
    float darkness = hk_caster.w;
#ifndef HK_UNIFORM_CASTER
    darkness *= alpha * hk_shadow_darkness(height, hk_caster.x, hk_caster.y, hk_receiver_tolerance);
#endif
#if defined(HK_DIRECT)
    return hk_splat4(1.0f - darkness);
#elif defined(HK_UNIFORM_CASTER)
    return hk_splat4(darkness);
#else
    return hk_shadow_texel(darkness, height, hk_caster.z);
#endif
}

// Linear colour with premultiplied alpha.
vec4 hk_run_fragment(hk_varyings i, bool is_front, vec2 sprite) {
    hk_fragment f;
    f.position = i.position;
    f.local = i.local;
    f.to_eye = hk_unit(hk_eye.xyz - i.position * hk_eye.w);
    f.face_normal = hk_unit(cross(hk_ddx(i.position), hk_ddy(i.position)));
    f.face_normal *= dot(f.face_normal, f.to_eye) < 0.0f ? -1.0f : 1.0f;
    f.uv = i.uv;
    f.sprite = sprite;
    f.color = i.color;
    f.front = is_front ? 1.0f : 0.0f;
    f.height = i.receiver.z;
    f.time = hk_time;

    hk_surface s = hk_material_surface(HK_FIRST_SURFACE(hk_unit(is_front ? i.normal : -i.normal)), f);
#ifndef HK_BLEND
    s.alpha = 1.0f;
#endif
#ifdef HK_DISCARDS
    if (s.keep < 0.0f) {
        discard;
    }
#endif

#if defined(HK_PASS_CASTER)
    return hk_cast(f.height, s.alpha);
#elif defined(HK_PASS_SIDES)
    if (abs(f.height) <= hk_receiver_tolerance) {
        discard;
    }
    return hk_splat4(0.0f);
#elif defined(HK_PASS_HULL)
    return hk_premultiply(vec4(s.outline, s.alpha));
#else
    return hk_premultiply(vec4(hk_shade(s, f, i.receiver), hk_saturate(s.alpha)));
#endif
}

#endif
