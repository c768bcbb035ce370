#include "frame/layout.h"

namespace hariko::frame {
namespace {

Status validate(const FramePair& pair, std::size_t index) {
  for (const Vec2 point : {pair.outer, pair.inner, pair.outer_offset, pair.inner_offset}) {
    if (!in_range(point.x) || !in_range(point.y)) {
      return invalid_input(
          is_finite(point) ? "a coordinate is beyond the limit of 1e9" : "a point is not finite",
          static_cast<std::uint32_t>(index));
    }
  }
  return {};
}

}  // namespace

float shrinkage(Vec2 size, Vec2 min_size) {
  const auto fit = [](float has, float needs) { return has < needs ? has / needs : 1; };
  return std::min(fit(std::abs(size.x), min_size.x), fit(std::abs(size.y), min_size.y));
}

/// With a thickness, the inner edge starts as a copy of the outer.
void Layout::store_pair(std::size_t index, std::size_t slot) {
  const FramePair& pair = pairs_[index];
  ShapeBlock& block = given_[slot / block_pairs];
  block.fractions.set(lane_of(slot, outer), pair.outer);
  block.offsets.set(lane_of(slot, outer), pair.outer_offset);
  block.fractions.set(lane_of(slot, inner), thickness_ > 0 ? pair.outer : pair.inner);
  block.offsets.set(lane_of(slot, inner), thickness_ > 0 ? pair.outer_offset : pair.inner_offset);
  all_white_ = all_white_ && pair.outer_color == Color{} && pair.inner_color == Color{};
  fitted_ = false;
}

void Layout::pad_shape() {
  pad_blocks(pairs_.size(), [this](std::size_t pair, std::size_t slot) { store_pair(pair, slot); });
}

Status Layout::set_shape(const FrameShape& shape) {
  const std::size_t count = shape.pairs.size();
  if (!(is_finite(shape.min_size) && shape.min_size.x >= 0 && shape.min_size.y >= 0)) {
    return invalid_input("the minimum size must be finite, and not negative");
  }
  if (count < 2) {
    return invalid_input("a frame needs at least two pairs");
  }
  if (count > max_frame_pairs) {
    return past_limit("the frame has more than 1,048,576 pairs");
  }
  if (!(shape.thickness >= 0) || !in_range(shape.thickness)) {
    return invalid_input("the thickness must be from 0 to 1e9");
  }
  for (std::size_t i = 0; i < count; ++i) {
    HARIKO_TRY(validate(shape.pairs[i], i));
  }
  // The pairs may be this frame's own, in which case they already have room.
  const std::size_t blocks = count == block_pairs ? 0 : blocks_for(count);
  const bool grown = pairs_.reserve(count) && large_sized_.resize(blocks) && large_given_.resize(blocks);
  // One buffer may have moved even if the next could not grow.
  const bool small = (grown ? count : pairs_.size()) == block_pairs;
  sized_ = small ? &small_sized_ : large_sized_.data();
  given_ = small ? &small_given_ : large_given_.data();
  HARIKO_GROW(grown);
  pairs_.truncate(count);
  std::memmove(pairs_.data(), shape.pairs.data(), shape.pairs.size_bytes());
  closed_ = shape.closed;
  thickness_ = shape.thickness;
  min_size_ = shape.min_size;
  all_white_ = true;
  for (std::size_t i = 0; i < count; ++i) {
    store_pair(i, i);
  }
  pad_shape();
  return {};
}

Status Layout::set_pair(std::size_t index, const FramePair& pair) {
  HARIKO_TRY(validate(pair, index));
  pairs_[index] = pair;
  store_pair(index, index);
  pad_shape();
  return {};
}

/// Finishes the inner edge that the kernel began.
Status Layout::inset(float thickness, bool mitred) {
  if (!closed_ || !mitred) {
    const Result<bool> solid = inset_.run(sized_, pairs_.size(), closed_, reversed_ ? thickness : -thickness);
    HARIKO_TRY(solid.status());
    solid_ = solid.value();
  }
  pad_blocks(pairs_.size(), [this](std::size_t pair, std::size_t slot) {
    sized_[slot / block_pairs].set(lane_of(slot, inner), point_at(sized_, pair, inner));
  });
  return {};
}

Status Layout::fit_anew(Vec2 size, const Layout* target, float morph, TracedBlock* work) {
  if (!in_range(size.x) || !in_range(size.y)) {
    return invalid_input("the size must be within 1e9");
  }
  prefetch(large_given_.span());
  Sizing sizing = {given_, nullptr, pairs_.size(), morph, size};
  float thickness = thickness_;
  Vec2 least = min_size_;
  if (target != nullptr) {
    if (target->pairs_.size() != pairs_.size() || (target->thickness_ > 0) != (thickness_ > 0)) {
      return invalid_input("a morph target needs as many pairs, and a thickness only if this frame has one");
    }
    sizing.target = target->given_;
    thickness = std::max(thickness + (target->thickness_ - thickness) * morph, 0.0F);
    least = least + (target->min_size_ - least) * morph;
  }
  const float scale = shrinkage(size, least);
  sizing.offset_scale = {size.x < 0 ? -scale : scale, size.y < 0 ? -scale : scale};
  fitted_ = false;
  solid_ = false;
  sizing.thickness = thickness_ > 0 ? thickness * scale : -1;
  const Sized sized = HARIKO_KERNEL(size_shape)(sizing, sized_, work);
  if (!sized.in_reach || thickness > farthest_placed) {
    return too_far();
  }
  reversed_ = sized.reversed;
  if (thickness_ > 0) {
    HARIKO_TRY(inset(sizing.thickness, sized.mitred));
  }
  size_ = size;
  fitted_ = target == nullptr;
  return {};
}

}  // namespace hariko::frame
