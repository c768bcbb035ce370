#include "polygon/simplifier.h"

#include "core/sort.h"

namespace hariko::exact {
namespace {

constexpr std::size_t corners_per_leaf = 64;
/// Longer stretches are halved whatever their shape, which bounds the work at n log n.
constexpr std::uint32_t lopsided_from = 256;

}  // namespace

Deviation farthest_corner(std::span<const GridPoint> path, std::uint32_t first, std::uint32_t last) {
  const GridPoint chord = path[last] - path[first];
  const auto chord_squared = static_cast<double>(dot(chord, chord));
  Deviation farthest;
  double largest = -1;
  for (std::uint32_t i = first + 1; i < last; ++i) {
    // The squared distance, times the chord's squared length.
    const GridPoint v = path[i] - path[first];
    const auto across = static_cast<double>(cross(chord, v));
    const auto along = static_cast<double>(dot(chord, v));
    const double past = std::max({0.0, -along, along - chord_squared});
    const double measure =
        chord_squared == 0 ? static_cast<double>(dot(v, v)) : across * across + past * past;
    if (measure > largest) {
      largest = measure;
      farthest.corner = i;
    }
  }
  farthest.distance = std::sqrt(std::max(largest, 0.0) / std::max(chord_squared, 1.0));
  return farthest;
}

Simplifier::Simplifier(const Allocator* allocator)
    : corners_(allocator), path_(allocator), fixed_(allocator), pending_(allocator) {}

void Simplifier::build_tree(std::size_t begin, std::size_t end, int axis) {
  if (end - begin > corners_per_leaf) {
    const std::size_t middle = begin + (end - begin) / 2;
    std::nth_element(&corners_[begin], &corners_[middle], corners_.begin() + end,
                     [axis](const Corner& a, const Corner& b) { return a.point[axis] < b.point[axis]; });
    build_tree(begin, middle, 1 - axis);
    build_tree(middle + 1, end, 1 - axis);
  }
}

/// Whether a corner from outside the stretch lies on its shortcut, or between the two.
bool Simplifier::blocks(const Stretch& stretch, const Corner& corner) const {
  const auto count = static_cast<std::uint32_t>(ring_.size());
  if (corner.edge - ring_begin_ < count) {
    const std::uint32_t index = corner.edge - ring_begin_;
    const std::uint32_t position = index - rotation_ + (index < rotation_ ? count : 0);
    if ((stretch.first <= position && position <= stretch.last) || (position == 0 && stretch.last == count)) {
      return false;
    }
  }
  const GridPoint p = corner.point;
  const GridPoint start = path_[stretch.first];
  const GridPoint end = path_[stretch.last];
  const std::int64_t side = turn(start, end, p);
  if (std::abs(static_cast<double>(side)) > tolerance_ * static_cast<double>(taxicab(end - start))) {
    return false;
  }
  bool between = side == 0 && GridBox::around(start, end).contains(p);
  GridPoint a = end;
  for (std::uint32_t i = stretch.first; i <= stretch.last && !(between && side == 0); ++i) {
    const GridPoint b = path_[i];
    if (b == p) {
      return true;
    }
    between ^= (a.y > p.y) != (b.y > p.y) && (turn(a, b, p) > 0) == (b.y > p.y);
    a = b;
  }
  return between;
}

bool Simplifier::is_blocked(const Stretch& stretch, const GridBox& box, std::size_t begin, std::size_t end,
                            int axis) const {
  const auto in_the_way = [&](const Corner& corner) {
    return box.contains(corner.point) && blocks(stretch, corner);
  };
  if (end - begin <= corners_per_leaf) {
    return std::any_of(corners_.begin() + begin, corners_.begin() + end, in_the_way);
  }
  const std::size_t middle = begin + (end - begin) / 2;
  const std::int32_t at = corners_[middle].point[axis];
  return in_the_way(corners_[middle]) ||
         (box.min[axis] <= at && is_blocked(stretch, box, begin, middle, 1 - axis)) ||
         (box.max[axis] >= at && is_blocked(stretch, box, middle + 1, end, 1 - axis));
}

inline const Edge& Simplifier::edge_at(std::uint32_t position) const {
  return ring_[position + rotation_ - (position + rotation_ >= ring_.size() ? ring_.size() : 0)];
}

inline void Simplifier::keep(Stretch stretch, Buffer<Edge>& out) const {
  out.push_reserved(
      Edge::between(path_[stretch.first], path_[stretch.last], edge_at(stretch.first).open_flags()));
}

Status Simplifier::simplify_stretch(Stretch whole, Buffer<Edge>& out) {
  HARIKO_GROW(pending_.assign(1, whole));
  while (!pending_.empty()) {
    const Stretch stretch = pending_.back();
    pending_.pop();
    const Deviation deviation = farthest_corner(path_.span(), stretch.first, stretch.last);
    bool stands = deviation.corner == none;
    if (!stands && deviation.distance <= tolerance_ && path_[stretch.first] != path_[stretch.last]) {
      GridBox box;
      for (std::uint32_t i = stretch.first; i <= stretch.last; ++i) {
        box.include(path_[i]);
      }
      stands = !is_blocked(stretch, box, 0, corners_.size(), 0);
    }
    if (stands) {
      keep(stretch, out);
      continue;
    }
    const std::uint32_t count = stretch.last - stretch.first;
    const std::uint32_t least = count < lopsided_from ? 1 : count / 16;
    const std::uint32_t middle = std::clamp(deviation.corner, stretch.first + least, stretch.last - least);
    HARIKO_GROW(pending_.push({middle, stretch.last}) && pending_.push({stretch.first, middle}));
  }
  return {};
}

/// Three corners that stay, and are not in line, keep the ring from collapsing.
void Simplifier::fix_a_triangle() {
  const auto width = [&](std::uint32_t a, std::uint32_t b) {
    return std::abs(turn(path_[0], path_[a], path_[b]));
  };
  if (fixed_.size() >= 2 && width(fixed_[0], fixed_.back()) > 0) {
    return;
  }
  const auto count = static_cast<std::uint32_t>(ring_.size());
  const std::uint32_t opposite = farthest_corner(path_.span(), 0, count).corner;
  std::uint32_t widest = 1;
  for (std::uint32_t i = 2; i < count; ++i) {
    widest = width(opposite, i) > width(opposite, widest) ? i : widest;
  }
  fixed_.push_reserved(opposite);
  fixed_.push_reserved(widest);
  sort_items(fixed_.begin(), fixed_.end());
  fixed_.truncate(std::unique(fixed_.begin(), fixed_.end()) - fixed_.begin());
}

Status Simplifier::simplify_ring(Buffer<Edge>& out) {
  const auto count = static_cast<std::uint32_t>(ring_.size());
  const auto leftmost = [](const Edge& a, const Edge& b) { return a.from.key() < b.from.key(); };
  rotation_ =
      static_cast<std::uint32_t>(std::min_element(ring_.begin(), ring_.end(), leftmost) - ring_.begin());
  HARIKO_GROW(path_.resize(count + 1));
  for (std::uint32_t i = 0; i <= count; ++i) {
    path_[i] = edge_at(i).from;
  }
  HARIKO_GROW(fixed_.reserve(count + 2));
  fixed_.clear();
  const double sharp_squared = sharp_ * sharp_;
  for (std::uint32_t i = 1; i < count; ++i) {
    const Edge& in = edge_at(i - 1);
    const Edge& leaving = edge_at(i);
    const GridPoint chord = leaving.to - in.from;
    const auto bend = static_cast<double>(cross(leaving.from - in.from, chord));
    const std::uint16_t either = in.flags | leaving.flags;
    const bool at_seam =
        (either & Edge::portal) != 0 && (bend != 0 || in.is(Edge::portal) != leaving.is(Edge::portal));
    if (at_seam || (either & Edge::pinch) != 0 ||
        bend * bend > sharp_squared * static_cast<double>(dot(chord, chord))) {
      fixed_.push_reserved(i);
    }
  }
  fix_a_triangle();
  fixed_.push_reserved(count);
  for (std::uint32_t first = 0; const std::uint32_t last : fixed_) {
    if (last == first + 1) {
      keep({first, last}, out);
    } else {
      HARIKO_TRY(simplify_stretch({first, last}, out));
    }
    first = last;
  }
  out.back().flags |= Edge::closes;
  return {};
}

Status Simplifier::run(Region region, double tolerance, Effort effort, Buffer<Edge>& out) {
  tolerance_ = tolerance;
  sharp_ = effort == Effort::quick ? tolerance : 2 * tolerance;
  out.clear();
  HARIKO_GROW(out.reserve(region.size()) && corners_.resize(region.size()));
  for (std::uint32_t i = 0; i < region.size(); ++i) {
    corners_[i] = {region[i].from, i};
  }
  build_tree(0, corners_.size(), 0);
  for (ring_begin_ = 0; ring_begin_ < region.size();
       ring_begin_ += static_cast<std::uint32_t>(ring_.size())) {
    ring_ = region.subspan(ring_begin_, ring_end(region, ring_begin_) - ring_begin_);
    HARIKO_TRY(simplify_ring(out));
  }
  return {};
}

}  // namespace hariko::exact
