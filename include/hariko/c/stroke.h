// Anti-aliased, textured, variable-width strokes.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_STROKE_H
#define HARIKO_C_STROKE_H

#include "hariko/c/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t hariko_join;
enum { HARIKO_JOIN_MITER = 0, HARIKO_JOIN_BEVEL = 1, HARIKO_JOIN_ROUND = 2 };

typedef uint8_t hariko_cap;
enum { HARIKO_CAP_BUTT = 0, HARIKO_CAP_SQUARE = 1, HARIKO_CAP_ROUND = 2 };

/// How U runs along a stroke. V runs across it, from 0 on its right to 1 on its left.
typedef uint8_t hariko_texture_mode;
enum { HARIKO_TEXTURE_MODE_TILE = 0, HARIKO_TEXTURE_MODE_STRETCH = 1, HARIKO_TEXTURE_MODE_PER_SEGMENT = 2 };

/// What happens where a stroke covers itself.
typedef uint8_t hariko_overlap;
enum {
  /// Blends once for an untextured stroke of one alpha below 255, and otherwise allows overlap.
  HARIKO_OVERLAP_AUTOMATIC = 0,
  /// The fastest: even knots, where a line jitters or turns back, are drawn twice.
  HARIKO_OVERLAP_ALLOW = 1,
  /// No two triangles overlap.
  HARIKO_OVERLAP_BLEND_ONCE = 2
};

/// Keys go in order of `at`, a fraction of the stroke's length.
typedef struct hariko_width_key {
  float at;
  float width;
} hariko_width_key;

typedef struct hariko_color_key {
  float at;
  hariko_color color;
} hariko_color_key;

/// Lengths are in mesh units. The arrays are copied.
typedef struct hariko_stroke_style {
  uint32_t struct_size;
  /// The full width.
  float width;
  hariko_color color;
  /// The width of the anti-aliasing ramp: one screen pixel, or 0.
  float fringe;
  hariko_join join;
  /// A mitre longer than this many widths is bevelled. From 1 to 100.
  float miter_limit;
  hariko_cap cap;
  hariko_overlap overlap;
  /// Set it when a texture is drawn along the stroke, to keep it from shearing.
  hariko_bool textured;
  hariko_texture_mode texture_mode;
  /// Repeats per unit of length in tile mode. 0 means one repeat per width.
  float texture_rate;
  float texture_offset;
  /// The lengths over which the ends narrow to a point.
  float taper_start;
  float taper_end;
  /// Factors on the width.
  const hariko_width_key* width_curve;
  size_t width_key_count;
  /// These multiply the colour.
  const hariko_color_key* color_curve;
  size_t color_key_count;
  /// Lengths of dash and gap in turn, as in SVG.
  const float* dashes;
  size_t dash_count;
  float dash_offset;
} hariko_stroke_style;

typedef struct hariko_stroke_point {
  hariko_vec2 position;
  /// A factor on the style's width.
  float width;
  /// Multiplies the style's colour.
  hariko_color color;
} hariko_stroke_point;

/// A checked style, and the working memory for drawing with it.
typedef struct hariko_brush hariko_brush;

HARIKO_API void hariko_stroke_point_defaults(hariko_stroke_point* point);
HARIKO_API void hariko_stroke_style_defaults(hariko_stroke_style* style);
HARIKO_API hariko_error hariko_brush_create(const hariko_stroke_style* style,
                                            const hariko_allocator* allocator, hariko_brush** brush,
                                            hariko_status* status);
HARIKO_API void hariko_brush_destroy(hariko_brush* brush);
HARIKO_API hariko_error hariko_brush_set_style(hariko_brush* brush, const hariko_stroke_style* style,
                                               hariko_status* status);
/// Appends one stroke to `mesh`. Repeated points are skipped, and a lone point is a dot.
HARIKO_API hariko_error hariko_brush_draw(hariko_brush* brush, const hariko_vec2* points, size_t point_count,
                                          hariko_bool closed, hariko_mesh* mesh, hariko_status* status);
/// The same, with a width and a colour at each point.
HARIKO_API hariko_error hariko_brush_draw_varying(hariko_brush* brush, const hariko_stroke_point* points,
                                                  size_t point_count, hariko_bool closed, hariko_mesh* mesh,
                                                  hariko_status* status);
/// Draws open strokes whose points lie end to end, `counts[i]` for each.
HARIKO_API hariko_error hariko_brush_draw_many(hariko_brush* brush, const hariko_vec2* points,
                                               size_t point_count, const uint32_t* counts,
                                               size_t stroke_count, hariko_mesh* mesh, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
