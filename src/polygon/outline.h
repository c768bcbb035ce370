// Turns a finished region's rings into the islands that users see.
#pragma once

#include "polygon/shape_rings.h"

namespace hariko::exact {

/// A ring of a finished region may touch itself. Here it is parted into simple loops, one of them
/// the outer ring of its island and the others holes, as a valid polygon requires.
class Outline {
 public:
  explicit Outline(const Allocator* allocator);

  void start(const Grid& grid);
  /// Islands are sorted by their numbers, and rings may come in any order. Corners that are exactly
  /// straight are dropped from a ring that may touch itself.
  Status add(std::span<const GridPoint> ring, std::uint32_t island, bool may_touch_itself);
  Status finish();

  std::span<const Island> islands() const { return islands_.span(); }
  /// Island by island.
  std::span<const Ring> rings() const { return views_.span(); }
  double area() const { return area_; }

 private:
  struct Loop {
    std::uint32_t island;
    std::uint32_t ring;
    std::int64_t twice_area;
  };

  struct Visit {
    std::int64_t key;
    std::uint32_t position;
  };

  Status add_loop(std::span<const GridPoint> loop, std::uint32_t island, bool drop_straight);
  Status part_at_repeats(std::span<const GridPoint> ring, std::uint32_t island);

  Grid grid_;
  double area_ = 0;
  RingList rings_;
  Buffer<Loop> loops_;
  Buffer<Ring> views_;
  Buffer<Island> islands_;
  Buffer<Visit> visits_;
  Buffer<std::uint32_t> earlier_;
  Buffer<std::uint32_t> depth_;
  Buffer<GridPoint> path_;
};

}  // namespace hariko::exact
