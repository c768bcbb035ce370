// The SIMD path of strokes.
#pragma once

#include "core/cpu.h"
#include "stroke/path.h"

namespace hariko {
namespace stroke {

struct Gathered {
  /// 0 if a coordinate is not finite or out of range.
  std::ptrdiff_t count = 0;
  /// The largest absolute coordinate, and the square of the shortest step.
  float magnitude = 0;
  float shortest_squared = 0;
};

}  // namespace stroke

HARIKO_DECLARE_KERNEL(
    /// Splits at least one point into coordinates, leaving out repeats.
    stroke::Gathered gather_points(std::span<const Vec2> points, float repeat_distance, float* x, float* y);

    /// Lists the edges of a loop that may cross its edge `edge` from left to right, and returns how many.
    /// No point is farther than `size` from (0, 0).
    std::size_t find_rightward_edges(const float* x, const float* y, std::uint32_t count, std::uint32_t edge,
                                     float size, std::uint32_t* found);

    /// Meshes the joints from `first` up to `last`, each with the segment that leads to it. Unless
    /// `first` is 0, the mesh must end with the joint before.
    Status write_joints(const stroke::Nib& nib, const stroke::Path& path, std::ptrdiff_t first,
                        std::ptrdiff_t last, MeshWriter& writer);)

}  // namespace hariko
