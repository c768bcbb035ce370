// Tight meshes for sprites, which shade few transparent pixels.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_SPRITE_H
#define HARIKO_C_SPRITE_H

#include "hariko/c/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hariko_trace_options {
  uint32_t struct_size;
  /// A hard total, from 4 to 60,000.
  int32_t max_vertices;
  /// Pixels to keep around the visible ones.
  int32_t padding;
  /// The part of the image to trace. All zero means the whole image.
  hariko_pixel_rect cell;
} hariko_trace_options;

/// Areas are in pixels.
typedef struct hariko_trace_report {
  size_t vertices;
  size_t triangles;
  /// What a quad over the cell would shade, and how much of that has an alpha above 0.
  size_t quad_pixels;
  size_t visible_pixels;
  double shaded_pixels;
  double opaque_pixels;
} hariko_trace_report;

HARIKO_API void hariko_trace_options_defaults(hariko_trace_options* options);
/// Appends to `mesh` what covers every pixel whose alpha is above 0, in pixels from the bottom left. If
/// `core` is not null, the opaque part goes there instead. `report` may be null.
HARIKO_API hariko_error hariko_trace_sprite(const hariko_image* image, const hariko_trace_options* options,
                                            hariko_mesh* mesh, hariko_mesh* core,
                                            const hariko_allocator* allocator, hariko_trace_report* report,
                                            hariko_status* status);
/// Cell `index` of a sheet, counted along each row from the top. The grid must divide the image.
HARIKO_API hariko_error hariko_sheet_cell(const hariko_image* image, int32_t columns, int32_t rows,
                                          int32_t index, hariko_pixel_rect* cell, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
