// OpenGL's entry points for a composed material. HK_FRAGMENT selects the stage.

#include "entry/pass.glsl"
#include "impostor_fade.glsl"

HK_VARYING vec3 v_position;
HK_VARYING vec3 v_normal;
HK_VARYING vec3 v_local;
HK_VARYING vec3 v_receiver;
HK_VARYING vec4 v_color;
HK_VARYING vec2 v_uv;

#ifdef HK_FRAGMENT

uniform float hk_faded; // With HK_FADES, the share of pixels that an impostor takes.
out vec4 result;

void main() {
    hk_varyings i = hk_varyings(vec4(0.0), v_position, v_normal, v_local, v_receiver, v_color, v_uv, 1.0);
#ifdef HK_POINTS
    result = hk_run_fragment(i, true, gl_PointCoord * 2.0 - 1.0);
#else
    result = hk_run_fragment(i, gl_FrontFacing, vec2(0.0));
#endif
#ifdef HK_FLAT_COLOR
    result = HK_FLAT_COLOR;
#endif
#ifdef HK_FADES
    if (hk_impostor_takes_pixel(hk_faded, gl_FragCoord.xy)) {
        discard;
    }
#endif
}

#else

// Passes with different programs test against one another's depth.
invariant gl_Position;

void hk_put_vertex(hk_attributes a) {
    hk_varyings o = hk_run_vertex(a);
    gl_Position = o.clip;
#ifdef HK_POINTS
    gl_PointSize = o.point_size;
#endif
    v_position = o.position;
    v_normal = o.normal;
    v_local = o.local;
    v_receiver = o.receiver;
    v_color = o.color;
    v_uv = o.uv;
}

#ifndef HK_OWN_VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec3 smooth_normal;

void main() {
    hk_put_vertex(hk_attributes(position, normal, smooth_normal, color, uv));
}
#endif

#endif
