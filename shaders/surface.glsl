// What the stages of a material hand to one another. Space is the world's, and colour is linear.
#ifndef HK_SURFACE_GLSL
#define HK_SURFACE_GLSL

#include "color.glsl"

struct hk_vertex {
    vec3 position;
    vec3 normal;
    vec3 smooth_normal; // Shared by all vertices at one position, so that displacing opens no cracks.
    vec3 local;         // Fixed to the object, in world units: patterns move with it.
    vec2 uv;
    float point_size;    // In pixels.
    float outline_width; // In pixels.
};

struct hk_fragment {
    vec3 position;
    vec3 local;
    vec3 face_normal; // Of the triangle, towards the eye.
    vec3 to_eye;
    vec2 uv;
    vec2 sprite; // Within a point, from -1 to 1.
    vec4 color;  // The vertex colour, straight alpha.
    float front; // 1 on the front face, 0 on the back.
    float height; // Above the table.
    float time;   // In seconds.
};

struct hk_surface {
    vec3 albedo;
    float alpha;
    vec3 normal;
    vec3 emission;
    float gloss; // 0 is matt and 1 is wet.
    float keep;  // The fragment is discarded, and casts no shadow, below 0.
    vec3 outline;
};

HK_FN hk_surface hk_blank_surface(vec3 normal) {
    hk_surface s;
    s.albedo = hk_splat3(1.0f);
    s.alpha = 1.0f;
    s.normal = normal;
    s.emission = hk_splat3(0.0f);
    s.gloss = 0.0f;
    s.keep = 1.0f;
    s.outline = hk_splat3(0.0f);
    return s;
}

// Multiplies the surface by a straight-alpha colour.
HK_FN hk_surface hk_tint(hk_surface s, vec4 color) {
    s.albedo = s.albedo * hk_xyz(color);
    s.alpha *= color.w;
    return s;
}

// 0 facing the eye, 1 at the silhouette.
HK_FN float hk_grazing(hk_surface s, hk_fragment f) {
    return 1.0f - hk_saturate(dot(s.normal, f.to_eye));
}

// The triangle's normal in the space of `local`, facing either way.
HK_FN vec3 hk_local_normal(hk_fragment f) {
    return hk_unit(cross(hk_unit(hk_ddx(f.local)), hk_unit(hk_ddy(f.local))));
}

// Tilts a normal as if the surface were raised by a field with this gradient.
HK_FN vec3 hk_bump(vec3 normal, vec3 gradient) {
    return hk_unit(normal - (gradient - normal * dot(gradient, normal)));
}

// Moves a clip-space position `width` pixels along its clip-space normal.
HK_FN vec4 hk_outline_push(vec4 position, vec4 normal, float width, vec2 viewport) {
    vec2 outward = (hk_xy(normal) * position.w - hk_xy(position) * normal.w) * viewport;
    vec2 shift = hk_xy(vec4(hk_unit(vec3(outward, 0.0f)), 0.0f)) * (2.0f * width) / viewport;
    return position + vec4(shift * position.w, 0.0f, 0.0f);
}

#endif
