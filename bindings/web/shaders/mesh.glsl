// three.js's vertex stage for a composed material: its morphs, skins and instances, then hariko's effects.

#define HK_OWN_VERTEX
mat4 hk_to_world;
mat4 hk_normal_to_world;
vec3 hk_object_scale;

#if defined(HK_FRAGMENT) && defined(FLIP_SIDED)
// three.js draws back faces by reversing the winding.
#define gl_FrontFacing (!gl_FrontFacing)
#endif

// A geometry with no normals is shaded flat, as three.js's own materials shade it.
#define HK_FIRST_SURFACE(given) hk_blank_surface(i.normal == vec3(0.0) ? f.face_normal : given)

#include "entry/material.glsl"

#ifndef HK_FRAGMENT

#include <batching_pars_vertex>
#include <color_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>

in vec3 smoothNormal;

void main() {
    #include <color_vertex>
    #include <batching_vertex>
    #include <beginnormal_vertex>
    bool has_normal = normal != vec3(0.0);
    objectNormal = has_normal ? objectNormal : vec3(0.0, 0.0, 1.0);
    #include <morphinstance_vertex>
    #include <morphnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>

    hk_to_world = modelMatrix;
#ifdef USE_INSTANCING
    hk_to_world *= instanceMatrix;
#endif
#ifdef USE_BATCHING
    hk_to_world *= batchingMatrix;
#endif
    mat3 axes = mat3(hk_to_world);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    hk_normal_to_world = mat4(determinant(axes) < 0.0 ? -cofactors : cofactors);
    hk_object_scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));

    vec3 shared_normal = objectNormal;
    if (smoothNormal != vec3(0.0)) {
        shared_normal = smoothNormal;
#ifdef USE_SKINNING
        shared_normal = mat3(skinMatrix) * shared_normal;
#endif
    }
#if defined(USE_COLOR) || defined(USE_INSTANCING_COLOR) || defined(USE_BATCHING_COLOR)
    vec4 tint = vColor;
#else
    vec4 tint = vec4(1.0);
#endif
    hk_put_vertex(hk_attributes(transformed, objectNormal, shared_normal, tint, uv));
#ifndef HK_POINTS
    v_normal = has_normal ? v_normal : vec3(0.0);
#endif
}

#endif
