#include "studio/pan_zoom.h"

#include <algorithm>

namespace hariko::studio {

void PanZoom::update(const Canvas& canvas) {
  constexpr double filled = 0.82;
  constexpr double least = 1e-3;
  constexpr double most = 256;
  area_ = canvas.area;
  scale_ = canvas.scale;
  if (fitted_) {
    const Point size = {std::max(fitted_->size().x, 1.0), std::max(fitted_->size().y, 1.0)};
    center_ = (fitted_->min + fitted_->max) / 2;
    zoom_ = std::clamp(filled * std::min(area_.size().x / size.x, area_.size().y / size.y), least, most);
  }
  if (canvas.pressed || canvas.wheel != 0 || canvas.pan != Point{}) {
    fitted_.reset();
  }
  center_ = center_ + Point{-canvas.pan.x, canvas.pan.y} / zoom_;
  if (canvas.wheel != 0) {
    const Point fixed = to_world(canvas.mouse);
    zoom_ = std::clamp(zoom_ * std::exp2(canvas.wheel / 4), least, most);
    center_ = center_ + fixed - to_world(canvas.mouse);
  }
}

Affine PanZoom::to_screen() const {
  return Affine{{zoom_, 0}, {0, -zoom_}, (area_.min + area_.max) / 2} * Affine{.offset = -center_};
}

void PanZoom::draw_grid(Layer& layer, double step) const {
  constexpr double least_gap = 12;
  step *= std::exp2(std::max(std::ceil(std::log2(least_gap / (step * zoom_))), 0.0));
  const Point low = center_ - area_.size() / (2 * zoom_);
  const Point high = center_ + area_.size() / (2 * zoom_);
  const double half = 0.5 / flat().zoom;
  const auto each_line = [&](double from, double to, auto add) {
    for (auto line = std::llround(from / step); line <= std::llround(to / step); ++line) {
      add(line * step, line % 4 == 0 ? Color{34, 32, 47} : Color{25, 24, 35});
    }
  };
  layer.clear();
  layer.is_scenery = true;
  each_line(low.x, high.x,
            [&](double x, Color c) { layer.add_quad({{x - half, low.y}, {x + half, high.y}}, c); });
  each_line(low.y, high.y,
            [&](double y, Color c) { layer.add_quad({{low.x, y - half}, {high.x, y + half}}, c); });
}

}  // namespace hariko::studio
