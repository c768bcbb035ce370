// The 2D camera. The world has y up.
#pragma once

#include "studio/canvas.h"
#include "studio/viewport.h"

namespace hariko::studio {

class PanZoom {
 public:
  /// Shows all of `box` from the next `update` on, until the user moves the view or edits.
  void fit(const Box& box) { fitted_ = box; }
  void update(const Canvas& canvas);

  Affine to_screen() const;
  Point to_world(Point screen) const { return to_screen().inverse()(screen); }
  /// Interface units a world unit.
  double zoom() const { return zoom_; }
  FlatView flat() const { return {center_, zoom_ * scale_}; }

  /// Replaces the layer with lines `step` apart, or a power of two times that where they would crowd.
  void draw_grid(Layer& layer, double step) const;

 private:
  std::optional<Box> fitted_;
  Point center_;
  double zoom_ = 1;
  Box area_;
  double scale_ = 1;
};

}  // namespace hariko::studio
