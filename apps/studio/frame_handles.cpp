#include "studio/frame_handles.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "io/error.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

constexpr double pick_radius = 9;
constexpr Point grip_offset = {16, -16};

}  // namespace

void FrameHandles::add_after(std::uint32_t index) {
  state_.add_after(index);
  selected = {index + 1};
}

void FrameHandles::remove_selected() {
  if (state_.pairs.size() == 2) {
    io::fail(name_, "a frame needs at least two pairs");
  }
  state_.pairs.erase(state_.pairs.begin() + selected->pair);
  selected.reset();
}

Point FrameHandles::position(FrameHandle handle) const {
  return frame_.handle_position(handle, size_, view_.to_screen());
}
Point FrameHandles::grip() const {
  return view_.to_screen()(point(size_)) + grip_offset;
}

std::optional<Point> FrameHandles::adder(std::uint32_t pair) const {
  const auto next = static_cast<std::uint32_t>((pair + 1) % state_.pairs.size());
  const Point a = position({pair});
  const Point b = position({next});
  const bool shows = distance(a, b) > 5 * pick_radius && (state_.closed || next > 0);
  return shows ? std::optional((a + b) / 2) : std::nullopt;
}

void FrameHandles::press(Point mouse) {
  pressed_at_ = mouse;
  selected = frame_.pick(mouse, pick_radius, size_, view_.to_screen());
  resizes_ = !selected && distance(mouse, grip()) < 1.5 * pick_radius;
  for (std::uint32_t pair = 0; pair < state_.pairs.size() && !selected && !resizes_; ++pair) {
    if (const auto at = adder(pair); at && distance(*at, mouse) < pick_radius) {
      add_after(pair);
    }
  }
  if (selected) {
    grabbed_ = state_.pairs[selected->pair];
  }
}

Point FrameHandles::snapped(Point screen) const {
  if (snaps == ImGui::GetIO().KeyCtrl) {
    return screen;
  }
  const Point cells = view_.to_world(screen) / snap_step;
  return view_.to_screen()(Point{std::round(cells.x), std::round(cells.y)} * snap_step);
}

/// Each move starts again from the pair as it was grabbed, so round-off never adds up.
void FrameHandles::drag(Point moved) {
  const FrameHandle handle = *selected;
  state_.pairs[handle.pair] = grabbed_;
  io::require(frame_.set_shape(state_.shape()), name_);
  if (moved == Point{}) {
    return;
  }
  const auto move_to = [&](FrameHandle which, Point target) {
    io::require(frame_.drag(which, target, size_, view_.to_screen()), name_);
  };
  const Point target = snapped(position(handle) + moved);
  if (ImGui::GetIO().KeyShift && state_.thickness == 0) {
    const FrameHandle other = {handle.pair,
                               handle.edge == FrameEdge::outer ? FrameEdge::inner : FrameEdge::outer};
    move_to(other, position(other) + (target - position(handle)));
  }
  move_to(handle, target);
  state_.pairs[handle.pair] = frame_.shape().pairs[handle.pair];
}

void FrameHandles::edit(const Canvas& canvas) {
  if (selected && state_.thickness > 0) {
    selected->edge = FrameEdge::outer;
  }
  if (canvas.pressed) {
    press(canvas.mouse);
  }
  if (canvas.held && selected) {
    drag(canvas.mouse - pressed_at_);
  } else if (canvas.held && resizes_) {
    const Point corner = view_.to_world(snapped(canvas.mouse - grip_offset));
    const auto side = [](double length) { return std::clamp<double>(std::round(length), 1, max_image_side); };
    size_ = vec2({side(corner.x), side(corner.y)});
  } else if (selected && !ImGui::IsAnyItemActive() && ImGui::IsKeyPressed(GLFW_KEY_DELETE, false)) {
    remove_selected();
    io::require(frame_.set_shape(state_.shape()), name_);
  }
}

void FrameHandles::show(const Canvas& canvas) const {
  // ImGui's indices are 16 bits, and more handles than this cannot be told apart.
  constexpr int most_shown = 300;
  ImDrawList& list = *canvas.overlay;
  const Affine to_screen = view_.to_screen();
  const Point size = point(size_);
  list.AddRect(im(to_screen({0, size.y})), im(to_screen({size.x, 0})), tone::chosen);
  badge(list, to_screen({size.x / 2, 0}) + Point{0, 26}, fmt::format("{} × {}", size.x, size.y), tone::dim);
  list.AddRectFilled(im(grip() - Point{9, 9}), im(grip() + Point{9, 9}), tone::chosen, 4);
  list.AddText(im(grip() - Point{6, 9}), tone::text, ICON_FIT);
  const auto hovered = frame_.pick(canvas.mouse, pick_radius, size_, to_screen);
  const auto show_dot = [&](FrameHandle handle, ImU32 color) {
    const float radius = handle == hovered || handle == selected ? 7 : 5;
    list.AddCircleFilled(im(position(handle)), radius + 1.5F, handle == selected ? tone::text : tone::bar,
                         16);
    list.AddCircleFilled(im(position(handle)), radius, color, 16);
  };
  int shown = 0;
  for (std::uint32_t pair = 0; pair < state_.pairs.size() && shown < most_shown; ++pair) {
    const FrameHandle inner = {pair, FrameEdge::inner};
    if (const auto at = adder(pair); at && canvas.is_hovered && !canvas.held) {
      list.AddCircleFilled(im(*at), 6.5F,
                           distance(*at, canvas.mouse) < pick_radius ? tone::chosen : tone::shade, 12);
      list.AddText(im(*at - point(ImGui::CalcTextSize("+")) / 2), tone::text, "+");
    }
    if (!canvas.area.contains(position({pair})) && !canvas.area.contains(position(inner))) {
      continue;
    }
    ++shown;
    if (state_.thickness == 0) {
      list.AddLine(im(position({pair})), im(position(inner)), tone::chosen, 1.5F);
      show_dot(inner, tone::cool);
    }
    show_dot({pair}, tone::accent);
  }
}

}  // namespace hariko::studio
