#include "studio/frame_state.h"

#include <numbers>

#include "studio/canvas.h"

namespace hariko::studio {
namespace {

/// `t` of the way from `a` to `b`, with the colours of `a`.
FramePair between(FramePair a, const FramePair& b, float t) {
  for (const auto part :
       {&FramePair::outer, &FramePair::inner, &FramePair::outer_offset, &FramePair::inner_offset}) {
    a.*part = a.*part + (b.*part - a.*part) * t;
  }
  return a;
}

}  // namespace

void FrameState::set(const FrameShape& shape) {
  *this = {
      {shape.pairs.begin(), shape.pairs.end()}, shape.closed, shape.thickness, shape.min_size, color, fill};
}

void FrameState::add_after(std::size_t index) {
  const bool extends = !closed && index + 1 == pairs.size();
  const FramePair added = extends ? between(pairs[index], pairs[index - 1], -0.5F)
                                  : between(pairs[index], pairs[(index + 1) % pairs.size()], 0.5F);
  pairs.insert(pairs.begin() + index + 1, added);
}

void FrameState::give_inner_points() {
  Vec2 middle;
  for (const FramePair& pair : pairs) {
    middle = middle + pair.outer / static_cast<float>(pairs.size());
  }
  for (FramePair& pair : pairs) {
    if (pair.inner == pair.outer && pair.inner_offset == pair.outer_offset) {
      pair.inner = pair.outer + (middle - pair.outer) * 0.08F;
    }
  }
}

FrameState burst() {
  constexpr int count = 14;
  FrameState state = {.color = {255, 246, 229}, .fill = {226, 52, 78}};
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * (i + 0.35 + 0.2 * std::sin(i * 2.4)) / count;
    const Point ray = {std::cos(angle), std::sin(angle)};
    const double reach = i % 2 == 0 ? 0.47 + 0.03 * std::cos(i * 1.9) : 0.33;
    const auto at = [&](double radius) { return vec2(Point{0.5, 0.5} + ray * radius); };
    state.pairs.push_back({at(reach), at(reach - (i % 2 == 0 ? 0.085 : 0.03))});
  }
  return state;
}

}  // namespace hariko::studio
