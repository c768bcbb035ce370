// The part of the window that a screen draws in, and what the mouse did there in one frame.
#pragma once

#include <imgui.h>

#include <cmath>
#include <span>

#include "hariko/vector.h"

namespace hariko::studio {

struct PointerSample {
  Point position;
  /// In seconds.
  double time = 0;
};

/// Positions are in interface units from the window's top left corner.
struct Canvas {
  Box area;
  /// Pixels an interface unit.
  double scale = 1;
  Point mouse;
  bool is_hovered = false;
  /// A drag with the left button that began on the canvas: its first frame, all of them, and the one after.
  bool pressed = false;
  bool held = false;
  bool released = false;
  /// How far the middle or right button dragged, and the wheel turned.
  Point pan;
  double wheel = 0;
  /// Everywhere that the mouse has been since the last frame, ending where it is.
  std::span<const PointerSample> path;
  /// On the clock of `path`.
  double now = 0;
  /// Since the last frame, and at most a tenth of a second.
  float seconds = 0;
  /// For handles and labels, over the picture.
  ImDrawList* overlay = nullptr;

  Point center() const { return (area.min + area.max) / 2; }
};

inline ImVec2 im(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

inline Point point(ImVec2 p) {
  return {p.x, p.y};
}

inline Point point(Vec2 p) {
  return {p.x, p.y};
}

inline Vec2 vec2(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

inline double distance(Point a, Point b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace hariko::studio
