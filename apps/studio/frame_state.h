// The frame editor's document: all that a frame's file holds, as a value that can be copied and compared.
#pragma once

#include <vector>

#include "hariko/frame.h"

namespace hariko::studio {

struct FrameState {
  std::vector<FramePair> pairs;
  bool closed = true;
  float thickness = 0;
  Vec2 min_size;
  Color color;
  Color fill;

  bool operator==(const FrameState&) const = default;
  FrameShape shape() const { return {pairs, closed, thickness, min_size}; }
  /// Keeps the colours.
  void set(const FrameShape& shape);
  /// Adds a pair half-way to the next or, past the end of an open frame, further on.
  void add_after(std::size_t index);
  /// A frame that had a thickness may have its inner points on its outer ones. This draws them inwards.
  void give_inner_points();
};

/// A comic burst whose band swells towards its points.
FrameState burst();

}  // namespace hariko::studio
