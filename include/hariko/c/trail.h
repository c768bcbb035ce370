// Trails that age and fade, in 2D and as camera-facing ribbons in 3D.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_TRAIL_H
#define HARIKO_C_TRAIL_H

#include "hariko/c/stroke.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hariko_ribbon_point {
  hariko_vec3 position;
  /// A factor on the style's width.
  float width;
  /// Multiplies the style's colour.
  hariko_color color;
} hariko_ribbon_point;

typedef struct hariko_ribbon_style {
  uint32_t struct_size;
  /// The full width, in world units.
  float width;
  hariko_color color;
  /// Repeats per world unit. 0 stretches the texture once over the ribbon.
  float texture_rate;
  float texture_offset;
} hariko_ribbon_style;

typedef struct hariko_ribbon_vertex {
  hariko_vec3 position;
  hariko_color color;
  hariko_vec2 uv;
} hariko_ribbon_vertex;

typedef struct hariko_ribbon_view {
  const hariko_ribbon_vertex* vertices;
  size_t vertex_count;
  const uint16_t* indices;
  size_t index_count;
} hariko_ribbon_view;

typedef struct hariko_trail_options {
  uint32_t struct_size;
  /// The most points that are kept, from 2 to 32,000.
  uint32_t capacity;
  /// How long a point lasts, in seconds.
  double lifetime;
  /// The head follows every move, and leaves a point behind once it has gone this far.
  float spacing;
  /// A point's width and colour go from 1 and white to these as it ages.
  float final_width;
  hariko_color final_color;
} hariko_trail_options;

/// Remembers where something has been.
typedef struct hariko_trail hariko_trail;
/// A 3D strip that faces the camera.
typedef struct hariko_ribbon hariko_ribbon;

HARIKO_API void hariko_trail_options_defaults(hariko_trail_options* options);
HARIKO_API hariko_error hariko_trail_create(const hariko_trail_options* options,
                                            const hariko_allocator* allocator, hariko_trail** trail,
                                            hariko_status* status);
HARIKO_API void hariko_trail_destroy(hariko_trail* trail);
/// `time` is in seconds, and never less than the last. A 2D trail leaves z at 0.
HARIKO_API hariko_error hariko_trail_move_to(hariko_trail* trail, float x, float y, float z, double time,
                                             hariko_status* status);
/// For a jump that should leave no streak.
HARIKO_API hariko_error hariko_trail_clear(hariko_trail* trail, hariko_status* status);
/// From the head back to where the trail has just expired.
HARIKO_API hariko_error hariko_trail_points(hariko_trail* trail, double now,
                                            const hariko_ribbon_point** points, size_t* point_count,
                                            hariko_status* status);
HARIKO_API hariko_error hariko_trail_flat_points(hariko_trail* trail, double now,
                                                 const hariko_stroke_point** points, size_t* point_count,
                                                 hariko_status* status);
/// Appends the flat points to `mesh` as one stroke.
HARIKO_API hariko_error hariko_trail_draw(hariko_trail* trail, double now, hariko_brush* brush,
                                          hariko_mesh* mesh, hariko_status* status);

HARIKO_API void hariko_ribbon_point_defaults(hariko_ribbon_point* point);
HARIKO_API void hariko_ribbon_style_defaults(hariko_ribbon_style* style);
/// Only the format's winding and V direction are used.
HARIKO_API hariko_error hariko_ribbon_create(const hariko_mesh_format* format,
                                             const hariko_allocator* allocator, hariko_ribbon** ribbon,
                                             hariko_status* status);
HARIKO_API void hariko_ribbon_destroy(hariko_ribbon* ribbon);
/// `eye` is the camera's position with w = 1, or the direction towards an orthographic one with w = 0.
HARIKO_API hariko_error hariko_ribbon_build(hariko_ribbon* ribbon, const hariko_ribbon_point* points,
                                            size_t point_count, const hariko_ribbon_style* style,
                                            const hariko_vec4* eye, hariko_ribbon_view* view,
                                            hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
