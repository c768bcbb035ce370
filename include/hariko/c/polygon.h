// Shapes, and exact operations on them.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_POLYGON_H
#define HARIKO_C_POLYGON_H

#include "hariko/c/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A closed path. Its last point joins its first.
typedef struct hariko_ring {
  const hariko_point* points;
  size_t point_count;
} hariko_ring;

typedef uint8_t hariko_fill_rule;
enum { HARIKO_FILL_RULE_EVEN_ODD = 0, HARIKO_FILL_RULE_NON_ZERO = 1 };

typedef uint8_t hariko_shape_kind;
enum {
  /// `rings`, under `fill`.
  HARIKO_SHAPE_KIND_RINGS = 0,
  /// `points` as one ring, under `fill`.
  HARIKO_SHAPE_KIND_RING = 1,
  /// With opposite corners `a` and `b`.
  HARIKO_SHAPE_KIND_BOX = 2,
  /// Within `radius` of the segment from `a` to `b`: a circle, if they are equal.
  HARIKO_SHAPE_KIND_CAPSULE = 3,
  /// Within `radius` of the open path through `points`.
  HARIKO_SHAPE_KIND_PATH = 4
};

/// Rings may have either orientation, repeat points, and cross themselves and each other.
typedef struct hariko_shape {
  uint32_t struct_size;
  hariko_shape_kind kind;
  hariko_fill_rule fill;
  const hariko_ring* rings;
  size_t ring_count;
  const hariko_point* points;
  size_t point_count;
  hariko_point a;
  hariko_point b;
  double radius;
  /// Sides to a full turn of a round part, from 3 to 65,536.
  int32_t sides;
  /// Applied last. It may mirror, shear and scale unevenly.
  hariko_affine transform;
} hariko_shape;

/// One connected piece of a region.
typedef struct hariko_island {
  double area;
  /// The outer ring, counter-clockwise, then the holes, clockwise.
  const hariko_ring* rings;
  size_t ring_count;
} hariko_island;

typedef uint8_t hariko_boolean;
enum {
  HARIKO_BOOLEAN_UNITE = 0,
  HARIKO_BOOLEAN_INTERSECT = 1,
  HARIKO_BOOLEAN_SUBTRACT = 2,
  HARIKO_BOOLEAN_EXCLUSIVE_OR = 3
};

typedef struct hariko_offset_options {
  uint32_t struct_size;
  /// Outside corners are round, unless this is above 1: they are then mitred this many distances.
  double miter_limit;
  int32_t sides;
} hariko_offset_options;

/// How an image's alpha becomes a shape.
typedef struct hariko_alpha_outline {
  uint32_t struct_size;
  /// Pixels with at least this alpha, from 1 to 255, are solid.
  uint8_t threshold;
  /// How far, in pixels, the outline may stray in order to have fewer corners.
  double tolerance;
} hariko_alpha_outline;

typedef struct hariko_triangles {
  /// Vertices are relative to this.
  hariko_point origin;
  const hariko_vec2* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
} hariko_triangles;

/// An exact region of the plane. Each operation replaces it, and may read it first.
typedef struct hariko_polygon hariko_polygon;

HARIKO_API void hariko_shape_defaults(hariko_shape* shape);
/// These three fill the whole struct, as `hariko_shape_defaults` does.
HARIKO_API void hariko_shape_circle(hariko_shape* shape, double x, double y, double radius);
HARIKO_API void hariko_shape_rectangle(hariko_shape* shape, double left, double bottom, double right,
                                       double top);
HARIKO_API void hariko_shape_ring(hariko_shape* shape, const hariko_point* points, size_t point_count);

HARIKO_API void hariko_offset_options_defaults(hariko_offset_options* options);
HARIKO_API void hariko_alpha_outline_defaults(hariko_alpha_outline* options);
HARIKO_API hariko_error hariko_polygon_create(const hariko_allocator* allocator, hariko_polygon** polygon,
                                              hariko_status* status);
HARIKO_API void hariko_polygon_destroy(hariko_polygon* polygon);
HARIKO_API hariko_error hariko_polygon_assign(hariko_polygon* polygon, const hariko_shape* shape,
                                              hariko_status* status);
/// The solid part of an image, in pixels from its bottom left corner.
HARIKO_API hariko_error hariko_polygon_assign_image(hariko_polygon* polygon, const hariko_image* image,
                                                    const hariko_alpha_outline* options,
                                                    hariko_status* status);
HARIKO_API hariko_error hariko_polygon_combine(hariko_polygon* polygon, hariko_boolean operation,
                                               const hariko_shape* first, const hariko_shape* second,
                                               hariko_status* status);
/// Grows the region by `distance`, or shrinks it when that is negative.
HARIKO_API hariko_error hariko_polygon_offset(hariko_polygon* polygon, double distance,
                                              const hariko_offset_options* options, hariko_status* status);
/// Drops corners, moving no edge by more than `tolerance`. Every island and hole stays.
HARIKO_API hariko_error hariko_polygon_simplify(hariko_polygon* polygon, double tolerance,
                                                hariko_status* status);
HARIKO_API hariko_error hariko_polygon_area(const hariko_polygon* polygon, double* area,
                                            hariko_status* status);
HARIKO_API hariko_error hariko_polygon_islands(const hariko_polygon* polygon, const hariko_island** islands,
                                               size_t* island_count, hariko_status* status);
/// All the islands' rings, for use as an operand.
HARIKO_API hariko_error hariko_polygon_get_shape(const hariko_polygon* polygon, hariko_shape* shape,
                                                 hariko_status* status);
HARIKO_API hariko_error hariko_polygon_triangulate(hariko_polygon* polygon, hariko_triangles* triangles,
                                                   hariko_status* status);
/// Strictly convex rings of at most `max_vertices` (3 or more) that tile the region exactly.
HARIKO_API hariko_error hariko_polygon_convex_parts(hariko_polygon* polygon, int32_t max_vertices,
                                                    const hariko_ring** parts, size_t* part_count,
                                                    hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
