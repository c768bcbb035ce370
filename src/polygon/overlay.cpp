#include "polygon/overlay.h"

#include "polygon/small_sort.h"

namespace hariko::exact {
namespace {

bool fills(Winding rule, std::int32_t winding) {
  return rule == Winding::odd ? (winding & 1) != 0 : rule == Winding::non_zero ? winding != 0 : winding > 0;
}

}  // namespace

Overlay::Overlay(const Allocator* allocator)
    : noder_(allocator),
      order_(allocator),
      stops_(allocator),
      strands_(allocator),
      joints_(allocator),
      spokes_(allocator),
      kept_(allocator),
      again_(allocator),
      heaped_(allocator),
      stage_(allocator),
      ring_pieces_(allocator) {}

Status Overlay::run(Region rings, std::size_t first_count, const Operation& operation, Buffer<Edge>& out) {
  edges_ = rings;
  first_count_ = first_count;
  operation_ = operation;
  HARIKO_TRY(noder_.run(rings));
  HARIKO_TRY(find_strands());
  HARIKO_TRY(sweep());
  straightened_ = false;
  HARIKO_TRY(write_rings(out));
  if (!straightened_) {
    return {};
  }
  // An edge that lost a bend may now lie on another. Each further pass has fewer corners.
  HARIKO_GROW(again_.assign(out.span()));
  return run(again_.span(), Winding::positive, out);
}

Result<bool> Overlay::is_finished(Region rings, const GridBox& bounds) {
  edges_ = rings;
  first_count_ = rings.size();
  operation_ = {Boolean::unite, Winding::positive};
  HARIKO_TRY(noder_.run(rings, &bounds));
  if (!noder_.bends().empty()) {
    return false;
  }
  // One ring that never meets itself has only its direction to get wrong.
  std::uint32_t plain = 0;
  while (plain + 1 < rings.size() && !noder_.is_junction(plain) && !rings[plain].is(Edge::closes)) {
    ++plain;
  }
  if (plain + 1 == rings.size() && !noder_.is_junction(plain)) {
    return twice_area(rings) > 0;
  }
  HARIKO_TRY(find_strands());
  HARIKO_TRY(sweep());
  // Only a strand that is kept has a successor.
  return std::all_of(joints_.begin(), joints_.end(),
                     [&](const Joint& joint) { return strands_[joint.strands[1]].next == joint.strands[0]; });
}

Status Overlay::unite_in_stages(Buffer<Edge>& edges, std::size_t first) {
  HARIKO_GROW(heaped_.assign(edges.span().subspan(first)));
  edges.truncate(first);
  return stack_union(heaped_.span(), edges);
}

Status Overlay::stack_union(Region rings, Buffer<Edge>& stack) {
  constexpr std::size_t few_edges = 24;
  const std::size_t mark = stack.size();
  std::size_t half = rings.size() > few_edges ? rings.size() / 2 : 0;
  while (half > 0 && !rings[half - 1].is(Edge::closes)) {
    --half;
  }
  if (half > 0) {
    HARIKO_TRY(stack_union(rings.first(half), stack));
    HARIKO_TRY(stack_union(rings.subspan(half), stack));
    rings = stack.span().subspan(mark);
  }
  HARIKO_TRY(run(rings, Winding::non_zero, stage_));
  stack.truncate(mark);
  HARIKO_GROW(stack.append(stage_.span()));
  return {};
}

Status Overlay::add_strand(std::uint32_t first_stop, std::uint32_t last_stop) {
  const bool rightward = stops_[first_stop].point.key() < stops_[last_stop].point.key();
  const std::uint32_t left = rightward ? first_stop : last_stop;
  Strand strand = {left, rightward ? last_stop : first_stop, rightward ? 1 : -1, left, {0, 0}};
  strand.winding[stops_[first_stop].edge < first_count_ ? 0 : 1] = strand.step;
  const auto id = static_cast<std::uint32_t>(strands_.size());
  HARIKO_GROW(strands_.push(strand) && joints_.push({stops_[first_stop].point.key(), {id, id - 1}}));
  return {};
}

Status Overlay::find_strands() {
  stops_.clear();
  strands_.clear();
  joints_.clear();
  // A ring repeats its first stop, and has at least two edges.
  HARIKO_GROW(stops_.reserve(edges_.size() + edges_.size() / 2 + noder_.bends().size()));
  const Bend* bend = noder_.bends().data();
  const Bend* const last_bend = bend + noder_.bends().size();
  std::uint32_t strand_start = 0;
  std::size_t ring_joint = 0;
  bool was_rightward = false;
  const auto stop_at = [&](GridPoint point, std::uint32_t edge, bool breaks) {
    const auto stop = static_cast<std::uint32_t>(stops_.size());
    stops_.push_reserved({point, edge});
    return breaks && stop > strand_start ? add_strand(std::exchange(strand_start, stop), stop) : Status{};
  };
  for (std::uint32_t i = 0; i < edges_.size(); ++i) {
    const Edge& edge = edges_[i];
    // A bent edge can step up or down within one column, against its own heading in the sweep.
    const bool bent = bend != last_bend && bend->edge == i;
    const bool rightward = edge.from.key() < (bent ? bend->pixel : edge.to).key();
    HARIKO_TRY(stop_at(edge.from, i, noder_.is_junction(i) || rightward != was_rightward));
    for (; bend != last_bend && bend->edge == i; ++bend) {
      HARIKO_TRY(stop_at(bend->pixel, i, true));
    }
    was_rightward = stops_.back().point.key() < edge.to.key();
    if (edge.is(Edge::closes)) {
      HARIKO_TRY(stop_at(edge.to, none, true));
      joints_[std::exchange(ring_joint, joints_.size())].strands[1] =
          static_cast<std::uint32_t>(strands_.size() - 1);
      strand_start = static_cast<std::uint32_t>(stops_.size());
    }
  }
  return {};
}

/// Lists the strands at a node counter-clockwise: those that start, from the bottom, then those that
/// end, from the top. Strands that end leave the sweep.
Status Overlay::gather_spokes(std::span<const Joint> joints) {
  spokes_.clear();
  HARIKO_GROW(spokes_.reserve(2 * joints.size()));
  for (const Joint& joint : joints) {
    for (const std::uint32_t id : joint.strands) {
      const Strand& strand = strands_[id];
      if (stops_[strand.left].point.key() == joint.key) {
        spokes_.push_reserved(
            {stops_[strand.left + strand.step].point - stops_[strand.left].point, id, true});
      } else if (strand.active) {
        order_.erase(id);
        if (strand.kept) {
          spokes_.push_reserved(
              {stops_[strand.right - strand.step].point - stops_[strand.right].point, id, false});
        }
      }
    }
  }
  small_sort(spokes_.span(), [](const Spoke& a, const Spoke& b) {
    const std::int64_t sine = cross(a.direction, b.direction);
    return a.starts != b.starts ? a.starts : sine != 0 ? sine > 0 : a.strand < b.strand;
  });
  return {};
}

bool Overlay::lies_below(Strand& strand, GridPoint point) {
  while (stops_[strand.reached + strand.step].point.key() < point.key()) {
    strand.reached += strand.step;
  }
  return turn(stops_[strand.reached].point, stops_[strand.reached + strand.step].point, point) > 0;
}

bool Overlay::is_solid(const std::int32_t* winding) const {
  const bool first = fills(operation_.first, winding[0]);
  const bool second = fills(operation_.second, winding[1]);
  switch (operation_.boolean) {
    case Boolean::unite:
      return first || second;
    case Boolean::intersect:
      return first && second;
    case Boolean::subtract:
      return first && !second;
    case Boolean::exclusive_or:
      break;
  }
  return first != second;
}

void Overlay::start_strands(std::span<Spoke> starting, GridPoint node) {
  static constexpr Strand outside = {};
  SweepOrder::Gap gap = order_.find([&](std::uint32_t id) { return lies_below(strands_[id], node); });
  const Strand* below = order_.below(gap) == none ? &outside : &strands_[order_.below(gap)];
  for (std::size_t i = 0; i < starting.size();) {
    const Spoke spoke = starting[i];
    Strand& strand = strands_[spoke.strand];
    // Strands that leave in one direction are the same single edge, and the first stands for all.
    for (++i; i < starting.size() && cross(spoke.direction, starting[i].direction) == 0; ++i) {
      strand.winding[0] += strands_[starting[i].strand].winding[0];
      strand.winding[1] += strands_[starting[i].strand].winding[1];
    }
    if (strand.winding[0] == 0 && strand.winding[1] == 0) {
      continue;
    }
    strand.winding[0] += below->winding[0];
    strand.winding[1] += below->winding[1];
    strand.active = true;
    strand.solid_above = is_solid(strand.winding);
    strand.kept = strand.solid_above != below->solid_above;
    strand.witness_below = below->witness_above;
    strand.witness_above = strand.kept ? spoke.strand : below->witness_above;
    if (strand.kept) {
      kept_.push_reserved(spoke.strand);
    }
    order_.insert(gap, spoke.strand);
    below = &strand;
  }
}

/// The solid of an arriving strand lies clockwise from it, and the next spoke that way ends the wedge.
void Overlay::link_kept_spokes() {
  const auto dropped = [&](const Spoke& spoke) { return !strands_[spoke.strand].kept; };
  const std::size_t count = std::remove_if(spokes_.begin(), spokes_.end(), dropped) - spokes_.begin();
  for (std::size_t i = 0; i < count; ++i) {
    Strand& strand = strands_[spokes_[i].strand];
    if (spokes_[i].starts != strand.solid_above) {
      strand.next = spokes_[(i == 0 ? count : i) - 1].strand;
      strand.ends_in_pinch = count > 2;
    }
  }
}

Status Overlay::sweep() {
  kept_.clear();
  HARIKO_GROW(kept_.reserve(strands_.size()) && order_.reset(strands_.size()));
  // The order of joints at one node does not matter: their spokes are sorted again.
  small_sort(joints_.span(), [](const Joint& a, const Joint& b) { return a.key < b.key; });
  for (std::size_t begin = 0, end = 0; begin < joints_.size(); begin = end) {
    while (end < joints_.size() && joints_[end].key == joints_[begin].key) {
      ++end;
    }
    HARIKO_TRY(gather_spokes(joints_.span().subspan(begin, end - begin)));
    Spoke* const ending =
        std::find_if(spokes_.begin(), spokes_.end(), [](const Spoke& spoke) { return !spoke.starts; });
    if (ending != spokes_.begin()) {
      start_strands({spokes_.begin(), ending}, stops_[strands_[spokes_[0].strand].left].point);
    }
    link_kept_spokes();
  }
  return {};
}

/// `may_extend` says that the last edge written is in this ring, and that nothing else meets its end.
void Overlay::write_strand(const Strand& strand, bool may_extend, Buffer<Edge>& out) {
  const std::int32_t step = strand.solid_above ? strand.step : -strand.step;
  const std::uint32_t last = strand.solid_above ? strand.right : strand.left;
  for (std::uint32_t stop = strand.solid_above ? strand.left : strand.right; stop != last; stop += step) {
    const Stop& start = stops_[step > 0 ? stop : stop - 1];
    const Edge forward = edges_[start.edge].part(start.point, (&start)[1].point);
    const Edge edge = step > 0 ? forward : forward.reversed();
    if (may_extend && out.back().continues_as(edge)) {
      straightened_ |= turn(out.back().from, edge.from, edge.to) != 0;
      out.back().to = edge.to;
    } else {
      out.push_reserved(edge);
      out.back().flags &= ~Edge::pinch;
    }
    may_extend = true;
  }
  out.back().flags |= strand.ends_in_pinch ? Edge::pinch : 0;
}

Status Overlay::write_rings(Buffer<Edge>& out) {
  out.clear();
  ring_pieces_.clear();
  HARIKO_GROW(out.reserve(stops_.size()));
  std::uint32_t pieces = 0;
  for (const std::uint32_t id : kept_) {
    const Strand& lowest = strands_[id];
    if (lowest.piece != none) {
      continue;
    }
    // The sweep meets a ring at the lowest strand of its leftmost point, where the ring is started.
    const std::uint32_t piece = lowest.solid_above ? pieces++ : strands_[lowest.witness_below].piece;
    bool may_extend = false;
    for (Strand* strand = &strands_[lowest.solid_above ? id : lowest.next]; strand->piece == none;
         strand = &strands_[strand->next]) {
      write_strand(*strand, may_extend, out);
      strand->piece = piece;
      may_extend = !strand->ends_in_pinch;
    }
    out.back().flags |= Edge::closes;
    HARIKO_GROW(ring_pieces_.push(piece));
  }
  return {};
}

}  // namespace hariko::exact
