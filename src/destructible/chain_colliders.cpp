#include "destructible/chain_colliders.h"

#include "polygon/simplifier.h"
#include "polygon/small_sort.h"

namespace hariko::cells {
namespace {

/// Box2D wants more than 0.005 m. A few grid steps keep that true once the points are floats.
constexpr double shortest_edge_meters = 0.0102;
constexpr double shortest_edge_steps = 4;
/// A head reaches this many shortest edges from its start, so its chain always keeps an edge.
constexpr double head_reach = 4;

bool are_within(GridPoint a, GridPoint b, double distance) {
  return static_cast<double>(dot(a - b, a - b)) < distance * distance;
}

}  // namespace

ChainColliders::ChainColliders(const CellTree& tree, const ColliderScale& scale, bool whole_outlines,
                               const Allocator* allocator)
    : tree_(tree),
      scale_(scale),
      whole_outlines_(whole_outlines),
      shortest_edge_(shortest_edge_meters / scale.meters_per_step + shortest_edge_steps),
      chains_(allocator),
      unused_(allocator),
      chains_by_cell_(allocator),
      retired_(allocator),
      traced_(allocator),
      path_(allocator),
      kept_(allocator) {}

Status ChainColliders::retire(std::uint32_t cell) {
  while (!chains_by_cell_[cell].empty()) {
    const std::uint32_t slot = chains_by_cell_[cell].back();
    HARIKO_GROW(retired_.push(slot));
    for (const std::uint32_t other : chains_[slot].cells) {
      Buffer<std::uint32_t>& listed = chains_by_cell_[other];
      listed.truncate(std::remove(listed.begin(), listed.end(), slot) - listed.begin());
    }
  }
  return {};
}

bool ChainColliders::starts_run(Cursor at) const {
  const Region region = tree_[at.cell].region();
  return !region[at.edge].is(Edge::portal) && region[previous_in_ring(region, at.edge)].is(Edge::portal);
}

/// For the start of a run.
bool ChainColliders::is_head(Cursor at) const {
  const Region region = tree_[at.cell].region();
  for (std::uint32_t i = at.edge; !region[i].is(Edge::portal); i = next_in_ring(region, i)) {
    if (!are_within(region[at.edge].from, region[i].to, head_reach * shortest_edge_)) {
      return true;
    }
  }
  return false;
}

/// A loop may have no head at all. It is then led by the leftmost of its runs in changed cells.
bool ChainColliders::leads_short_loop(Cursor start, std::uint64_t seen) const {
  const auto rank = [&](Cursor at) {
    return std::pair(edge_at(tree_, at).from.key(), edge_at(tree_, at).to.key());
  };
  for (Cursor at = next_on_boundary(tree_, start); at != start; at = next_on_boundary(tree_, at)) {
    if (starts_run(at) && ((tree_[at.cell].revision > seen && rank(at) < rank(start)) || is_head(at))) {
      return false;
    }
  }
  return true;
}

/// Appends the corners after `first`, up to `last`. The first levels split whatever the tolerance.
void ChainColliders::keep_corners(std::uint32_t first, std::uint32_t last, int forced_levels) {
  while (first + 1 < last) {
    const Deviation deviation = farthest_corner(path_.span(), first, last);
    if (deviation.distance <= scale_.tolerance && forced_levels <= 0) {
      break;
    }
    keep_corners(std::exchange(first, deviation.corner), deviation.corner, --forced_levels);
  }
  if (last + 1 == path_.size() || !are_within(kept_.back(), path_[last], shortest_edge_)) {
    kept_.push_reserved(path_[last]);
  }
}

Status ChainColliders::simplify(bool loop, Buffer<Vec2>& out) {
  HARIKO_GROW(kept_.reserve(path_.size()) && kept_.assign(1, path_[0]));
  keep_corners(0, static_cast<std::uint32_t>(path_.size() - 1),
               are_within(path_[0], path_.back(), shortest_edge_) ? 2 : 0);
  kept_.pop();
  while (kept_.size() > 1 && are_within(kept_.back(), path_.back(), shortest_edge_)) {
    kept_.pop();
  }
  if (!loop) {
    kept_.push_reserved(path_.back());
  }
  HARIKO_GROW(out.resize(loop && kept_.size() < 3 ? 0 : kept_.size()));
  std::transform(kept_.begin(), kept_.begin() + out.size(), out.begin(),
                 [&](GridPoint p) { return scale_.to_meters(p); });
  return {};
}

Status ChainColliders::trace(Cursor head, std::uint32_t previous) {
  if (unused_.empty()) {
    HARIKO_GROW(unused_.push(static_cast<std::uint32_t>(chains_.size())) &&
                chains_.push(Chain(chains_.allocator())));
  }
  const std::uint32_t slot = unused_.back();
  unused_.pop();
  Chain& chain = chains_[slot];
  chain.cells.clear();
  path_.clear();
  Cursor at = head;
  for (bool ended = false;; ended = at == head || (chain.cells.back() != at.cell && is_head(at))) {
    if (chain.cells.empty() || chain.cells.back() != at.cell) {
      HARIKO_GROW(chain.cells.push(at.cell) && chains_by_cell_[at.cell].push(slot));
    }
    HARIKO_GROW(path_.push(edge_at(tree_, at).from));
    if (ended) {
      break;
    }
    const Region region = tree_[at.cell].region();
    const std::uint32_t following = next_in_ring(region, at.edge);
    if (!region[following].is(Edge::portal)) {
      at.edge = following;
      continue;
    }
    // The cells that the boundary only turns through decide where it goes next.
    for (at.edge = following; edge_at(tree_, at).is(Edge::portal);
         at.edge = next_in_ring(tree_[at.cell].region(), at.edge)) {
      HARIKO_GROW(chain.cells.back() == at.cell ||
                  (chain.cells.push(at.cell) && chains_by_cell_[at.cell].push(slot)));
      at = twin_of(tree_, at);
    }
  }
  chain.head = head;
  chain.next_head = at;
  chain.previous = previous;
  chain.id = 0;
  HARIKO_GROW(traced_.push(slot));
  return simplify(chain.is_loop(), chain.points);
}

Status ChainColliders::trace_cell(std::uint32_t cell, std::uint64_t seen) {
  const Region region = tree_[cell].region();
  bool has_portal = false;
  for (std::uint32_t ring_start = 0, i = 0; i < region.size(); ++i) {
    has_portal |= region[i].is(Edge::portal);
    if (starts_run({cell, i}) && (is_head({cell, i}) || leads_short_loop({cell, i}, seen))) {
      HARIKO_TRY(trace({cell, i}, none));
    }
    if (region[i].is(Edge::closes)) {
      HARIKO_TRY(std::exchange(has_portal, false) ? Status{} : trace({cell, ring_start}, none));
      ring_start = i + 1;
    }
  }
  return {};
}

void ChainColliders::link(std::uint32_t slot) {
  Chain& chain = chains_[slot];
  const Buffer<std::uint32_t>& there = chains_by_cell_[chain.next_head.cell];
  chain.next = *std::find_if(there.begin(), there.end(),
                             [&](std::uint32_t other) { return chains_[other].head == chain.next_head; });
  chains_[chain.next].previous = slot;
}

/// A retired chain with the same points hands over its report, and so counts as never removed.
void ChainColliders::reclaim_id(Chain& chain) {
  if (chain.points.empty()) {
    return;
  }
  const float x = chain.points[0].x;
  const std::uint32_t* slot = std::partition_point(
      retired_.begin(), retired_.end(), [&](std::uint32_t other) { return chains_[other].points[0].x < x; });
  for (; slot != retired_.end() && chains_[*slot].points[0].x == x && chain.id == 0; ++slot) {
    Chain& earlier = chains_[*slot];
    if (earlier.is_loop() == chain.is_loop() &&
        std::equal(chain.points.begin(), chain.points.end(), earlier.points.begin(), earlier.points.end())) {
      chain.id = std::exchange(earlier.id, 0);
      chain.before = earlier.before;
      chain.after = earlier.after;
    }
  }
}

Status ChainColliders::publish_outline(std::uint32_t slot, ColliderReport& report) {
  if (chains_[slot].id >= first_new_id_) {
    return {};
  }
  const Chain& first = chains_[slot];
  const bool has_area = first.is_loop() || chains_[first.next].next != slot ||
                        first.points.size() + chains_[first.next].points.size() > 4;
  std::uint32_t id = 0;
  HARIKO_GROW(!has_area || report.add(id, true));
  first_new_id_ = has_area ? std::min(first_new_id_, id) : first_new_id_;
  std::uint32_t at = slot;
  do {
    Chain& chain = chains_[at];
    HARIKO_GROW(report.remove(std::exchange(chain.id, id)));
    HARIKO_GROW(!has_area ||
                report.extend(chain.points.span().first(chain.points.size() - (chain.is_loop() ? 0 : 1))));
    at = chain.next;
  } while (at != slot);
  return {};
}

/// Reports a chain, or its outline, if it is new or its ghost vertices have moved.
Status ChainColliders::publish(std::uint32_t slot, ColliderReport& report) {
  Chain& chain = chains_[slot];
  if (chain.points.empty()) {
    return {};
  }
  const Buffer<Vec2>& behind = chains_[chain.previous].points;
  const Vec2 before = chain.is_loop() ? Vec2{} : behind[behind.size() - 2];
  const Vec2 after = chain.is_loop() ? Vec2{} : chains_[chain.next].points[1];
  if (chain.id != 0 && before == chain.before && after == chain.after) {
    return {};
  }
  chain.before = before;
  chain.after = after;
  if (whole_outlines_) {
    return publish_outline(slot, report);
  }
  HARIKO_GROW(report.remove(chain.id) && report.add(chain.id, chain.is_loop(), before, after) &&
              report.extend(chain.points.span()));
  return {};
}

Status ChainColliders::update(std::span<const std::uint32_t> gone, std::span<const std::uint32_t> come,
                              std::uint64_t seen, ColliderReport& report) {
  while (chains_by_cell_.size() < tree_.size()) {
    HARIKO_GROW(chains_by_cell_.push(Buffer<std::uint32_t>(chains_.allocator())));
  }
  retired_.clear();
  traced_.clear();
  first_new_id_ = none;
  for (const std::uint32_t cell : gone) {
    HARIKO_TRY(retire(cell));
  }
  for (const std::uint32_t slot : retired_) {
    const Cursor head = chains_[slot].head;
    if (tree_[head.cell].revision <= seen && is_head(head)) {
      const std::uint32_t previous = chains_[slot].previous;
      HARIKO_TRY(trace(head, previous));
      chains_[previous].next = traced_.back();
    }
  }
  for (const std::uint32_t cell : come) {
    HARIKO_TRY(trace_cell(cell, seen));
  }
  HARIKO_GROW(unused_.append(retired_.span()));
  retired_.truncate(std::remove_if(retired_.begin(), retired_.end(),
                                   [&](std::uint32_t slot) { return chains_[slot].id == 0; }) -
                    retired_.begin());
  small_sort(retired_.span(), [&](std::uint32_t a, std::uint32_t b) {
    return chains_[a].points[0].x < chains_[b].points[0].x;
  });
  for (const std::uint32_t slot : traced_) {
    link(slot);
    reclaim_id(chains_[slot]);
  }
  for (const std::uint32_t slot : traced_) {
    for (const std::uint32_t affected : {chains_[slot].previous, slot, chains_[slot].next}) {
      HARIKO_TRY(publish(affected, report));
    }
  }
  for (const std::uint32_t slot : retired_) {
    HARIKO_GROW(report.remove(chains_[slot].id));
  }
  return {};
}

}  // namespace hariko::cells
