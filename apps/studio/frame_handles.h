// The handles of the frame editor: picking, dragging, adding and removing pairs, and resizing.
#pragma once

#include <optional>
#include <string>

#include "studio/frame_state.h"
#include "studio/pan_zoom.h"

namespace hariko::studio {

class FrameHandles {
 public:
  /// It edits the first three, and keeps `frame` in the shape of `state`. Errors call the document `name`.
  FrameHandles(FrameState& state, Frame& frame, Vec2& size, const PanZoom& view, const std::string& name)
      : state_(state), frame_(frame), size_(size), view_(view), name_(name) {}

  void edit(const Canvas& canvas);
  void show(const Canvas& canvas) const;
  void add_after(std::uint32_t index);
  void remove_selected();

  std::optional<FrameHandle> selected;
  bool snaps = false;
  float snap_step = 16;

 private:
  Point position(FrameHandle handle) const;
  Point grip() const;
  /// Where the button that adds a pair after this one is, if there is room for it.
  std::optional<Point> adder(std::uint32_t pair) const;
  void press(Point mouse);
  Point snapped(Point screen) const;
  void drag(Point moved);

  FrameState& state_;
  Frame& frame_;
  Vec2& size_;
  const PanZoom& view_;
  const std::string& name_;

  FramePair grabbed_;
  Point pressed_at_;
  bool resizes_ = false;
};

}  // namespace hariko::studio
