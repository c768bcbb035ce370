// Pictures of 2D meshes. These calls make a context if there is none, and throw gl::Error.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "gl/view.h"
#include "io/flat_mesh.h"

namespace hariko::gl {

struct PictureOptions {
  /// What the picture shows, in the meshes' coordinates (origin plus vertex), y up. By default their
  /// bounds, rounded out to whole pixels.
  std::optional<Box> area;
  /// By default 1, or the power of two that brings an area under 32 or over 4,096 units to a fair size.
  double pixels_per_unit = 0;
  View view = View::shaded;
  Color background = {0, 0, 0, 0};
  /// 1 or 4. By default 1 where every mesh has a fringe of its own, and 4 otherwise.
  int samples = 0;
};

/// Draws the meshes in order, blended in linear light.
io::Image draw_picture(std::span<const io::FlatMesh> meshes, const PictureOptions& options = {});
io::Image draw_picture(const io::FlatMesh& mesh, const PictureOptions& options = {});

/// The fragments that drawing them shades, transparent ones included.
std::uint64_t count_shaded_pixels(std::span<const io::FlatMesh> meshes, const PictureOptions& options = {});
std::uint64_t count_shaded_pixels(const io::FlatMesh& mesh, const PictureOptions& options = {});

}  // namespace hariko::gl
