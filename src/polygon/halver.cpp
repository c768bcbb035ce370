#include "polygon/halver.h"

#include "core/sort.h"

namespace hariko::exact {

Result<bool> Halver::cross_ring(std::uint32_t begin, std::uint32_t end) {
  const auto first = static_cast<std::uint32_t>(crossings_.size());
  const auto coordinate = axis_ == 0 ? &GridPoint::x : &GridPoint::y;
  for (std::uint32_t i = begin; i < end; ++i) {
    const Edge& edge = region_[i];
    const std::int64_t start = edge.from.*coordinate - at_;
    const std::int64_t stop = edge.to.*coordinate - at_;
    if (start * stop > 0 || (stop == 0 && start != 0)) {
      continue;
    }
    // A vertex on the line serves as the crossing, if the ring goes on to the other side.
    if (start == 0 && (region_[i == begin ? end - 1 : i - 1].from.*coordinate - at_) * stop >= 0) {
      return false;
    }
    const auto next = static_cast<std::uint32_t>(crossings_.size() + 1);
    HARIKO_GROW(
        crossings_.push({meeting_point(edge, axis_, at_), i, begin, end, next, none, stop < 0, false}));
  }
  if (crossings_.size() > first) {
    crossings_.back().next = first;
  }
  return true;
}

bool Halver::passes_through(const Crossing& crossing, GridPoint pixel) const {
  const std::uint32_t before = (crossing.edge == crossing.ring_begin ? crossing.ring_end : crossing.edge) - 1;
  return region_[crossing.edge].passes_through(pixel) ||
         (region_[before].to == crossing.point && region_[before].passes_through(pixel));
}

/// An edge that reaches another's pixel passes every one between, so only neighbours are compared.
bool Halver::pair_crossings(const GridBox& bounds) {
  const int along = 1 - axis_;
  sort_items(order_.begin(), order_.end());
  for (std::size_t rank = 0; rank < order_.size(); ++rank) {
    Crossing& crossing = crossings_[static_cast<std::uint32_t>(order_[rank])];
    crossing.partner = static_cast<std::uint32_t>(order_[rank ^ 1]);
    const Edge& edge = region_[crossing.edge];
    // A slanted edge that is bent onto the bounds' side would concern the cell beyond it.
    const bool on_side =
        crossing.point[along] == bounds.min[along] || crossing.point[along] == bounds.max[along];
    if ((on_side && edge.direction[along] != 0 && edge.from != crossing.point) ||
        crossing.to_low == crossings_[crossing.partner].to_low) {
      return false;
    }
    if (rank > 0) {
      const Crossing& below = crossings_[static_cast<std::uint32_t>(order_[rank - 1])];
      if (passes_through(below, crossing.point) || passes_through(crossing, below.point)) {
        return false;
      }
    }
  }
  return true;
}

Result<bool> Halver::cross(Region region, const GridBox& bounds, int axis, std::int32_t at) {
  region_ = region;
  axis_ = axis;
  at_ = at;
  crossings_.clear();
  for (std::uint32_t begin = 0, end = 0; begin < region.size(); begin = end) {
    end = ring_end(region, begin);
    if (Result<bool> clean = cross_ring(begin, end); !clean || !clean.value()) {
      return clean;
    }
  }
  HARIKO_GROW(order_.resize(crossings_.size()));
  for (std::uint32_t i = 0; i < crossings_.size(); ++i) {
    order_[i] = crossings_[i].point[1 - axis] * (std::int64_t{1} << 32) + i;
  }
  return pair_crossings(bounds);
}

bool Halver::adds_vertex_at(GridPoint point) const {
  const auto adds = [&](std::int64_t place) {
    const Crossing& crossing = crossings_[static_cast<std::uint32_t>(place)];
    return crossing.point == point && region_[crossing.edge].from != point;
  };
  return !order_.empty() && (adds(order_[0]) || adds(order_.back()));
}

void Halver::follow(const Crossing& start, const Crossing& stop, Buffer<Edge>& out) const {
  out.push_reserved(region_[start.edge].part(start.point, region_[start.edge].to));
  copy_between(region_.subspan(start.ring_begin, start.ring_end - start.ring_begin),
               start.edge - start.ring_begin, stop.edge - start.ring_begin, out);
  if (const Edge& last = region_[stop.edge]; last.from != stop.point) {
    out.push_reserved(last.part(last.from, stop.point));
  }
}

Status Halver::write_half(bool low, Buffer<Edge>& out) {
  out.clear();
  HARIKO_GROW(out.reserve(region_.size() + 2 * crossings_.size()));
  const Crossing* crossed = crossings_.begin();
  for (std::uint32_t begin = 0, end = 0; begin < region_.size(); begin = end) {
    if (crossed != crossings_.end() && crossed->ring_begin == begin) {
      end = crossed->ring_end;
      crossed = std::find_if(crossed, std::as_const(crossings_).end(),
                             [&](const Crossing& other) { return other.ring_begin != begin; });
    } else {
      end = ring_end(region_, begin);
      HARIKO_GROW((region_[begin].from[axis_] < at_) != low ||
                  out.append(region_.subspan(begin, end - begin)));
    }
  }
  for (Crossing& first : crossings_) {
    if (first.to_low != low || first.used) {
      continue;
    }
    for (Crossing* entry = &first; !std::exchange(entry->used, true);) {
      const Crossing& exit = crossings_[entry->next];
      follow(*entry, exit, out);
      entry = &crossings_[exit.partner];
      out.push_reserved(Edge::between(exit.point, entry->point, Edge::portal));
    }
    out.back().flags |= Edge::closes;
  }
  return {};
}

}  // namespace hariko::exact
