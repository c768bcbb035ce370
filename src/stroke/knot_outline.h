// The outline of a stretch of stroke that has no holes.
//
// One loop runs up the right of the stretch and down its left, by way of the centre at tight turns. It
// winds round just what the stroke covers, so the outline is that loop's outer face: from its lowest
// point, follow it, and turn right at every crossing.
#pragma once

#include "polygon/fringe.h"
#include "stroke/kernel.h"

namespace hariko::stroke {

/// A node of the centre line. At an end of the stroke, one of its edges has no length.
struct Station {
  Vec2 position;
  Section section;
  float u = 0;
  fringe::Edge<float> in;
  fringe::Edge<float> out;
  float slope = 0;

  float half_width() const { return (section.core + section.rim) / 2; }
};

/// A corner of an outline, which is a counter-clockwise ring.
struct Corner {
  /// From the outline's origin.
  Vec2 position;
  Vec2 uv;
  /// Whether the edge that leaves it is a cut, past which the stroke goes on.
  bool cut = false;
  /// At an end of a cut's rib, the station whose rib it is.
  const Station* rib = nullptr;
};

class KnotOutline {
 public:
  explicit KnotOutline(const Allocator* allocator)
      : loop_(allocator), x_(allocator), y_(allocator), near_(allocator), corners_(allocator) {}

  /// The first and last station are caps, or else the stretch is cut along their ribs.
  Status trace(const Nib& nib, std::span<const Station> stations);

  /// In order. Empty if rounding led the trace astray.
  std::span<const Corner> corners() const { return corners_.span(); }
  Vec2 origin() const { return origin_; }

 private:
  /// A fraction of the way along an edge of the loop.
  struct Place {
    std::uint32_t edge = 0;
    double along = 0;
  };

  void add(const Station& station, Vec2 offset, float v);
  void add_joint(const Nib& nib, const Station& station, bool backward);
  void add_end(const Nib& nib, const Station& station, bool at_start);
  Point nudged(std::uint32_t i) const;
  std::uint32_t lowest() const;
  Place next_turn(Place on);
  void add_corner(const Corner& corner, float fringe);
  void walk(float fringe);

  Vec2 origin_;
  Buffer<Corner> loop_;
  /// The loop's positions again, and the farthest from the origin.
  Buffer<float> x_, y_;
  float size_ = 0;
  decltype(&baseline::find_rightward_edges) find_near_ = nullptr;
  Buffer<std::uint32_t> near_;
  Buffer<Corner> corners_;
};

}  // namespace hariko::stroke
