// Convex parts that a physics engine accepts, kept tile by tile.
#pragma once

#include "destructible/cell_tree.h"
#include "destructible/collider_report.h"
#include "destructible/engine_part.h"
#include "polygon/convex_parts.h"
#include "polygon/overlay.h"
#include "polygon/simplifier.h"
#include "polygon/triangulator.h"

namespace hariko::cells {

class ConvexColliders {
 public:
  /// A tile is a leaf, or a cell whose halves would be narrower than this many metres.
  static constexpr double narrowest_tile = 0.1;

  ConvexColliders(const CellTree& tree, const ColliderScale& scale, const Allocator* allocator);

  /// Replaces the parts of the tiles that went by those of the tiles that came.
  Status update(std::span<const std::uint32_t> gone, std::span<const std::uint32_t> come,
                ColliderReport& report);

 private:
  struct Part {
    std::uint32_t id = 0;
    std::uint32_t count = 0;
    std::uint32_t next_in_bucket = none;
    std::array<Vec2, most_part_vertices> corners;

    std::span<const Vec2> points() const { return {corners.data(), count}; }
  };

  Result<Region> region_of(std::uint32_t tile);
  Status make_parts(std::uint32_t tile, ColliderReport& report);
  std::size_t bucket_of(const Part& part) const;
  std::uint32_t reclaim_id(const Part& part);

  const CellTree& tree_;
  ColliderScale scale_;
  Buffer<Buffer<Part>> parts_by_tile_;
  /// The parts of tiles that went, and a hash table of them.
  Buffer<Part> retired_;
  Buffer<std::uint32_t> buckets_;
  Buffer<Edge> gathered_;
  Buffer<Edge> united_;
  Buffer<Edge> simplified_;
  Overlay overlay_;
  Simplifier simplifier_;
  Triangulator triangulator_;
  ConvexPartitioner partitioner_;
};

}  // namespace hariko::cells
