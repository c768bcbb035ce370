#include "sprite/reducer.h"

#include <bit>
#include <optional>

namespace hariko::sprite {

using exact::GridPoint;
using exact::turn;

namespace {

constexpr std::int64_t no_step = INT64_MAX;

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

/// Returns its cost.
std::int64_t Reducer::plan_step(Corner& corner) const {
  const Corner& next = corners_[corner.next];
  const GridPoint a = corners_[corner.previous].point;
  const std::int64_t notch = -turn(a, corner.point, next.point);
  if (next.next == corner.previous) {
    corner.kind = Kind::close;
    return notch >= 0 ? notch / 3 : no_step;
  }
  corner.kind = Kind::drop;
  std::int64_t cost = notch >= 0 ? notch : no_step;
  if (const auto meeting = meeting_of(a, corner.point, next.point, corners_[next.next].point, bounds_)) {
    if (const std::int64_t added = turn(corner.point, *meeting, next.point); added < cost) {
      corner.kind = Kind::meet;
      corner.meeting = *meeting;
      cost = added;
    }
  }
  return cost;
}

/// The earlier corner wins a tie.
inline const Reducer::Bid& Reducer::winner_under(std::size_t match) const {
  return bids_[2 * match + static_cast<std::size_t>(bids_[2 * match + 1].cost < bids_[2 * match].cost)];
}

void Reducer::bid(std::uint32_t corner, std::int64_t cost) {
  std::size_t match = bids_.size() / 2 + corner;
  bids_[match].cost = cost;
  while ((match /= 2) > 0) {
    const Bid& winner = winner_under(match);
    if (winner.corner == bids_[match].corner && winner.cost == bids_[match].cost) {
      break;
    }
    bids_[match] = winner;
  }
}

void Reducer::unlink(std::uint32_t corner) {
  Corner& gone = corners_[corner];
  corners_[gone.previous].next = gone.next;
  corners_[gone.next].previous = gone.previous;
  gone.gone = true;
  --remaining_;
  bid(corner, no_step);
}

void Reducer::take_step(std::uint32_t corner) {
  const Corner step = corners_[corner];
  unlink(corner);
  if (step.kind == Kind::close) {
    unlink(step.previous);
    unlink(step.next);
    return;
  }
  if (step.kind == Kind::meet) {
    corners_[step.next].point = step.meeting;
  }
  // A corner's steps depend on the corner before it and the two after.
  std::uint32_t affected = corners_[step.previous].previous;
  for (int i = 0; i < (step.kind == Kind::meet ? 4 : 3); ++i, affected = corners_[affected].next) {
    bid(affected, plan_step(corners_[affected]));
  }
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
  const std::size_t places = std::bit_ceil(region.size());
  HARIKO_GROW(corners_.resize(region.size()) && bids_.resize(2 * places));
  exact::for_each_ring(region, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t i = begin; i < end; ++i) {
      corners_[i] = {region[i].from, i == begin ? end - 1 : i - 1, i + 1 == end ? begin : i + 1};
    }
  });
  for (std::uint32_t corner = 0; corner < places; ++corner) {
    bids_[places + corner] = {corner < corners_.size() ? plan_step(corners_[corner]) : no_step, corner};
  }
  for (std::size_t match = places - 1; match > 0; --match) {
    bids_[match] = winner_under(match);
  }
  while (remaining_ > target && bids_[1].cost != no_step) {
    dearest_ = std::max(dearest_, bids_[1].cost);
    take_step(bids_[1].corner);
  }
  return write(out);
}

}  // namespace hariko::sprite
