// Planar shadows. A light is (x, y, z, w): with w = 0 the direction towards it, else the point xyz / w.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_SHADOW_H
#define HARIKO_C_SHADOW_H

#include "hariko/c/polygon.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The parallelogram from `corner` along `u` and `v`. Its lit side is where cross(u, v) points.
typedef struct hariko_receiver {
  hariko_vec3 corner;
  hariko_vec3 u;
  hariko_vec3 v;
} hariko_receiver;

typedef struct hariko_shadow_projection {
  /// 0 for a light on or under the plane; the rest is then unset.
  hariko_bool casts;
  /// The shadow matrix, scaled so that w is positive below the light.
  hariko_mat4 to_plane;
  /// To clip space for a mask that covers the receiver.
  hariko_mat4 to_mask;
  /// The height of a point light, above which nothing casts. Very large for a direction.
  float ceiling;
} hariko_shadow_projection;

/// Triangles of any winding, which need not be closed.
typedef struct hariko_shadow_caster {
  const hariko_vec3* positions;
  size_t position_count;
  const uint32_t* indices;
  size_t index_count;
  /// To the receiver's space. Its last row is not read.
  hariko_mat4 transform;
} hariko_shadow_caster;

/// Triangles that never overlap, counter-clockwise from the receiver's lit side.
typedef struct hariko_shadow_mesh {
  const hariko_vec3* positions;
  size_t position_count;
  const uint32_t* indices;
  size_t index_count;
  hariko_vec3 normal;
} hariko_shadow_mesh;

/// The exact union of some casters' shadows, computed on the CPU.
typedef struct hariko_shadow_shape hariko_shadow_shape;

HARIKO_API void hariko_receiver_defaults(hariko_receiver* receiver);
HARIKO_API void hariko_shadow_caster_defaults(hariko_shadow_caster* caster);
/// Flattens points onto the plane ax + by + cz + d = 0.
HARIKO_API hariko_error hariko_shadow_matrix(const hariko_vec4* plane, const hariko_vec4* light,
                                             hariko_mat4* matrix, hariko_status* status);
/// Takes a point to (u, v, height): its foot on the receiver, from 0 to 1, and its distance above it.
HARIKO_API hariko_error hariko_receiver_matrix(const hariko_receiver* receiver, hariko_mat4* matrix,
                                               hariko_status* status);
HARIKO_API hariko_error hariko_project_shadow(const hariko_receiver* receiver, const hariko_vec4* light,
                                              hariko_shadow_projection* projection, hariko_status* status);
/// The part of `receiver` that holds the shadows of the hull of `points`, and `margin` more all round.
HARIKO_API hariko_error hariko_fit_receiver(const hariko_receiver* receiver, const hariko_vec4* lights,
                                            size_t light_count, const hariko_vec3* points, size_t point_count,
                                            float margin, hariko_receiver* fitted, hariko_status* status);
HARIKO_API hariko_error hariko_shadow_shape_create(const hariko_allocator* allocator,
                                                   hariko_shadow_shape** shadow, hariko_status* status);
HARIKO_API void hariko_shadow_shape_destroy(hariko_shadow_shape* shadow);
/// Replaces the shadow. A light on or under the plane gives an empty one.
HARIKO_API hariko_error hariko_shadow_shape_cast(hariko_shadow_shape* shadow, const hariko_receiver* receiver,
                                                 const hariko_vec4* light,
                                                 const hariko_shadow_caster* casters, size_t caster_count,
                                                 hariko_status* status);
/// In world units on the receiver's plane: the origin is its corner, and x is along its `u`.
HARIKO_API hariko_error hariko_shadow_shape_islands(const hariko_shadow_shape* shadow,
                                                    const hariko_island** islands, size_t* island_count,
                                                    hariko_status* status);
/// From those coordinates to the world.
HARIKO_API hariko_error hariko_shadow_shape_to_world(const hariko_shadow_shape* shadow,
                                                     const hariko_point* point, float lift,
                                                     hariko_vec3* position, hariko_status* status);
/// The shadow in the world, `lift` above the plane.
HARIKO_API hariko_error hariko_shadow_shape_mesh(hariko_shadow_shape* shadow, float lift,
                                                 hariko_shadow_mesh* mesh, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
