// Brings the colliders up to date with whatever has changed since they were last asked for.
#pragma once

#include "destructible/chain_colliders.h"
#include "destructible/convex_colliders.h"
#include "polygon/grid.h"

namespace hariko::cells {

class Colliders {
 public:
  Colliders(const CellTree& tree, const Allocator* allocator);

  /// After a failure, the next report replaces everything.
  Result<ColliderChanges> update(const Grid& grid, const ColliderOptions& options);

 private:
  Status restart(const Grid& grid, const ColliderOptions& options);
  Status list_gone(std::uint32_t id);
  Status list_come(std::uint32_t id);
  Status update_tiles();

  const CellTree& tree_;
  ColliderOptions options_;
  bool in_step_ = false;
  std::uint64_t seen_ = 0;
  /// In grid steps.
  double narrowest_tile_ = 0;
  /// Each cell's halves as of the last report, or 0 for a tile.
  Buffer<std::uint32_t> seen_children_;
  Buffer<std::uint32_t> gone_;
  Buffer<std::uint32_t> come_;
  ColliderReport report_;
  Owned<ChainColliders> chains_;
  Owned<ConvexColliders> convex_;
};

}  // namespace hariko::cells
