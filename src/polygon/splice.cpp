#include "polygon/splice.h"

#include <bit>

#include "polygon/small_sort.h"

namespace hariko::exact {
namespace {

void copy_reversed(Region edges, Buffer<Edge>& out) {
  Edge* end = out.end();
  for (std::size_t i = edges.size(); i-- > 0;) {
    *end++ = edges[i].reversed();
  }
  out.truncate(end - out.begin());
}

}  // namespace

/// For a box that overlaps the cutter's.
inline GridBox Splicer::bands_of(const GridBox& box) const {
  const GridPoint low = box.min - cutter_box_.min;
  const GridPoint high = box.max - cutter_box_.min;
  return {{std::max(low.x, 0) >> band_shift_, std::max(low.y, 0) >> band_shift_},
          {std::min(high.x >> band_shift_, bands - 1), std::min(high.y >> band_shift_, bands - 1)}};
}

bool Splicer::set_cutter(Region cutter, const GridBox& box) {
  if (cutter.size() > std::size_t{most_sets} * edges_per_set) {
    return false;
  }
  cutter_ = cutter;
  cutter_box_ = box;
  const int shift = band_shift_ =
      std::bit_width(static_cast<std::uint32_t>(std::max(box.size().x, box.size().y) / bands));
  cutter_ring_count_ = 0;
  std::uint16_t flags = 0;
  for (std::uint32_t ring_begin = 0, first = 0; first < cutter.size(); first += edges_per_set) {
    BandIndex& index = index_[first / edges_per_set] = {};
    EdgeSet bit = 1;
    for (std::uint32_t i = first; i < cutter.size() && bit != 0; ++i, bit <<= 1) {
      const Edge& edge = cutter[i];
      const GridBox reach = GridBox::around(edge.from - box.min, edge.to - box.min);
      index.starting_by[0][reach.min.x >> shift] |= bit;
      index.starting_by[1][reach.min.y >> shift] |= bit;
      index.ending_from[0][reach.max.x >> shift] |= bit;
      index.ending_from[1][reach.max.y >> shift] |= bit;
      flags |= edge.flags;
      if (edge.is(Edge::closes)) {
        cutter_rings_[cutter_ring_count_++] = {std::exchange(ring_begin, i + 1), i + 1};
      }
    }
    for (std::int32_t band = 1; band < bands; ++band) {
      for (int axis = 0; axis < 2; ++axis) {
        index.starting_by[axis][band] |= index.starting_by[axis][band - 1];
        index.ending_from[axis][bands - 1 - band] |= index.ending_from[axis][bands - band];
      }
    }
  }
  return (flags & Edge::pinch) == 0;
}

/// False when there are too many.
bool Splicer::find_contacts() {
  const GridBox cutter_box = cutter_box_;
  const std::size_t sets = (cutter_.size() + edges_per_set - 1) / edges_per_set;
  std::uint32_t count = 0;
  for (const Edge& edge : subject_) {
    const GridBox box = edge.box();
    if (!box.overlaps(cutter_box)) {
      continue;
    }
    const auto [low, high] = bands_of(box);
    for (std::uint32_t set = 0; set < sets; ++set) {
      if (count + edges_per_set > most_contacts) {
        return false;
      }
      const BandIndex& index = index_[set];
      EdgeSet near = index.starting_by[0][high.x] & index.starting_by[1][high.y] &
                     index.ending_from[0][low.x] & index.ending_from[1][low.y];
      for (; near != 0; near &= near - 1) {
        const std::uint32_t other = set * edges_per_set + std::countr_zero(near);
        contacts_[count] = {static_cast<std::uint32_t>(&edge - subject_.data()), other};
        count += static_cast<std::uint32_t>(box.overlaps(cutter_[other].box()));
      }
    }
  }
  contact_count_ = count;
  return true;
}

/// Records the two edges' crossing, if they have one. False when they are not in general position.
bool Splicer::examine(Contact contact) {
  const Edge& a = subject_[contact.subject];
  const Edge& b = cutter_[contact.cutter];
  const std::int64_t a_start = b.side(a.from);
  const std::int64_t a_end = b.side(a.to);
  const std::int64_t b_start = a.side(b.from);
  const std::int64_t b_end = a.side(b.to);
  const bool clear = b.clears(std::min(std::abs(a_start), std::abs(a_end))) &&
                     a.clears(std::min(std::abs(b_start), std::abs(b_end)));
  if (clear) [[likely]] {
    if (((a_start ^ a_end) & (b_start ^ b_end)) >= 0) {
      return true;
    }
  } else if (b.passes_through(a.from) || b.passes_through(a.to) || a.passes_through(b.from) ||
             a.passes_through(b.to)) {
    return false;
  }
  GridPoint pixel;
  if (!find_crossing(a, b, pixel)) {
    return true;
  }
  // A slanted edge that is bent onto the bounds' side would concern the cell beyond it.
  if (crossing_count_ == most_crossings ||
      (bounds_.has_on_side(pixel) && a.direction.x != 0 && a.direction.y != 0)) {
    return false;
  }
  crossings_[crossing_count_++] = {pixel, contact, cross(b.direction, a.direction) > 0, false, 0, 0};
  return true;
}

/// A third edge through a crossing's pixel is in contact with one of the two that cross there.
bool Splicer::crossings_are_alone() const {
  for (const Crossing& crossing : std::span(crossings_, crossing_count_)) {
    for (const Contact contact : std::span(contacts_, contact_count_)) {
      const bool same_subject = contact.subject == crossing.edges.subject;
      if (same_subject != (contact.cutter == crossing.edges.cutter) &&
          (same_subject ? cutter_[contact.cutter] : subject_[contact.subject])
              .passes_through(crossing.pixel)) {
        return false;
      }
    }
  }
  return true;
}

/// Also links the crossings along the subject. Returns whether a ring was swallowed.
bool Splicer::copy_uncrossed_subject_rings(Buffer<Edge>& out) {
  small_sort(std::span(crossings_, crossing_count_), [&](const Crossing& a, const Crossing& b) {
    const Edge& edge = subject_[a.edges.subject];
    return a.edges.subject != b.edges.subject ? a.edges.subject < b.edges.subject
                                              : edge.progress(a.pixel) < edge.progress(b.pixel);
  });
  bool swallowed = false;
  std::uint8_t crossing = 0;
  for_each_ring(subject_, [&](std::uint32_t begin, std::uint32_t end) {
    const std::uint8_t first = crossing;
    for (; crossing < crossing_count_ && crossings_[crossing].edges.subject < end; ++crossing) {
      subject_ring_of_[crossing] = {begin, end};
      crossings_[crossing].next_on_subject = crossing + 1;
    }
    if (crossing > first) {
      crossings_[crossing - 1].next_on_subject = first;
    } else if (cutter_box_.contains(subject_[begin].from) && encloses(cutter_, subject_[begin].from)) {
      swallowed = true;
    } else {
      out.truncate(std::copy(&subject_[begin], subject_.data() + end, out.end()) - out.begin());
    }
  });
  return swallowed;
}

/// Also links the crossings along the cutter. Returns whether a ring made a hole.
bool Splicer::copy_uncrossed_cutter_rings(Buffer<Edge>& out) {
  std::uint64_t order[most_crossings];
  for (std::uint32_t i = 0; i < crossing_count_; ++i) {
    const std::uint64_t edge = crossings_[i].edges.cutter;
    order[i] = edge << 48 | cutter_[edge].progress(crossings_[i].pixel) << 8 | i;
  }
  small_sort(std::span(order, crossing_count_), [](std::uint64_t a, std::uint64_t b) { return a < b; });
  const auto crossing_at = [&](std::uint32_t rank) { return static_cast<std::uint8_t>(order[rank]); };
  bool holed = false;
  std::uint32_t rank = 0;
  for (const Extent ring : std::span(cutter_rings_, cutter_ring_count_)) {
    const std::uint32_t first = rank;
    for (; rank < crossing_count_ && order[rank] >> 48 < ring.end; ++rank) {
      cutter_ring_of_[crossing_at(rank)] = ring;
      crossings_[crossing_at(rank)].previous_on_cutter = crossing_at(rank == first ? rank : rank - 1);
    }
    if (rank > first) {
      crossings_[crossing_at(first)].previous_on_cutter = crossing_at(rank - 1);
    } else if (bounds_.contains(cutter_[ring.begin].from) && encloses(subject_, cutter_[ring.begin].from)) {
      copy_reversed(cutter_.subspan(ring.begin, ring.end - ring.begin), out);
      out.back().flags |= Edge::closes;
      holed = true;
    }
  }
  return holed;
}

void Splicer::follow_subject(std::uint8_t exit, Buffer<Edge>& out) const {
  const Crossing& start = crossings_[exit];
  const Crossing& stop = crossings_[start.next_on_subject];
  const std::uint32_t first = start.edges.subject;
  const std::uint32_t last = stop.edges.subject;
  const bool wraps = start.next_on_subject < exit;
  if (first == last && !wraps) {
    out.push_reserved(subject_[first].part(start.pixel, stop.pixel));
    return;
  }
  const Extent ring = subject_ring_of_[exit];
  out.push_reserved(subject_[first].part(start.pixel, subject_[first].to));
  copy_between(subject_.subspan(ring.begin, ring.end - ring.begin), first - ring.begin, last - ring.begin,
               out);
  out.push_reserved(subject_[last].part(subject_[last].from, stop.pixel));
}

void Splicer::follow_cutter(std::uint8_t entry, Buffer<Edge>& out) const {
  const Crossing& start = crossings_[entry];
  const Crossing& stop = crossings_[start.previous_on_cutter];
  const std::uint32_t first = start.edges.cutter;
  const std::uint32_t last = stop.edges.cutter;
  if (first == last && cutter_[first].progress(stop.pixel) < cutter_[first].progress(start.pixel)) {
    out.push_reserved(cutter_[first].part(stop.pixel, start.pixel).reversed());
    return;
  }
  const Extent ring = cutter_ring_of_[entry];
  const bool wraps = last >= first;
  const std::uint32_t lowest = wraps ? ring.begin : last + 1;
  out.push_reserved(cutter_[first].part(cutter_[first].from, start.pixel).reversed());
  copy_reversed(cutter_.subspan(lowest, first - lowest), out);
  if (wraps) {
    copy_reversed(cutter_.subspan(last + 1, ring.end - last - 1), out);
  }
  out.push_reserved(cutter_[last].part(stop.pixel, cutter_[last].to).reversed());
}

Splicer::Outcome Splicer::subtract(Region subject, const GridBox& bounds, Buffer<Edge>& out) {
  subject_ = subject;
  bounds_ = bounds;
  crossing_count_ = 0;
  if (!find_contacts() ||
      !std::all_of(contacts_, contacts_ + contact_count_,
                   [&](Contact contact) { return examine(contact); }) ||
      !crossings_are_alone()) {
    return Outcome::declined;
  }
  out.clear();
  if (!out.reserve(subject.size() + cutter_.size() + 2 * crossing_count_)) {
    return Outcome::out_of_memory;
  }
  const bool swallowed = copy_uncrossed_subject_rings(out);
  const bool holed = copy_uncrossed_cutter_rings(out);
  for (std::uint32_t first = 0; first < crossing_count_; ++first) {
    if (crossings_[first].enters || crossings_[first].used) {
      continue;
    }
    for (std::uint8_t exit = first; !crossings_[exit].used;) {
      const std::uint8_t entry = crossings_[exit].next_on_subject;
      if (crossings_[exit].enters || !crossings_[entry].enters) [[unlikely]] {
        return Outcome::declined;  // Crossings alternate unless a loaded shape was forged.
      }
      crossings_[exit].used = true;
      follow_subject(exit, out);
      follow_cutter(entry, out);
      exit = crossings_[entry].previous_on_cutter;
    }
    out.back().flags |= Edge::closes;
  }
  return crossing_count_ > 0 || swallowed || holed ? Outcome::changed : Outcome::unchanged;
}

}  // namespace hariko::exact
