// The triangles between two ribs, chosen one at a time so that none is flipped.
#pragma once

#include <array>

#include "core/mesh_writer.h"
#include "frame/blocks.h"

namespace hariko::frame {

/// Indexed by `FrameEdge`.
using PlacedPair = std::array<Vec2, 2>;

inline PlacedPair pair_at(const TracedBlock* blocks, std::size_t pair) {
  return {point_at(blocks, pair, outer), point_at(blocks, pair, inner)};
}

inline Vec2 middle_of(const PlacedPair& pair) {
  return (pair[outer] + pair[inner]) * 0.5F;
}

inline PlacedPair between(const PlacedPair& from, const PlacedPair& to, float fraction) {
  return {from[outer] + (to[outer] - from[outer]) * fraction,
          from[inner] + (to[inner] - from[inner]) * fraction};
}

/// Across a segment at one of its pairs. `along` is the directions of its two edges, or zero for none.
inline float thickness_at(const PlacedPair& pair, const PlacedPair& along) {
  const Vec2 across = pair[inner] - pair[outer];
  return std::max(std::abs(cross(along[outer], across)), std::abs(cross(along[inner], across)));
}

/// Adds a counter-clockwise quad, split along a diagonal that lies inside it. Where there is none it is
/// twisted: a fringe drops its flipped part, and a core turns it over.
void add_quad(const std::array<std::uint32_t, 4>& corners, bool core, MeshWriter& writer);

/// Adds the fringe across the start or the end of a band, whose rib is at vertex `rib`.
void add_end(std::uint32_t rib, bool at_end, bool reversed, MeshWriter& writer);
/// The most indices that a band's two ends take.
inline constexpr std::size_t end_indices = 12;

/// Joins the ribs that start at two vertices. They run from left to right, unless `reversed`.
void add_link(std::uint32_t from, std::uint32_t to, std::uint32_t rib_size, bool reversed,
              MeshWriter& writer);

}  // namespace hariko::frame
