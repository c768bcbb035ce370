// Turns four vectors of numbers from 0 to 1 into the shading functions' arguments, and their results
// back into vectors. The parity test compiles this both as C++ and as GLSL.

#include "lighting.glsl"
#include "noise.glsl"
#include "shadow.glsl"

struct probe_input {
    vec4 a;
    vec4 b;
    vec4 c;
    vec4 d;
};

HK_FN vec3 probe_point(vec4 v) {
    return hk_xyz(v) * 4.0f - 2.0f;
}

HK_FN hk_vertex probe_vertex(probe_input i) {
    hk_vertex v;
    v.position = probe_point(i.a);
    v.normal = hk_unit(probe_point(i.b));
    v.smooth_normal = hk_unit(probe_point(i.c));
    v.local = probe_point(i.d);
    v.uv = vec2(i.a.w, i.b.w);
    v.point_size = 1.0f;
    v.outline_width = 0.0f;
    return v;
}

HK_FN hk_fragment probe_fragment(probe_input i) {
    hk_vertex v = probe_vertex(i);
    hk_fragment f;
    f.position = v.position;
    f.local = v.local;
    f.face_normal = v.smooth_normal;
    f.to_eye = hk_unit(v.normal + v.smooth_normal);
    f.uv = v.uv;
    f.sprite = hk_xy(i.c) * 2.0f - 1.0f;
    f.color = i.d;
    f.front = step(0.5f, i.c.w);
    f.height = v.position.y;
    f.time = 3.0f * i.d.w;
    return f;
}

HK_FN hk_surface probe_surface(probe_input i) {
    hk_surface s = hk_tint(hk_blank_surface(probe_vertex(i).normal), i.c);
    s.gloss = i.a.w;
    s.emission = 0.1f * hk_xyz(i.d);
    return s;
}

HK_FN hk_light probe_light(probe_input i) {
    vec3 near_normal = probe_point(i.b) + 0.3f * probe_point(i.d);
    return hk_light_at(0.1f * probe_point(i.a), vec4(near_normal, step(0.5f, i.a.x)), hk_xyz(i.d), 2.0f);
}

HK_FN vec4 probe_vertex_part(hk_vertex v, int part) {
    return part == 0 ? vec4(v.position, v.point_size) : vec4(v.normal, v.outline_width);
}

HK_FN vec4 probe_surface_part(hk_surface s, int part) {
    if (part < 2) {
        return part == 0 ? vec4(s.albedo, s.alpha) : vec4(s.normal, s.gloss);
    }
    return part == 2 ? vec4(s.emission, s.keep) : vec4(s.outline, 0.0f);
}

#define PROBE_LIBRARY_PARTS 11

HK_FN vec4 probe_library_part(probe_input i, int part, hk_texture map) {
    vec3 p = 8.0f * probe_point(i.a);
    vec2 uv = hk_xy(i.b);
    hk_surface s = probe_surface(i);
    hk_fragment f = probe_fragment(i);
    hk_cell cell = hk_noise_cells(p, s.normal);
    if (part == 0) return hk_linear_color(i.a * i.a);
    if (part == 1) return hk_premultiply(i.a) + hk_unpremultiply(0.5f * i.b + 0.25f);
    if (part == 2) return vec4(hk_hue(p.x), hk_edge(p.y) + hk_splat2(i.a.w).y);
    if (part == 3) return vec4(hk_noise_block(p), hk_noise_value(p), hk_noise_perlin(p), hk_noise_fbm(p, 5));
    if (part == 4) return vec4(hk_noise_slope(p), hk_equalize(i.a.w));
    if (part == 5) return vec4(cell.random, cell.border);
    if (part == 6) return vec4(hk_ambient(s, f, hk_xyz(i.a), hk_xyz(i.d)), hk_highlight(s, f, probe_light(i)));
    if (part == 7) return hk_outline_push(i.a + 0.5f, vec4(s.normal, i.b.w), 8.0f, vec2(64.0f, 48.0f));
    if (part == 8) return hk_shadow_texel(hk_shadow_darkness(f.height, i.b.x, 1.5f, 0.1f), f.height, 1.2f);
    if (part == 9) return vec4(hk_shadow_apply(hk_xyz(i.a), hk_shadow_hard(map, uv), i.c), 0.0f);
    return vec4(hk_bump(s.normal, hk_xyz(i.d)), hk_shadow_soft(map, uv, vec2(0.01f, 0.02f), 9.0f));
}
