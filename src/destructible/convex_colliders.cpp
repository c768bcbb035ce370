#include "destructible/convex_colliders.h"

#include "core/random.h"

namespace hariko::cells {

ConvexColliders::ConvexColliders(const CellTree& tree, const ColliderScale& scale, const Allocator* allocator)
    : tree_(tree),
      scale_(scale),
      parts_by_tile_(allocator),
      retired_(allocator),
      buckets_(allocator),
      gathered_(allocator),
      united_(allocator),
      simplified_(allocator),
      overlay_(allocator),
      simplifier_(allocator),
      triangulator_(allocator),
      partitioner_(allocator) {}

Result<Region> ConvexColliders::region_of(std::uint32_t tile) {
  if (tree_[tile].is_leaf()) {
    return tree_[tile].region();
  }
  gathered_.clear();
  HARIKO_GROW(tree_.for_each_leaf(
      tree_[tile].box, [&](std::uint32_t id) { return gathered_.append(tree_[id].region()); }, tile));
  HARIKO_TRY(overlay_.run(gathered_.span(), Winding::positive, united_));
  return Region(united_.span());
}

std::size_t ConvexColliders::bucket_of(const Part& part) const {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  std::memcpy(&first, &part.corners[0], sizeof first);
  std::memcpy(&second, &part.corners[1], sizeof second);
  return Random(first + 3 * second).below(static_cast<std::uint32_t>(buckets_.size()));
}

/// The id of an identical retired part, which then counts as never removed, or 0.
std::uint32_t ConvexColliders::reclaim_id(const Part& part) {
  for (std::uint32_t slot = buckets_[bucket_of(part)]; slot != none; slot = retired_[slot].next_in_bucket) {
    Part& earlier = retired_[slot];
    if (earlier.count == part.count &&
        std::equal(part.points().begin(), part.points().end(), earlier.corners.begin())) {
      return std::exchange(earlier.id, 0);
    }
  }
  return 0;
}

Status ConvexColliders::make_parts(std::uint32_t tile, ColliderReport& report) {
  const Result<Region> region = region_of(tile);
  if (!region || region->empty()) {
    return region.status();
  }
  HARIKO_TRY(simplifier_.run(region.value(), scale_.tolerance, Simplifier::Effort::quick, simplified_));
  HARIKO_TRY(triangulator_.run(simplified_.span()));
  HARIKO_TRY(partitioner_.run(simplified_.span(), triangulator_.indices(), most_part_vertices));
  HARIKO_GROW(parts_by_tile_[tile].reserve(partitioner_.size()));
  for (std::size_t i = 0; i < partitioner_.size(); ++i) {
    // Starting at the leftmost corner makes equal parts compare equal.
    const std::span<const GridPoint> corners = partitioner_[i];
    std::size_t from = std::min_element(corners.begin(), corners.end(),
                                        [](GridPoint a, GridPoint b) { return a.key() < b.key(); }) -
                       corners.begin();
    Part part;
    for (std::size_t k = 0; k < corners.size(); ++k, from = from + 1 == corners.size() ? 0 : from + 1) {
      part.corners[k] = scale_.to_meters(corners[from]);
    }
    part.count =
        static_cast<std::uint32_t>(fit_for_engine(part.corners, corners.size(), scale_.meters_per_step));
    part.id = reclaim_id(part);
    HARIKO_GROW(part.id != 0 || (report.add(part.id, true) && report.extend(part.points())));
    parts_by_tile_[tile].push_reserved(part);
  }
  return {};
}

Status ConvexColliders::update(std::span<const std::uint32_t> gone, std::span<const std::uint32_t> come,
                               ColliderReport& report) {
  while (parts_by_tile_.size() < tree_.size()) {
    HARIKO_GROW(parts_by_tile_.push(Buffer<Part>(retired_.allocator())));
  }
  retired_.clear();
  for (const std::uint32_t tile : gone) {
    HARIKO_GROW(retired_.append(parts_by_tile_[tile].span()));
    parts_by_tile_[tile].clear();
  }
  HARIKO_GROW(buckets_.assign(4 * retired_.size() + 1, none));
  for (std::uint32_t slot = 0; slot < retired_.size(); ++slot) {
    retired_[slot].next_in_bucket = std::exchange(buckets_[bucket_of(retired_[slot])], slot);
  }
  for (const std::uint32_t tile : come) {
    HARIKO_TRY(make_parts(tile, report));
  }
  for (const Part& part : retired_) {
    HARIKO_GROW(report.remove(part.id));
  }
  return {};
}

}  // namespace hariko::cells
