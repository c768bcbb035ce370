// What the makers of colliders share: the scale that they work at, and the report that they fill.
#pragma once

#include "core/sort.h"
#include "hariko/collider.h"
#include "polygon/region.h"

namespace hariko::cells {

using namespace exact;

struct ColliderScale {
  double meters_per_step = 1;
  /// In grid steps.
  double tolerance = 0;

  Vec2 to_meters(GridPoint p) const {
    return {static_cast<float>(p.x * meters_per_step), static_cast<float>(p.y * meters_per_step)};
  }
};

class ColliderReport {
 public:
  explicit ColliderReport(const Allocator* allocator)
      : removed_(allocator), added_(allocator), counts_(allocator), points_(allocator) {}

  void clear() {
    removed_.clear();
    added_.clear();
    counts_.clear();
    points_.clear();
  }

  /// Ignores the id 0.
  [[nodiscard]] bool remove(std::uint32_t id) { return id == 0 || removed_.push(id); }
  /// Gives it a new id. Its points are those of the calls to `extend` that follow.
  [[nodiscard]] bool add(std::uint32_t& id, bool closed, Vec2 before = {}, Vec2 after = {}) {
    id = ++last_id_;
    return added_.push({id, {}, closed, before, after}) && counts_.push(0);
  }
  [[nodiscard]] bool extend(std::span<const Vec2> points) {
    counts_.back() += static_cast<std::uint32_t>(points.size());
    return points_.append(points);
  }

  ColliderChanges finish(bool replaces_all) {
    sort_items(removed_.begin(), removed_.end());
    removed_.truncate(std::unique(removed_.begin(), removed_.end()) - removed_.begin());
    const Vec2* first = points_.data();
    for (std::size_t i = 0; i < added_.size(); first += counts_[i++]) {
      added_[i].points = {first, counts_[i]};
    }
    return {replaces_all, removed_.span(), added_.span()};
  }

 private:
  Buffer<std::uint32_t> removed_;
  Buffer<Collider> added_;
  Buffer<std::uint32_t> counts_;
  Buffer<Vec2> points_;
  std::uint32_t last_id_ = 0;
};

}  // namespace hariko::cells
