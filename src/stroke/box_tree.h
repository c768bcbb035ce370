// Finds the earlier parts of a stroke that lie near a new one.
#pragma once

#include <array>
#include <cstdint>

#include "hariko/buffer.h"
#include "hariko/vector.h"

namespace hariko::stroke {

using Bounds = Box2<float>;

/// Boxes grouped in the order that they came, sixteen at a time. A stroke is continuous, so those
/// groups are compact without any sorting, and the newest boxes can be taken off again for free.
class BoxTree {
 public:
  explicit BoxTree(const Allocator* allocator);

  Bounds operator[](std::size_t i) const {
    const Group& group = levels_[0][i / fan_out];
    const std::size_t member = i % fan_out;
    return {{group.min_x[member], group.min_y[member]}, {group.max_x[member], group.max_y[member]}};
  }
  [[nodiscard]] bool push(const Bounds& box);
  /// `count` is no more than have been pushed.
  void truncate(std::size_t count) { size_ = count; }

  /// Replaces `found` with the boxes before index `stop` that touch `area`, newest first.
  [[nodiscard]] bool search(const Bounds& area, std::size_t stop, Buffer<std::uint32_t>& found) const;

 private:
  static constexpr std::size_t fan_out = 16;
  /// Enough for any 32-bit count.
  static constexpr std::size_t depth = 8;

  using Column = std::array<float, fan_out>;
  struct Group {
    Column min_x;
    Column min_y;
    Column max_x;
    Column max_y;
  };

  bool search_group(std::size_t level, std::size_t index, std::size_t members, const Bounds& area,
                    Buffer<std::uint32_t>& found) const;

  /// Each level has a box for every full group of the level below. Those past the last are stale.
  std::array<Buffer<Group>, depth> levels_;
  std::size_t size_ = 0;
};

}  // namespace hariko::stroke
