#include "polygon/splice.h"

#include <bit>

#include "core/simd.h"

namespace hariko::exact {
namespace {

using baseline::Ints;

constexpr std::uint32_t mask_bits = 16;

constexpr auto lane_bits = [] {
  std::array<std::int32_t, mask_bits> bits{};
  for (std::uint32_t i = 0; i < mask_bits; ++i) {
    bits[i] = 1 << i;
  }
  return bits;
}();

/// Sorts a handful of items that are nearly in order.
template <class Item, class Less>
void insertion_sort(Item* items, std::uint32_t count, Less less) {
  for (std::uint32_t i = 1; i < count; ++i) {
    for (std::uint32_t k = i; k > 0 && less(items[k], items[k - 1]); --k) {
      std::swap(items[k], items[k - 1]);
    }
  }
}

/// Appends edges that lie within one ring, and leaves the ring open.
void copy_open(Region edges, Buffer<Edge>& out) {
  if (!edges.empty()) {
    out.truncate(std::copy(edges.begin(), edges.end(), out.end()) - out.begin());
    out.back().flags &= ~Edge::closes;
  }
}

void copy_reversed(Region edges, Buffer<Edge>& out) {
  Edge* end = out.end();
  for (std::size_t i = edges.size(); i-- > 0;) {
    *end++ = edges[i].reversed();
  }
  out.truncate(end - out.begin());
}

}  // namespace

bool Splicer::takes(Region cutter) {
  const auto is_pinched = [](const Edge& edge) { return edge.is(Edge::pinch); };
  return !cutter.empty() && cutter.size() <= most_cutter_edges &&
         std::none_of(cutter.begin(), cutter.end(), is_pinched);
}

void Splicer::set_cutter(Region cutter) {
  cutter_ = cutter;
  cutter_box_ = bounding_box(cutter);
  for (std::size_t i = 0; i < cutter.size(); ++i) {
    cutter_boxes_[i] = cutter[i].box();
  }
  cutter_ring_count_ = 0;
  for_each_ring(cutter, [&](std::uint32_t begin, std::uint32_t end) {
    cutter_rings_[cutter_ring_count_++] = {begin, end};
  });
}

void Splicer::select_near() {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < cutter_.size(); ++i) {
    near_[count] = i;
    count += static_cast<std::uint32_t>(cutter_boxes_[i].overlaps(bounds_));
  }
  GridBox all;
  for (std::uint32_t i = 0; i < count; ++i) {
    const GridBox& box = cutter_boxes_[near_[i]];
    near_boxes_.min_x[i] = box.min.x;
    near_boxes_.min_y[i] = box.min.y;
    near_boxes_.max_x[i] = box.max.x;
    near_boxes_.max_y[i] = box.max.y;
    all.include(box.min);
    all.include(box.max);
  }
  std::fill_n(near_boxes_.min_x + count, mask_bits, INT32_MAX);
  near_count_ = count;
  near_box_ = all;
}

/// One bit for each of the near edges from `first` on whose box overlaps `box`.
std::uint32_t Splicer::overlapping(const GridBox& box, std::uint32_t first) const {
  Ints bits(0);
  for (std::uint32_t lane = 0; lane < mask_bits; lane += Ints::size) {
    const auto load = [&](const std::int32_t* values) { return Ints::load_unaligned(values + first + lane); };
    const auto apart =
        (load(near_boxes_.min_x) > Ints(box.max.x)) | (Ints(box.min.x) > load(near_boxes_.max_x)) |
        (load(near_boxes_.min_y) > Ints(box.max.y)) | (Ints(box.min.y) > load(near_boxes_.max_y));
    bits |= xsimd::select(apart, Ints(0), Ints::load_unaligned(&lane_bits[lane]));
  }
  return xsimd::hadd(bits);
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
  const bool on_side = pixel.x == bounds_.min.x || pixel.x == bounds_.max.x || pixel.y == bounds_.min.y ||
                       pixel.y == bounds_.max.y;
  if (crossing_count_ == most_crossings || (on_side && a.direction.x != 0 && a.direction.y != 0)) {
    return false;
  }
  crossings_[crossing_count_++] = {pixel, contact, cross(b.direction, a.direction) > 0, false, 0, 0};
  return true;
}

bool Splicer::crossings_are_alone() const {
  for (const Crossing& crossing : std::span(crossings_, crossing_count_)) {
    // A third edge through the pixel is in contact with one of the two that cross there.
    for (const Contact contact : contacts_) {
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

Splicer::Outcome Splicer::find_crossings() {
  crossing_count_ = 0;
  contacts_.clear();
  for (std::uint32_t i = 0; i < subject_.size() && near_count_ > 0; ++i) {
    const GridBox box = subject_[i].box();
    if (!box.overlaps(near_box_)) {
      continue;
    }
    for (std::uint32_t first = 0; first < near_count_; first += mask_bits) {
      for (std::uint32_t mask = overlapping(box, first); mask != 0; mask &= mask - 1) {
        if (!contacts_.push({i, near_[first + std::countr_zero(mask)]})) {
          return Outcome::out_of_memory;
        }
      }
    }
  }
  for (const Contact contact : contacts_) {
    if (!examine(contact)) {
      return Outcome::declined;
    }
  }
  return crossings_are_alone() ? Outcome::changed : Outcome::declined;
}

/// Also links the crossings along the subject. Returns whether a ring was swallowed.
bool Splicer::copy_uncrossed_subject_rings(Buffer<Edge>& out) {
  insertion_sort(crossings_, crossing_count_, [&](const Crossing& a, const Crossing& b) {
    const Edge& edge = subject_[a.edges.subject];
    return a.edges.subject == b.edges.subject && edge.progress(a.pixel) < edge.progress(b.pixel);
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
      copy_open(subject_.subspan(begin, end - begin), out);
      out.back().flags |= Edge::closes;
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
  insertion_sort(order, crossing_count_, [](std::uint64_t a, std::uint64_t b) { return a < b; });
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
  copy_open(subject_.subspan(first + 1, (wraps ? ring.end : last) - first - 1), out);
  if (wraps) {
    copy_open(subject_.subspan(ring.begin, last - ring.begin), out);
  }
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
  select_near();
  if (const Outcome found = find_crossings(); found != Outcome::changed) {
    return found;
  }
  out.clear();
  if (!out.reserve(subject.size() + cutter_.size() + 2 * crossing_count_)) {
    return Outcome::out_of_memory;
  }
  const bool swallowed = copy_uncrossed_subject_rings(out);
  const bool holed = copy_uncrossed_cutter_rings(out);
  for (std::uint8_t first = 0; first < crossing_count_; ++first) {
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
