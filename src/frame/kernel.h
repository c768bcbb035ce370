// The SIMD path of frames.
#pragma once

#include <array>

#include "core/cpu.h"
#include "core/mesh_writer.h"
#include "frame/columns.h"

namespace hariko {
namespace frame {

/// Moves points along one axis by `height * sin(2 pi (dot(frequency, p) + phase))`, nearly.
struct Wave {
  Vec2 frequency;
  float phase = 0;
};

/// From fractions and offsets to mesh space.
struct Placement {
  Vec2 size;
  /// 1 or -1 for each axis, or 0 for both to leave the offsets out.
  Vec2 mirror;
  float wave_height = 0;
  std::array<Wave, 2> waves{};
  Vec2 x_axis = {1, 0};
  Vec2 y_axis = {0, 1};
  Vec2 origin;
};

/// A closed band between two placed contours.
struct Loop {
  std::ptrdiff_t pairs = 0;
  /// With the band between them, as seen going along it.
  Contour left;
  Contour right;
  float fringe = 0;
  /// Where `offset_loop` puts each rib's vertices, from left to right.
  std::array<Contour, 4> ribs;
};

struct LoopPaint {
  /// For each vertex of a rib, from left to right.
  std::array<Color, 4> uniform;
  /// Or, unless null, a row for each of those with a colour for each pair.
  const Color* rows = nullptr;
  std::size_t stride = 0;
  Vec2 texel;
};

}  // namespace frame

HARIKO_DECLARE_KERNEL(
    /// `shape` is the two edges' fractions, then their offsets. Also fills indices -1 and `pairs`.
    void place(const frame::Placement& placement, const std::array<frame::Contour, 4>& shape,
               std::ptrdiff_t pairs, const std::array<frame::Contour, 2>& placed);

    /// False if one mitred rib a pair will not do: at a repeated point, a sharp corner, a band thinner
    /// than its fringe, or a twist.
    bool offset_loop(const frame::Loop& loop);

    /// Into room that is reserved.
    void write_loop(const frame::Loop& loop, const frame::LoopPaint& paint, MeshWriter& writer);)

}  // namespace hariko
