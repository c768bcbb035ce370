// OpenGL's entry points for instanced impostors under a composed material. Switches:
//   HK_NEAREST_VIEW   one flat view, in place of a blend of three
//   HK_SOFT_EDGES     dithers by coverage, in place of a test at one half

#include "impostor.glsl"
#include "surface.glsl"

// What the material's effects start from.
hk_surface hk_baked_surface;
#define HK_FIRST_SURFACE(normal) hk_baked_surface

#include "entry/pass.glsl"

uniform hk_impostor hk_plan;

HK_VARYING vec3 v_card;
flat HK_VARYING vec4 v_eye;         // In the model's space; w is the fade.
flat HK_VARYING vec4 v_weights;     // w is the frame.
flat HK_VARYING vec4 v_rights[3];   // w is the view's column.
flat HK_VARYING vec4 v_to_eyes[3];  // w is the view's row.
flat HK_VARYING vec4 v_to_world[3]; // Rows.

#ifdef HK_FRAGMENT

uniform sampler2D hk_albedo;
uniform sampler2D hk_normal_depth;
uniform sampler2D hk_emission;
uniform float hk_emission_scale;
out vec4 result;

hk_view view_at(int i) {
    return hk_view(vec2(v_rights[i].w, v_to_eyes[i].w), v_rights[i].xyz, v_to_eyes[i].xyz, v_weights[i]);
}

void main() {
    // A supersampled pixel is small, and takes a finer level.
    float lod = hk_impostor_lod(hk_plan, sqrt(length(cross(dFdx(v_card), dFdy(v_card)))));
    vec3 to_eye = hk_unit(v_eye.xyz - v_card * hk_eye.w);
#ifdef HK_NEAREST_VIEW
    hk_impostor_surface s = hk_impostor_single(hk_plan, hk_albedo, hk_normal_depth, view_at(0), v_card, to_eye,
                                               v_weights.w, lod);
#else
    hk_view_triple views = hk_view_triple(view_at(0), view_at(1), view_at(2));
    hk_impostor_surface s = hk_impostor_blend(hk_plan, hk_albedo, hk_normal_depth, views, v_card, to_eye,
                                              v_weights.w, lod);
#endif
#ifdef HK_SOFT_EDGES
    float cutoff = mix(0.01, 0.99, hk_dither(gl_FragCoord.yx));
#else
    float cutoff = 0.5;
#endif

    mat4 rows = mat4(v_to_world[0], v_to_world[1], v_to_world[2], vec4(0.0, 0.0, 0.0, 1.0));
    vec4 world = vec4(s.position, 1.0) * rows;
    vec3 normal = hk_unit(inverse(mat3(rows)) * s.normal);
    hk_baked_surface = hk_blank_surface(normal);
    hk_baked_surface.albedo = s.albedo;
    if (hk_emission_scale > 0.0) {
        hk_baked_surface.emission = hk_impostor_read(hk_emission, s) * hk_emission_scale;
    }
    vec4 clip = hk_to_clip * world;
    vec3 receiver = (hk_to_receiver * world).xyz;
    result = hk_run_fragment(hk_varyings(clip, world.xyz, normal, s.position, receiver, vec4(1.0), vec2(0.0), 1.0),
                             true, vec2(0.0));
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
#ifdef HK_FLAT_COLOR
    result = HK_FLAT_COLOR;
    #else
    if (s.alpha < cutoff || !hk_impostor_takes_pixel(v_eye.w, gl_FragCoord.xy)) {
        discard;
    }
#endif
}

#else

uniform mat4 hk_from_world;
uniform vec3 hk_camera; // Shadow passes fade by this too, and not by the light.
uniform vec2 hk_switch; // Distance and band.
uniform vec3 hk_clip;   // Frames, seconds a frame, and whether it loops.

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 position_and_phase;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 scale;

vec3 turned(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 in_model(vec4 world) {
    vec3 offset = (hk_from_world * world).xyz - position_and_phase.xyz * world.w;
    return turned(vec4(-rotation.xyz, rotation.w), offset) / scale;
}

void put_view(int i, hk_view view) {
    v_rights[i] = vec4(view.right, view.cell.x);
    v_to_eyes[i] = vec4(view.to_eye, view.cell.y);
    v_weights[i] = view.weight;
}

void main() {
    vec3 eye = in_model(hk_eye);
    vec3 from_center = eye - hk_plan.center * hk_eye.w;
    vec3 to_eye = hk_unit(from_center);
    hk_view_triple views = hk_views_around(hk_plan.grid, to_eye);
#ifdef HK_NEAREST_VIEW
    views.a = hk_nearest_view(hk_plan.grid, to_eye);
#endif
    put_view(0, views.a);
    put_view(1, views.b);
    put_view(2, views.c);
    v_weights.w = hk_impostor_frame(hk_clip.x, hk_clip.y, hk_clip.z > 0.0, hk_time, position_and_phase.w);
    v_eye = vec4(eye, hk_impostor_fade(distance(in_model(vec4(hk_camera, 1.0)), hk_plan.center), hk_switch.x, hk_switch.y));

    mat4 to_world = hk_to_world * mat4(vec4(turned(rotation, vec3(scale.x, 0.0, 0.0)), 0.0),
                                       vec4(turned(rotation, vec3(0.0, scale.y, 0.0)), 0.0),
                                       vec4(turned(rotation, vec3(0.0, 0.0, scale.z)), 0.0),
                                       vec4(position_and_phase.xyz, 1.0));
    mat4 rows = transpose(to_world);
    for (int i = 0; i < 3; ++i) {
        v_to_world[i] = rows[i];
    }
    // An instance that is all mesh collapses to a point.
    v_card = hk_impostor_corner(hk_plan, v_eye.w > 0.0 ? corner : vec2(0.0), to_eye, length(from_center) * hk_eye.w);
    gl_Position = hk_to_clip * to_world * vec4(v_card, 1.0);
    // The fragments give the depth, so the card itself must not be cut by the near or far plane.
    gl_Position.z = 0.0;
}

#endif
