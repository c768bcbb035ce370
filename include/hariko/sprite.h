// Tight meshes for existing sprites, which shade few transparent pixels. See docs/sprites.md.
#pragma once

#include <cstddef>

#include "hariko/paged_mesh.h"
#include "hariko/pixel_rect.h"

namespace hariko {

inline constexpr int max_sprite_vertices = 60000;
inline constexpr int max_sprite_padding = 256;

struct TraceOptions {
  /// A hard total, from 4. Islands merge and holes close to meet it.
  int max_vertices = 48;
  /// Pixels to keep around the visible ones. 1 also keeps all that bilinear filtering spreads.
  int padding = 0;
  /// The part of the image to trace, which the mesh never leaves. All zero means the whole image.
  PixelRect cell;
};

/// Areas are in pixels.
struct TraceReport {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  /// What a quad over the cell would shade, and how much of that has an alpha above 0.
  std::size_t quad_pixels = 0;
  std::size_t visible_pixels = 0;
  double shaded_pixels = 0;
  /// The part of that in the opaque core.
  double opaque_pixels = 0;
};

/// Appends a mesh that covers the whole of every pixel whose alpha is above 0, and nothing if there is
/// none. Positions are the image's pixels from its bottom left corner, and UVs span the image. On
/// failure the mesh is unchanged.
Result<TraceReport> trace_sprite(const ImageView& image, const TraceOptions& options, Mesh& mesh,
                                 const Allocator* allocator = nullptr);

/// The same, in two different meshes that share the budget: a `core` that can be drawn without
/// blending, as it keeps a pixel away from any alpha below 255, and the `rim` around it.
Result<TraceReport> trace_sprite_in_two(const ImageView& image, const TraceOptions& options, Mesh& core,
                                        Mesh& rim, const Allocator* allocator = nullptr);

}  // namespace hariko
