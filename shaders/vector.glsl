// Stand-ins for swizzles and one-argument constructors, which not every target has.
#ifndef HK_VECTOR_GLSL
#define HK_VECTOR_GLSL

#define HK_PI 3.14159265f
#define HK_TAU 6.28318531f

HK_FN vec2 hk_splat2(float x) {
    return vec2(x, x);
}

HK_FN vec3 hk_splat3(float x) {
    return vec3(x, x, x);
}

HK_FN vec4 hk_splat4(float x) {
    return vec4(x, x, x, x);
}

HK_FN vec2 hk_xy(vec4 v) {
    return vec2(v.x, v.y);
}

HK_FN vec3 hk_xyz(vec4 v) {
    return vec3(v.x, v.y, v.z);
}

HK_FN float hk_saturate(float x) {
    return clamp(x, 0.0f, 1.0f);
}

// The zero vector stays zero, where normalize() would give NaN.
HK_FN vec3 hk_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30f));
}

// 0 where `x` is negative and 1 where it is positive, blended over one pixel.
HK_FN float hk_edge(float x) {
    return hk_saturate(x / max(hk_fwidth(x), 1e-5f) + 0.5f);
}

#endif
