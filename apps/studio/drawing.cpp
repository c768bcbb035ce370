#include "studio/drawing.h"

#include <numbers>

#include "io/error.h"
#include "studio/canvas.h"

namespace hariko::studio {
namespace {

/// `at` takes a fraction of the way along.
template <class Curve>
std::shared_ptr<const Stroke> traced(BrushSettings brush, int steps, Curve at) {
  Stroke stroke = {std::move(brush)};
  for (int step = 0; step <= steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    stroke.samples.push_back({vec2(at(t)), 1, t});
  }
  return std::make_shared<Stroke>(std::move(stroke));
}

Point polar(double turns, double radius) {
  return Point{std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)} * radius;
}

}  // namespace

StrokeStyle BrushSettings::full_style() const {
  StrokeStyle full = style;
  full.width_curve = width_curve;
  full.color_curve = color_curve;
  full.dashes = dashes;
  return full;
}

void Stroke::draw(io::FlatMesh& flat, const std::string& file) const {
  Buffer<StrokePoint> points;
  Mesh mesh;
  io::require(pen_points(samples, brush.pen, points), file);
  io::require(io::require(Brush::create(brush.full_style()), file)
                  .draw(points.span(), mesh, brush.closed ? PathKind::closed : PathKind::open),
              file);
  flat.append(mesh);
}

BrushSettings preset_brush(Preset preset) {
  constexpr Color ink = {29, 26, 36};
  BrushSettings brush = {{.color = ink, .join = Join::round, .cap = Cap::round}, {.smoothing = 0.4F}};
  StrokeStyle& style = brush.style;
  switch (preset) {
    case Preset::ink:
      style.width = 14;
      style.taper_end = 50;
      brush.pen.width_source = WidthSource::speed;
      break;
    case Preset::dry_brush:
      style = {.width = 76, .color = ink, .textured = true, .texture_mode = TextureMode::stretch};
      brush.width_curve = {{0, 1}, {0.3F, 0.7F}, {0.7F, 0.95F}, {1, 0.5F}};
      break;
    case Preset::marker:
      style.width = 20;
      style.color = {10, 120, 200, 190};
      break;
    case Preset::ribbon:
      style = {.width = 26, .join = Join::round, .taper_start = 120, .taper_end = 160};
      brush.color_curve = {{0, {39, 80, 143}}, {0.55F, {217, 64, 43}}, {1, {240, 169, 46}}};
      break;
    case Preset::dots:
      style.width = 8;
      style.color = {217, 64, 43};
      brush.dashes = {0, 16};
      break;
  }
  return brush;
}

Drawing sample_drawing() {
  BrushSettings sun = preset_brush(Preset::dots);
  sun.dashes.clear();
  sun.style.width = 124;
  Drawing drawing = {{
      traced(sun, 1, [](double) { return Point{318, 408}; }),
      traced(preset_brush(Preset::dry_brush), 120,
             [](double t) { return Point{260, 360} + polar(0.66 - 0.95 * t, 196 + 22 * t * t); }),
      traced(preset_brush(Preset::ribbon), 90,
             [](double t) { return Point{550 + 340 * t, 520 + polar(1.5 * t, 44).y}; }),
      traced(preset_brush(Preset::marker), 160,
             [](double t) { return Point{600 + 240 * t, 360} + polar(0.62 + 3.25 * t, 44); }),
      traced(preset_brush(Preset::dots), 90,
             [](double t) { return Point{556 + 330 * t, 216 + polar(2 * t, 22).y}; }),
  }};
  BrushSettings wing = preset_brush(Preset::ink);
  wing.pen = {};
  wing.style.width = 8;
  for (const Point bird : {Point{214, 330}, Point{292, 280}}) {
    for (const double side : {-1, 1}) {
      drawing.strokes.push_back(traced(wing, 12, [=](double t) {
        return bird + Point{side * 46 * t, polar(0.36 * t, 20).y + 5 * side * t};
      }));
    }
  }
  return drawing;
}

}  // namespace hariko::studio
