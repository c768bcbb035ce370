// Finds the earlier parts of a stroke that lie near a new one.
#pragma once

#include <array>
#include <cstdint>

#include "hariko/buffer.h"
#include "hariko/vector.h"

namespace hariko::stroke {

using Bounds = Box2<float>;

/// Boxes grouped in the order that they came, eight at a time. A stroke is continuous, so those
/// groups are compact without any sorting, and the newest boxes can be taken off again for free.
class BoxTree {
 public:
  explicit BoxTree(const Allocator* allocator);

  std::size_t size() const { return levels_[0].size(); }
  const Bounds& operator[](std::size_t i) const { return levels_[0][i]; }
  [[nodiscard]] bool push(const Bounds& box);
  void truncate(std::size_t count);

  /// Calls `visit(index)` for each box before index `stop` that touches `area`, newest first.
  template <class Visit>
  void search(const Bounds& area, std::size_t stop, Visit visit) const {
    for (std::size_t level = 0; stop > 0; ++level, stop /= fan_out) {
      search_among(level, stop - stop % fan_out, stop, area, visit);
    }
  }

 private:
  static constexpr std::size_t fan_out = 8;
  /// Enough for any 32-bit count.
  static constexpr std::size_t depth = 11;

  template <class Visit>
  void search_among(std::size_t level, std::size_t first, std::size_t stop, const Bounds& area,
                    Visit& visit) const {
    for (std::size_t i = stop; i-- > first;) {
      if (!levels_[level][i].overlaps(area)) {
        continue;
      }
      if (level == 0) {
        visit(static_cast<std::uint32_t>(i));
      } else {
        search_among(level - 1, i * fan_out, (i + 1) * fan_out, area, visit);
      }
    }
  }

  /// Each level has a box for every full group of the level below.
  std::array<Buffer<Bounds>, depth> levels_;
};

}  // namespace hariko::stroke
