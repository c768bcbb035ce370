#include "sprite/reducer.h"

#include <optional>

namespace hariko::sprite {

using exact::GridPoint;
using exact::turn;

namespace {

/// Where the lines a-b and c-d meet on the outside of b-c, rounded so as to lie outside both.
std::optional<GridPoint> meeting_of(GridPoint a, GridPoint b, GridPoint c, GridPoint d,
                                    const exact::GridBox& bounds) {
  const auto spread = static_cast<double>(cross(b - a, d - c));
  if (spread == 0) {
    return std::nullopt;
  }
  const double past_b = static_cast<double>(cross(c - b, d - c)) / spread;
  const double before_c = static_cast<double>(cross(b - a, c - b)) / spread;
  const Point exact_point = b.real() + (b - a).real() * past_b;
  const bool between_ends = past_b > -1 && before_c > -1 && std::max(past_b, before_c) > 0;
  if (!between_ends || !Box{bounds.min.real(), bounds.max.real()}.contains(exact_point)) {
    return std::nullopt;
  }
  const GridPoint below = {static_cast<std::int32_t>(exact_point.x),
                           static_cast<std::int32_t>(exact_point.y)};
  for (const std::int32_t dy : {0, 1, -1, 2}) {
    for (const std::int32_t dx : {0, 1, -1, 2}) {
      const GridPoint p = below + GridPoint{dx, dy};
      if (turn(a, b, p) <= 0 && turn(c, d, p) <= 0 && turn(b, p, c) >= 0 && bounds.contains(p)) {
        return p;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Reducer::Step Reducer::best_step(std::uint32_t corner) const {
  const Corner& b = corners_[corner];
  const Corner& a = corners_[b.previous];
  const Corner& c = corners_[b.next];
  const std::int64_t notch = -turn(a.point, b.point, c.point);
  Step step = {notch, corner, b.version};
  if (c.next == b.previous) {
    step.cost /= 3;
    step.kind = notch >= 0 ? Kind::close : Kind::none;
    return step;
  }
  step.kind = notch >= 0 ? Kind::drop : Kind::none;
  if (const auto meeting = meeting_of(a.point, b.point, c.point, corners_[c.next].point, bounds_)) {
    const std::int64_t cost = turn(b.point, *meeting, c.point);
    if (step.kind == Kind::none || cost < step.cost) {
      step = {cost, corner, b.version, *meeting, Kind::meet};
    }
  }
  return step;
}

Status Reducer::offer(std::uint32_t corner) {
  ++corners_[corner].version;
  if (const Step step = best_step(corner); step.kind != Kind::none) {
    HARIKO_GROW(queue_.push(step));
    std::push_heap(queue_.begin(), queue_.end());
  }
  return {};
}

void Reducer::unlink(std::uint32_t corner) {
  Corner& gone = corners_[corner];
  corners_[gone.previous].next = gone.next;
  corners_[gone.next].previous = gone.previous;
  gone.gone = true;
  --remaining_;
}

Status Reducer::take(const Step& step) {
  dearest_ = std::max(dearest_, step.cost);
  const std::uint32_t next = corners_[step.corner].next;
  unlink(step.corner);
  if (step.kind == Kind::close) {
    unlink(corners_[next].next);
    unlink(next);
    return {};
  }
  if (step.kind == Kind::meet) {
    corners_[next].point = step.meeting;
  }
  // A corner's steps depend on the corner before it and the two after.
  std::uint32_t affected = corners_[corners_[next].previous].previous;
  for (int i = 0; i < (step.kind == Kind::meet ? 4 : 3); ++i, affected = corners_[affected].next) {
    HARIKO_TRY(offer(affected));
  }
  return {};
}

Status Reducer::write(Buffer<exact::Edge>& out) {
  out.clear();
  for (std::uint32_t first = 0; first < corners_.size(); ++first) {
    ring_.clear();
    for (std::uint32_t i = first; !corners_[i].gone; i = corners_[i].next) {
      HARIKO_GROW(ring_.push(corners_[i].point));
      corners_[i].gone = true;
    }
    HARIKO_GROW(ring_.empty() || exact::append_ring(ring_.span(), out));
  }
  return {};
}

Status Reducer::run(exact::Region region, const exact::GridBox& bounds, std::size_t target,
                    Buffer<exact::Edge>& out) {
  bounds_ = bounds;
  remaining_ = region.size();
  dearest_ = 0;
  queue_.clear();
  HARIKO_GROW(corners_.resize(region.size()));
  exact::for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t i = begin; i < end; ++i) {
      corners_[i] = {region[i].from, i == begin ? end - 1 : i - 1, i + 1 == end ? begin : i + 1};
    }
  });
  for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
    HARIKO_TRY(offer(corner));
  }
  while (remaining_ > target && !queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end());
    const Step step = queue_.back();
    queue_.pop();
    const Corner& corner = corners_[step.corner];
    HARIKO_TRY(!corner.gone && corner.version == step.version ? take(step) : Status{});
  }
  return write(out);
}

}  // namespace hariko::sprite
