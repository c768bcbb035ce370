#include "stroke/knot_outline.h"

#include <algorithm>

#include "stroke/kernel.h"

namespace hariko::stroke {
namespace {

/// Below the rounding of floats, and far above that of doubles, as a fraction of the loop's size.
constexpr double nudge = 0x1p-24;
/// An edge that is shorter than this many fringes becomes one corner, if that moves no more area than the
/// second, in square fringes.
constexpr float short_edge = 0.5F;
constexpr float unseen_area = 0.02F;

/// Where `b` and `c` can become one corner, and twice the area that this moves, squared. It is the
/// point that least turns the edges on either side, each weighed by its length.
std::pair<Vec2, float> merged(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const Vec2 half = (c - b) / 2;
  const Vec2 in = perpendicular(b - a);
  const Vec2 out = perpendicular(d - c);
  const float stiffness = dot(half, half);
  const float in_miss = -dot(in, half);
  const float out_miss = dot(out, half);
  const Vec2 pull = in * in_miss + out * out_miss;
  const float sine = cross(in, out);
  const float determinant = sine * sine + stiffness * (dot(in, in) + dot(out, out) + stiffness);
  const Vec2 shift = (perpendicular(in * out_miss - out * in_miss) * sine + pull * stiffness) /
                     std::max(determinant, 1e-30F);
  const Vec3 moved = {dot(in, shift) - in_miss, dot(out, shift) - out_miss, 2 * cross(half, shift)};
  return {b + half + shift, dot(moved, moved)};
}

/// An outline may be all arcs, so they are finer than a fan's.
Arc arc_at(const Nib& nib, const Station& station) {
  return {station.section.core, station.section.rim, nib.tolerance * 0.75F};
}

}  // namespace

void KnotOutline::add(const Station& station, Vec2 offset, float v) {
  const Vec2 position = station.position - origin_ + offset;
  x_[loop_.size()] = position.x;
  y_[loop_.size()] = position.y;
  size_ = std::max(size_, std::abs(position.x) + std::abs(position.y));
  loop_.push_reserved({position, {station.u, v}});
}

/// The right side of a joint, as seen going forward or `backward`.
void KnotOutline::add_joint(const Nib& nib, const Station& station, bool backward) {
  const Vec2 in = backward ? -station.out.direction : station.in.direction;
  const Vec2 out = backward ? -station.in.direction : station.out.direction;
  const float slope = backward ? -station.slope : station.slope;
  const float half = station.half_width();
  const float v = backward ? 1 : 0;
  const float retreat = half * std::max(-slope, std::abs(cross(in, out)));
  if (slope >= 0
          ? is_mitred(nib, slope, station.section.rim)
          : retreat < std::min(station.in.length, station.out.length) && slope > -fringe::reversal_slope) {
    add(station, fringe::mitre(in, slope) * -half, v);
    return;
  }
  add(station, perpendicular(in) * -half, v);
  if (slope < 0) {
    add(station, {}, 0.5F);
  } else if (nib.style.join == Join::round) {
    const Arc arc = arc_at(nib, station);
    arc.for_each_ray(-perpendicular(in), -perpendicular(out),
                     [&](Vec2 ray) { add(station, ray * (half + arc.bulge()), v); });
  }
  add(station, perpendicular(out) * -half, v);
}

/// From the right side to the left one, as seen going out by that end.
void KnotOutline::add_end(const Nib& nib, const Station& station, bool at_start) {
  const bool cap = station.in.length == 0 || station.out.length == 0;
  const float way = at_start ? -1 : 1;
  const Vec2 forward = station.in.length == 0 ? station.out.direction : station.in.direction;
  const float half = station.half_width();
  const Vec2 left = fringe::mitre(forward, station.slope) * way;
  const Vec2 beyond = forward * (cap && nib.style.cap == Cap::square ? way * half : 0);
  const auto v_at = [&](Vec2 ray) { return 0.5F + cross(forward, ray) / 2; };
  add(station, beyond - left * half, at_start ? 1 : 0);
  loop_.back().cut = !cap;
  loop_.back().rib = cap ? nullptr : &station;
  if (cap && nib.style.cap == Cap::round) {
    const Arc arc = arc_at(nib, station);
    arc.for_each_ray(-left, left, [&](Vec2 ray) { add(station, ray * (half + arc.bulge()), v_at(ray)); });
  }
  add(station, beyond + left * half, at_start ? 0 : 1);
  loop_.back().rib = cap ? nullptr : &station;
}

Status KnotOutline::trace(const Nib& nib, std::span<const Station> stations) {
  origin_ = stations[0].position;
  loop_.clear();
  size_ = 0;
  const std::size_t most = stations.size() * (most_arc_steps + 5) + path_overrun;
  HARIKO_GROW(loop_.reserve(most) && x_.resize(most) && y_.resize(most) && near_.resize(most) &&
              corners_.reserve(2 * most));
  for (const bool backward : {false, true}) {
    add_end(nib, backward ? stations.back() : stations.front(), !backward);
    for (std::size_t i = 1; i + 1 < stations.size(); ++i) {
      add_joint(nib, stations[backward ? stations.size() - 1 - i : i], backward);
    }
  }
  walk(nib.style.fringe);
  return {};
}

/// A corner of the loop, moved by a hair so that no three lines meet.
Point KnotOutline::nudged(std::uint32_t i) const {
  std::uint32_t noise = (i + 1) * 0x9e3779b1;
  noise = (noise ^ noise >> 15) * 0x85ebca6b;
  return widened(loop_[i].position) +
         Point{static_cast<double>(noise >> 16), static_cast<double>(noise & 0xffff)} *
             (size_ * nudge * 0x1p-16);
}

std::uint32_t KnotOutline::lowest() const {
  const float least =
      *std::min_element(y_.data(), y_.data() + loop_.size()) + size_ * static_cast<float>(4 * nudge);
  std::uint32_t best = 0;
  for (std::uint32_t i = 1; i < loop_.size(); ++i) {
    best = y_[i] <= least && (y_[best] > least || nudged(i).y < nudged(best).y) ? i : best;
  }
  return best;
}

/// Where the outline leaves the edge that it is on.
KnotOutline::Place KnotOutline::next_turn(Place on) {
  const auto count = static_cast<std::uint32_t>(loop_.size());
  const auto after = [&](std::uint32_t i) { return i + 1 == count ? 0 : i + 1; };
  const std::size_t found = find_near_(x_.data(), y_.data(), count, on.edge, size_, near_.data());
  Place next = {after(on.edge), 0};
  if (found == 0) {
    return next;
  }
  const Point from = nudged(on.edge);
  const Point step = nudged(next.edge) - from;
  double nearest = 1;
  for (const std::uint32_t other : near_.span().first(found)) {
    const Point start = nudged(other) - from;
    const Point end = nudged(after(other)) - from;
    const double left = cross(step, start);
    const double right = -cross(step, end);
    const double along = left > 0 && right > 0 ? cross(end, start) / (left + right) : 1;
    if (along > on.along && along < nearest) {
      nearest = along;
      next = {other, left / (left + right)};
    }
  }
  return next;
}

void KnotOutline::add_corner(const Corner& corner, float fringe) {
  const auto squared = [](float value) { return value * value; };
  corners_.push_reserved(corner);
  if (corners_.size() >= 2) {
    // An edge this short has no direction to speak of.
    Corner& last = corners_.end()[-2];
    if (dot(corner.position - last.position, corner.position - last.position) < squared(fringe / 64)) {
      last = corner.rib != nullptr ? corner : last;
      last.cut = corner.cut;
      corners_.pop();
      return;
    }
  }
  for (; corners_.size() > 4; corners_.pop()) {
    Corner* const last = corners_.end() - 4;
    const Vec2 edge = last[2].position - last[1].position;
    if (dot(edge, edge) > squared(short_edge * fringe) || last[0].cut || last[1].cut || last[2].cut) {
      break;
    }
    const auto [position, moved] =
        merged(last[0].position, last[1].position, last[2].position, corner.position);
    // At the largest sizes it overflows, and may not be a number.
    if (!(moved <= squared(2 * unseen_area * squared(fringe)))) {
      break;
    }
    last[1].position = position;
    last[2] = corner;
  }
}

void KnotOutline::walk(float fringe) {
  for (Buffer<float>* column : {&x_, &y_}) {
    std::fill_n(column->data() + loop_.size(), path_overrun, (*column)[0]);
  }
  find_near_ = HARIKO_KERNEL(find_rightward_edges);
  corners_.clear();
  const Place start = {lowest(), 0};
  Place place = start;
  for (std::size_t steps = 2 * loop_.size(); steps > 0; --steps) {
    Corner corner = loop_[place.edge];
    if (place.along > 0) {
      const Corner& end = loop_[place.edge + 1 == loop_.size() ? 0 : place.edge + 1];
      const auto along = static_cast<float>(place.along);
      corner = {corner.position + (end.position - corner.position) * along,
                corner.uv + (end.uv - corner.uv) * along, corner.cut};
    }
    add_corner(corner, fringe);
    place = next_turn(place);
    if (place.edge == start.edge && place.along == 0) {
      add_corner(corners_[0], fringe);
      corners_[0] = corners_.back();
      corners_.pop();
      return;
    }
  }
  corners_.clear();
}

}  // namespace hariko::stroke
