// Merges a region's triangles into convex parts.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// Flips the triangles towards Delaunay (Lawson, 1977), so that parts are fat, then removes each
/// diagonal whose two sides make a convex part (Hertel and Mehlhorn, 1983).
class ConvexPartitioner {
 public:
  explicit ConvexPartitioner(const Allocator* allocator);

  /// `triangles` is the region's triangulation. Parts are strictly convex and counter-clockwise.
  Status run(Region region, std::span<const std::uint32_t> triangles, std::uint32_t max_vertices);

  std::size_t size() const { return ends_.size(); }
  std::span<const GridPoint> operator[](std::size_t part) const {
    const std::uint32_t begin = part == 0 ? 0 : ends_[part - 1];
    return corners_.span().subspan(begin, ends_[part] - begin);
  }

 private:
  /// One side of a part. It runs from `point` to its successor's.
  struct Side {
    GridPoint point;
    std::uint32_t next;
    std::uint32_t previous;
    std::uint32_t twin;
  };

  struct Diagonal {
    std::int64_t length_squared;
    std::uint32_t side;
  };

  Status connect(Region region, std::span<const std::uint32_t> triangles);
  Status flip_towards_delaunay();
  Status merge(std::uint32_t max_vertices);
  bool merges_well(std::uint32_t side, std::uint32_t max_vertices) const;
  std::uint32_t count_sides(std::uint32_t side) const;
  void join(std::uint32_t from, std::uint32_t to);
  Status collect();

  Buffer<Side> sides_;
  /// The sides that leave each vertex, as linked lists.
  Buffer<std::uint32_t> first_leaving_;
  Buffer<std::uint32_t> next_leaving_;
  Buffer<std::uint32_t> suspects_;
  Buffer<Diagonal> diagonals_;
  Buffer<GridPoint> corners_;
  Buffer<std::uint32_t> ends_;
};

}  // namespace hariko::exact
