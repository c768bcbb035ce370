#include "frame/inset.h"

#include <algorithm>

#include "core/trigonometry.h"
#include "polygon/fringe.h"

namespace hariko::frame {
namespace {

constexpr float gone = -1;
/// A corner that turns this far has its two edges lying on each other.
constexpr float half_turn = 3.1415F;

}  // namespace

/// A sharp notch's mitre stops level with the end of its shorter edge, and so does an open frame's tip.
void Inset::aim(Corner& corner) const {
  const Corner& before = corners_[corner.previous];
  const Vec2 in = before.length > 0 ? before.direction : corner.direction;
  const float slope = corner.length > 0 ? fringe::slope(in, corner.direction) : 0;
  const float retreat = (closed_ ? -slope : std::abs(slope)) * depth_;
  const float room = std::max(std::min(before.length, corner.length), fringe::spike_slope * depth_);
  corner.velocity = fringe::mitre(in, slope) * (retreat > room ? room / retreat : 1);
}

Vec2 Inset::point(std::size_t pair) const {
  const Vec2 given = point_at(sized_, pair, outer);
  return {given.x, given.y * mirror_};
}

/// Of a run of repeated points, the last is the corner. An open frame's closing edge has no length.
void Inset::start(std::size_t pairs) {
  alive_ = 0;
  std::uint32_t last = 0;
  for (std::uint32_t i = 0; i < pairs; ++i) {
    const bool at_end = i + 1 == pairs;
    const auto edge = fringe::edge_between(point(i), point(at_end ? (closed_ ? 0 : i) : i + 1));
    const bool alive = edge.length > 0 || (at_end && (!closed_ || alive_ == 0));
    corners_[i] = {
        .position = point(i), .direction = edge.direction, .length = edge.length, .due = alive ? 0 : gone};
    alive_ += alive ? 1 : 0;
    last = alive ? i : last;
  }
  for (std::uint32_t i = 0; i < pairs; ++i) {
    if (Corner& corner = corners_[i]; corner.due != gone) {
      const Vec2 in = corners_[last].direction;
      corner.turn =
          static_cast<float>(reproducible::atan2(cross(in, corner.direction), dot(in, corner.direction)));
      corner.previous = last;
      corners_[last].next = i;
      aim(corner);
      last = i;
    }
  }
}

void Inset::schedule(std::uint32_t index, float now) {
  Corner& from = corners_[index];
  const Corner& to = corners_[from.next];
  const float left = std::max(dot(to.at(now) - from.at(now), from.direction), 0.0F);
  const float rate = dot(from.velocity - to.velocity, from.direction);
  const bool vanishes = rate > 0 && left <= rate * (depth_ - now);
  from.due = vanishes ? now + left / rate : INFINITY;
  if (vanishes) {
    collapses_.push_reserved({from.due, index});
    std::push_heap(collapses_.begin(), collapses_.end());
  }
}

std::uint32_t Inset::merge_into_next(std::uint32_t index, Vec2 position, float now) {
  Corner& lost = corners_[index];
  Corner& kept = corners_[lost.next];
  lost.due = gone;
  lost.since = now;
  corners_[lost.previous].next = lost.next;
  kept.previous = lost.previous;
  kept.position = position;
  kept.since = now;
  kept.turn += lost.turn;
  --alive_;
  return lost.next;
}

void Inset::collapse(std::uint32_t index, float now) {
  index = merge_into_next(index, corners_[index].at(now), now);
  // Where a strip has closed, the corner runs at once to the end of its shorter side. It takes in a small
  // step too, which would leave a twisted sliver.
  while (alive_ > 2) {
    const Corner& corner = corners_[index];
    const auto distance_to = [&](std::uint32_t other) {
      return length(corners_[other].at(now) - corner.position);
    };
    const std::uint32_t nearer =
        distance_to(corner.previous) < distance_to(corner.next) ? corner.previous : corner.next;
    const bool is_step = corner.turn * corners_[nearer].turn < 0 && distance_to(nearer) < depth_ / 2;
    if (corner.turn < half_turn && !is_step) {
      break;
    }
    index = merge_into_next(nearer == corner.next ? index : nearer, corners_[nearer].at(now), now);
  }
  aim(corners_[index]);
  schedule(corners_[index].previous, now);
  schedule(index, now);
}

/// Where a corner ends. The edges that it swallowed fan out to it, so it is kept inside each of them, or the
/// band would spill from a narrow tab.
Vec2 Inset::end_of(std::size_t index) const {
  constexpr int passes = 4;
  const auto next = [&](std::size_t pair) { return pair + 1 == corners_.size() ? 0 : pair + 1; };
  Vec2 end = corners_[index].at(depth_);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t pair = next(corners_[index].previous); pair != index; pair = next(pair)) {
      const Corner& lost = corners_[pair];
      const float lack = 0.75F * lost.since - cross(lost.direction, end - point(pair));
      end = end + perpendicular(lost.direction) * std::max(lack, 0.0F);
    }
  }
  return end;
}

Result<bool> Inset::run(Block* sized, std::size_t pairs, bool closed, float distance) {
  HARIKO_GROW(corners_.resize(pairs) && collapses_.reserve(3 * pairs));
  sized_ = sized;
  closed_ = closed;
  mirror_ = distance < 0 ? -1 : 1;
  depth_ = std::abs(distance);
  start(pairs);
  collapses_.clear();
  for (std::uint32_t i = 0; closed && alive_ > 2 && i < pairs; ++i) {
    if (corners_[i].due != gone) {
      schedule(i, 0);
    }
  }
  const float first_due = collapses_.empty() ? INFINITY : collapses_[0].due;
  while (!collapses_.empty() && alive_ > 2) {
    std::pop_heap(collapses_.begin(), collapses_.end());
    const Collapse next = collapses_.back();
    collapses_.pop();
    if (corners_[next.corner].due == next.due) {
      collapse(next.corner, next.due);
    }
  }
  const bool solid = first_due != INFINITY && alive_ <= 2;
  if (solid) {
    depth_ = first_due / 2;
    start(pairs);
  }
  for (std::size_t i = 0; i < pairs; ++i) {
    if (const Corner& corner = corners_[i]; corner.due != gone) {
      const Vec2 end = end_of(i);
      std::size_t pair = corner.previous;
      do {
        pair = pair + 1 == pairs ? 0 : pair + 1;
        sized[pair / block_pairs].set(lane_of(pair, inner), {end.x, end.y * mirror_});
      } while (pair != i);
    }
  }
  return solid;
}

}  // namespace hariko::frame
