#include "studio/drawing.h"

#include <fmt/format.h>

#include <numbers>

#include "io/color_text.h"
#include "io/error.h"
#include "io/json.h"
#include "studio/canvas.h"
#include "studio/file_dialog.h"

namespace hariko::studio {
namespace {

using Choices = std::array<std::string_view, 3>;

/// The one list of a brush's plain fields, for reading and for writing.
template <class Settings, class Visit>
void each_field(Settings& brush, Visit visit) {
  auto& style = brush.style;
  visit("width", style.width);
  visit("color", style.color);
  visit("fringe", style.fringe);
  visit("join", style.join, Choices{"miter", "bevel", "round"});
  visit("miter_limit", style.miter_limit);
  visit("cap", style.cap, Choices{"butt", "square", "round"});
  visit("overlap", style.overlap, Choices{"auto", "allow", "once"});
  visit("textured", style.textured);
  visit("texture_mode", style.texture_mode, Choices{"tile", "stretch", "segment"});
  visit("texture_rate", style.texture_rate);
  visit("texture_offset", style.texture_offset);
  visit("taper_start", style.taper_start);
  visit("taper_end", style.taper_end);
  visit("dash_offset", style.dash_offset);
  visit("closed", brush.closed);
  visit("smoothing", brush.pen.smoothing);
  visit("width_from", brush.pen.width_source, Choices{"constant", "pressure", "speed"});
  visit("min_width", brush.pen.min_width);
  visit("thinning_speed", brush.pen.thinning_speed);
}

std::string text_of(float value) {
  return fmt::format("{}", value);
}

std::string text_of(bool value) {
  return value ? "true" : "false";
}

std::string text_of(Color value) {
  return io::json_string(io::color_text(value));
}

template <class Enum>
std::string text_of(Enum value, const Choices& names) {
  return io::json_string(names[static_cast<std::size_t>(value)]);
}

std::string text_of(const WidthKey& key) {
  return fmt::format("[{}, {}]", key.at, key.width);
}

std::string text_of(const ColorKey& key) {
  return fmt::format("[{}, {}]", key.at, text_of(key.color));
}

std::string text_of(const PenSample& sample) {
  return fmt::format("[{}, {}, {}, {}]", sample.position.x, sample.position.y, sample.pressure, sample.time);
}

template <class T>
std::string text_of(const std::vector<T>& list) {
  std::string text;
  for (const T& element : list) {
    text += (text.empty() ? "" : ", ") + text_of(element);
  }
  return "[" + text + "]";
}

void read(const io::Json& json, float& value) {
  value = static_cast<float>(json.number(-max_stroke_extent, max_stroke_extent));
}

void read(const io::Json& json, bool& value) {
  value = json.boolean();
}

void read(const io::Json& json, Color& value) {
  value = json.color();
}

template <class Enum>
void read(const io::Json& json, Enum& value, const Choices& names) {
  value = static_cast<Enum>(json.choice(names));
}

void read(const io::Json& json, WidthKey& key) {
  json.numbers(2);
  read(json[0], key.at);
  read(json[1], key.width);
}

void read(const io::Json& json, ColorKey& key) {
  if (json.size() != 2) {
    json.fail("expected a place and a colour");
  }
  read(json[0], key.at);
  read(json[1], key.color);
}

void read(const io::Json& json, PenSample& sample) {
  sample.time = json.numbers(4)[3];
  read(json[0], sample.position.x);
  read(json[1], sample.position.y);
  read(json[2], sample.pressure);
}

template <class T>
void read(const io::Json& json, std::vector<T>& list) {
  for (const io::Json& element : json.elements()) {
    read(element, list.emplace_back());
  }
}

template <class AnyStroke, class Visit>
void each_stroke_field(AnyStroke& stroke, Visit visit) {
  each_field(stroke.brush, visit);
  visit("width_curve", stroke.brush.width_curve);
  visit("color_curve", stroke.brush.color_curve);
  visit("dashes", stroke.brush.dashes);
  visit("samples", stroke.samples);
}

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

Drawing read_drawing(const std::string& file) {
  const io::Json document = io::Json::read(file);
  document.version(1);
  document.allow_only({"version", "texture", "strokes"});
  Drawing drawing;
  if (const auto texture = document.find("texture")) {
    drawing.texture = path_beside(file, texture->text());
  }
  for (const io::Json& entry : document.field("strokes").elements()) {
    Stroke stroke;
    std::vector<std::string_view> known;
    each_stroke_field(stroke, [&](const char* key, auto& value, const auto&... names) {
      known.emplace_back(key);
      if (const auto given = entry.find(key)) {
        read(*given, value, names...);
      }
    });
    entry.allow_only(known);
    drawing.strokes.push_back(std::make_shared<Stroke>(std::move(stroke)));
  }
  return drawing;
}

std::string drawing_json(const Drawing& drawing, const std::string& file) {
  std::vector<std::string> strokes;
  for (const auto& stroke : drawing.strokes) {
    std::vector<std::string> fields;
    each_stroke_field(*stroke, [&](const char* key, const auto& value, const auto&... names) {
      fields.push_back(fmt::format(R"("{}": {})", key, text_of(value, names...)));
    });
    strokes.push_back(fmt::format("\n  {{{}}}", fmt::join(fields, ", ")));
  }
  return fmt::format("{{\"version\": 1, \"texture\": {}, \"strokes\": [{}\n]}}\n",
                     drawing.texture.empty() ? "null" : io::json_string(path_from(file, drawing.texture)),
                     fmt::join(strokes, ","));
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
