#include "polygon/outline.h"

#include "polygon/small_sort.h"

namespace hariko::exact {

Outline::Outline(const Allocator* allocator)
    : rings_(allocator),
      loops_(allocator),
      views_(allocator),
      islands_(allocator),
      visits_(allocator),
      earlier_(allocator),
      depth_(allocator),
      path_(allocator) {}

void Outline::start(const Grid& grid) {
  grid_ = grid;
  area_ = 0;
  rings_.clear();
  loops_.clear();
  views_.clear();
  islands_.clear();
}

Status Outline::add_loop(std::span<const GridPoint> loop, std::uint32_t island, bool drop_straight) {
  HARIKO_GROW(rings_.points.reserve_more(loop.size()));
  std::uint64_t twice_area = 0;
  GridPoint previous = loop.back();
  for (std::size_t i = 0; i < loop.size(); ++i) {
    twice_area += static_cast<std::uint64_t>(cross(previous, loop[i]));
    if (!drop_straight || turn(previous, loop[i], loop[i + 1 == loop.size() ? 0 : i + 1]) != 0) {
      rings_.points.push_reserved(grid_.to_user(loop[i]));
    }
    previous = loop[i];
  }
  const auto ring = static_cast<std::uint32_t>(rings_.size());
  HARIKO_GROW(rings_.close_ring() && loops_.push({island, ring, static_cast<std::int64_t>(twice_area)}));
  return {};
}

/// The ring never crosses itself, so its loops nest like brackets.
Status Outline::part_at_repeats(std::span<const GridPoint> ring, std::uint32_t island) {
  HARIKO_GROW(visits_.resize(ring.size()) && earlier_.assign(ring.size(), none) &&
              depth_.resize(ring.size()) && path_.reserve(ring.size()));
  for (std::uint32_t i = 0; i < ring.size(); ++i) {
    visits_[i] = {ring[i].key(), i};
  }
  small_sort(visits_.span(), [](const Visit& a, const Visit& b) {
    return a.key != b.key ? a.key < b.key : a.position < b.position;
  });
  for (std::size_t i = 1; i < visits_.size(); ++i) {
    if (visits_[i].key == visits_[i - 1].key) {
      earlier_[visits_[i].position] = visits_[i - 1].position;
    }
  }
  path_.clear();
  for (std::uint32_t i = 0; i < ring.size(); ++i) {
    if (earlier_[i] != none && depth_[earlier_[i]] < path_.size()) {
      HARIKO_TRY(add_loop(path_.span().subspan(depth_[earlier_[i]]), island, true));
      path_.truncate(depth_[earlier_[i]]);
    }
    depth_[i] = static_cast<std::uint32_t>(path_.size());
    path_.push_reserved(ring[i]);
  }
  return add_loop(path_.span(), island, true);
}

Status Outline::add(std::span<const GridPoint> ring, std::uint32_t island, bool may_touch_itself) {
  return may_touch_itself ? part_at_repeats(ring, island) : add_loop(ring, island, false);
}

Status Outline::finish() {
  HARIKO_GROW(views_.reserve(loops_.size()) && islands_.reserve(loops_.size()));
  const auto order = [](const Loop& loop) {
    return std::uint64_t{loop.island} << 33 | std::uint64_t{loop.twice_area < 0} << 32 | loop.ring;
  };
  small_sort(loops_.span(), [&](const Loop& a, const Loop& b) { return order(a) < order(b); });
  std::int64_t total = 0;
  for (std::size_t begin = 0, end = 0; begin < loops_.size(); begin = end) {
    std::int64_t twice_area = 0;
    for (; end < loops_.size() && loops_[end].island == loops_[begin].island; ++end) {
      views_.push_reserved(rings_[loops_[end].ring]);
      twice_area += loops_[end].twice_area;
    }
    islands_.push_reserved({grid_.area(twice_area), views_.span().subspan(begin)});
    total += twice_area;
  }
  area_ = grid_.area(total);
  return {};
}

}  // namespace hariko::exact
