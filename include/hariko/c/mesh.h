// The 2D meshes that frames, strokes, sprites and destructibles lend to an engine.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_MESH_H
#define HARIKO_C_MESH_H

#include "hariko/c/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The UV origin is bottom left.
typedef struct hariko_vertex {
  hariko_vec2 position;
  hariko_color color;
  hariko_vec2 uv;
} hariko_vertex;

/// The size of one index in bytes.
typedef uint8_t hariko_index_width;
enum { HARIKO_INDEX_WIDTH_BITS16 = 2, HARIKO_INDEX_WIDTH_BITS32 = 4 };

/// One draw's worth of triangles.
typedef struct hariko_page {
  /// Stays the same for as long as the page exists.
  uint32_t id;
  const hariko_vertex* vertices;
  size_t vertex_count;
  /// Three a triangle.
  const void* indices;
  size_t index_count;
  hariko_index_width index_width;
} hariko_page;

/// How an engine wants its meshes.
typedef struct hariko_mesh_format {
  uint32_t struct_size;
  hariko_index_width index_width;
  /// With 16-bit indices, a mesh that would pass this many vertices is split into pages.
  uint32_t max_page_vertices;
  hariko_bool clockwise;
  /// Puts the UV origin at the top left.
  hariko_bool flip_v;
} hariko_mesh_format;

/// What frames, strokes and traced sprites are drawn into, so that they batch together.
typedef struct hariko_mesh hariko_mesh;

HARIKO_API void hariko_mesh_format_defaults(hariko_mesh_format* format);
HARIKO_API hariko_error hariko_mesh_create(const hariko_mesh_format* format,
                                           const hariko_allocator* allocator, hariko_mesh** mesh,
                                           hariko_status* status);
/// Like every `_destroy`, it ignores null.
HARIKO_API void hariko_mesh_destroy(hariko_mesh* mesh);
/// Keeps the memory, so that refilling the mesh every frame allocates nothing.
HARIKO_API hariko_error hariko_mesh_clear(hariko_mesh* mesh, hariko_status* status);
/// Fails unless `other` has this mesh's winding and V direction, and pages that fit in this mesh's.
HARIKO_API hariko_error hariko_mesh_append(hariko_mesh* mesh, const hariko_mesh* other,
                                           hariko_status* status);
/// In drawing order. An empty mesh has none.
HARIKO_API hariko_error hariko_mesh_pages(hariko_mesh* mesh, const hariko_page** pages, size_t* page_count,
                                          hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
