#include "hariko/frame.h"

#include <algorithm>

#include "frame/framer.h"

namespace hariko {
namespace {

constexpr Status no_shape() {
  return invalid_input("the frame was not made by a successful Frame::create");
}

}  // namespace

Result<Frame> Frame::create(const FrameShape& shape, const Allocator* allocator) {
  Frame frame;
  frame.framer_ = Owned<Framer>::make(allocator, allocator);
  HARIKO_GROW(frame.framer_);
  HARIKO_TRY(frame.set_shape(shape));
  return frame;
}

FrameShape Frame::shape() const {
  return framer_ ? framer_->layout().shape() : FrameShape{};
}

Status Frame::set_shape(const FrameShape& shape) {
  return framer_ ? framer_->layout().set_shape(shape) : no_shape();
}

Status Frame::draw(const FrameOptions& options, Mesh& mesh) {
  const Frame* target = options.morph_target;
  if (!framer_ || (target != nullptr && !target->framer_)) {
    return no_shape();
  }
  return framer_->draw(options, target == nullptr ? nullptr : &target->framer_->layout(), mesh);
}

Point Frame::handle_position(FrameHandle handle, Vec2 size, const Affine& to_screen) const {
  const std::span<const FramePair> pairs = shape().pairs;
  const FramePair pair = handle.pair < pairs.size() ? pairs[handle.pair] : FramePair{};
  const bool outer = handle.edge == FrameEdge::outer;
  const Vec2 fraction = outer ? pair.outer : pair.inner;
  const Vec2 offset =
      (outer ? pair.outer_offset : pair.inner_offset) * frame::shrinkage(size, shape().min_size);
  const auto along = [](double part, double whole, double extra) {
    return part * whole + (whole < 0 ? -extra : extra);
  };
  return to_screen({along(fraction.x, size.x, offset.x), along(fraction.y, size.y, offset.y)});
}

std::optional<FrameHandle> Frame::pick(Point cursor, double radius, Vec2 size,
                                       const Affine& to_screen) const {
  const FrameShape picked_from = shape();
  std::optional<FrameHandle> nearest;
  for (std::uint32_t pair = 0; pair < picked_from.pairs.size(); ++pair) {
    for (const FrameEdge edge : {FrameEdge::outer, FrameEdge::inner}) {
      const double distance = length(handle_position({pair, edge}, size, to_screen) - cursor);
      const bool exists = edge == FrameEdge::outer || picked_from.thickness == 0;
      if (exists && (nearest ? distance < radius : distance <= radius)) {
        nearest = FrameHandle{pair, edge};
        radius = distance;
      }
    }
  }
  return nearest;
}

Status Frame::drag(FrameHandle handle, Point target, Vec2 size, const Affine& to_screen) {
  const std::span<const FramePair> pairs = shape().pairs;
  if (handle.pair >= pairs.size()) {
    return invalid_input("the frame has no such pair", handle.pair);
  }
  // Only the motion goes back through the transform, so none gives exactly none.
  const Affine linear = {to_screen.x_axis, to_screen.y_axis, {}};
  const Point motion = linear.inverse()(target - handle_position(handle, size, to_screen));
  if (!is_finite(motion)) {
    return invalid_input("the drag is not finite, or its transform has no inverse");
  }
  const auto move = [&](float& fraction, double distance, double whole) {
    constexpr double round_off = 1e-9;
    if (whole != 0 && std::abs(distance) > round_off * std::abs(whole)) {
      fraction = static_cast<float>(std::clamp(fraction + distance / whole, -1e30, 1e30));
    }
  };
  FramePair pair = pairs[handle.pair];
  Vec2& fraction = handle.edge == FrameEdge::outer ? pair.outer : pair.inner;
  move(fraction.x, motion.x, size.x);
  move(fraction.y, motion.y, size.y);
  return framer_->layout().set_pair(handle.pair, pair);
}

}  // namespace hariko
