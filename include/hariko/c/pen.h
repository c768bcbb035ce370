// Strokes that are meshed while they are being drawn.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_PEN_H
#define HARIKO_C_PEN_H

#include "hariko/c/stroke.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hariko_pen_sample {
  hariko_vec2 position;
  /// From 0 to 1.
  float pressure;
  /// In seconds. Only width from speed uses it.
  double time;
} hariko_pen_sample;

typedef uint8_t hariko_width_source;
enum { HARIKO_WIDTH_SOURCE_CONSTANT = 0, HARIKO_WIDTH_SOURCE_PRESSURE = 1, HARIKO_WIDTH_SOURCE_SPEED = 2 };

typedef struct hariko_pen_options {
  uint32_t struct_size;
  /// From 0, which keeps every sample as it is, to 1.
  float smoothing;
  hariko_width_source width_source;
  /// The fraction of the style's width that is left at no pressure, or at endless speed.
  float min_width;
  /// The speed, in units a second, at which the stroke is halfway to its thinnest.
  float thinning_speed;
  /// Curves and a stretched texture span this length until the stroke ends.
  float expected_length;
} hariko_pen_options;

/// The elements from `begin` up to, but not including, `end`.
typedef struct hariko_range {
  size_t begin;
  size_t end;
} hariko_range;

/// The part of one page to upload again.
typedef struct hariko_mesh_change {
  uint32_t page;
  hariko_range vertices;
  hariko_range indices;
} hariko_mesh_change;

typedef struct hariko_pen_view {
  /// All of the stroke. The last page may have shrunk or gone.
  const hariko_page* pages;
  size_t page_count;
  /// What was written since the last view, at most one entry a page.
  const hariko_mesh_change* changes;
  size_t change_count;
} hariko_pen_view;

/// A stroke that is meshed while it is being drawn: begin, add, add, ..., end.
typedef struct hariko_pen hariko_pen;

HARIKO_API void hariko_pen_sample_defaults(hariko_pen_sample* sample);
HARIKO_API void hariko_pen_options_defaults(hariko_pen_options* options);
HARIKO_API hariko_error hariko_pen_create(const hariko_stroke_style* style, const hariko_pen_options* options,
                                          const hariko_mesh_format* format, const hariko_allocator* allocator,
                                          hariko_pen** pen, hariko_status* status);
HARIKO_API void hariko_pen_destroy(hariko_pen* pen);
/// Empties the mesh, and keeps its memory.
HARIKO_API hariko_error hariko_pen_begin(hariko_pen* pen, hariko_status* status);
/// `predicted` is drawn after the last sample, and replaced by the next call. On failure the earlier
/// samples stay, and the status has the index of the one at fault.
HARIKO_API hariko_error hariko_pen_add(hariko_pen* pen, const hariko_pen_sample* samples, size_t sample_count,
                                       const hariko_pen_sample* predicted, size_t predicted_count,
                                       hariko_status* status);
HARIKO_API hariko_error hariko_pen_end(hariko_pen* pen, hariko_status* status);
HARIKO_API hariko_error hariko_pen_take_view(hariko_pen* pen, hariko_pen_view* view, hariko_status* status);
/// Copies the stroke to a batch of finished ones.
HARIKO_API hariko_error hariko_pen_append_to(const hariko_pen* pen, hariko_mesh* mesh, hariko_status* status);
/// The points that this pen would make of a recorded stroke. Its own stroke is untouched.
HARIKO_API hariko_error hariko_pen_points(hariko_pen* pen, const hariko_pen_sample* samples,
                                          size_t sample_count, const hariko_stroke_point** points,
                                          size_t* point_count, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
