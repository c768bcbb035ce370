#include "destructible/colliders.h"

namespace hariko::cells {

Colliders::Colliders(const CellTree& tree, const Allocator* allocator)
    : tree_(tree), seen_children_(allocator), gone_(allocator), come_(allocator), report_(allocator) {}

Status Colliders::restart(const Grid& grid, const ColliderOptions& options) {
  const double meters_per_step = grid.step / options.units_per_meter;
  const ColliderScale scale = {meters_per_step, options.tolerance / meters_per_step};
  const Allocator* allocator = gone_.allocator();
  options_ = options;
  seen_ = 0;
  seen_children_.clear();
  chains_ = {};
  convex_ = {};
  if (options.kind == ColliderKind::convex) {
    narrowest_tile_ = ConvexColliders::narrowest_tile / meters_per_step;
    convex_ = Owned<ConvexColliders>::make(allocator, tree_, scale, allocator);
  } else {
    narrowest_tile_ = 0;
    chains_ = Owned<ChainColliders>::make(allocator, tree_, scale, options.kind == ColliderKind::outlines,
                                          allocator);
  }
  return chains_ || convex_ ? Status{} : out_of_memory();
}

Status Colliders::list_gone(std::uint32_t id) {
  if (tree_[id].revision <= seen_) {
    return {};
  }
  const std::uint32_t low = seen_children_[id];
  if (low == 0) {
    return gone_.push(id) ? Status{} : out_of_memory();
  }
  HARIKO_TRY(list_gone(low));
  return list_gone(low + 1);
}

Status Colliders::list_come(std::uint32_t id) {
  const Cell& cell = tree_[id];
  if (cell.revision <= seen_) {
    return {};
  }
  const bool is_tile = cell.children == 0 || cell.box.size()[cell.axis] < 2 * narrowest_tile_;
  seen_children_[id] = is_tile ? 0 : cell.children;
  if (is_tile) {
    return come_.push(id) ? Status{} : out_of_memory();
  }
  HARIKO_TRY(list_come(cell.children));
  return list_come(cell.children + 1);
}

Status Colliders::update_tiles() {
  HARIKO_GROW(seen_children_.reserve(tree_.size()));
  while (seen_children_.size() < tree_.size()) {
    seen_children_.push_reserved(0);
  }
  gone_.clear();
  come_.clear();
  HARIKO_TRY(list_gone(CellTree::root));
  HARIKO_TRY(list_come(CellTree::root));
  return chains_ ? chains_->update(gone_.span(), come_.span(), seen_, report_)
                 : convex_->update(gone_.span(), come_.span(), report_);
}

Result<ColliderChanges> Colliders::update(const Grid& grid, const ColliderOptions& options) {
  constexpr double farthest_meters = 1e15;
  if (!(options.units_per_meter > 0) || !std::isfinite(options.units_per_meter)) {
    return invalid_input("the units per metre must be a finite number above 0");
  }
  if (grid.step * grid_reach / options.units_per_meter > farthest_meters) {
    return past_limit("the shape is over 1e15 metres across");
  }
  HARIKO_TRY(check_tolerance(options.tolerance));
  const bool replaces_all = !std::exchange(in_step_, false) || options != options_;
  report_.clear();
  HARIKO_TRY(replaces_all ? restart(grid, options) : Status{});
  HARIKO_TRY(update_tiles());
  seen_ = tree_.revision();
  in_step_ = true;
  return report_.finish(replaces_all);
}

}  // namespace hariko::cells
