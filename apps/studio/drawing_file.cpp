#include "studio/drawing_file.h"

#include <fmt/format.h>

#include "io/color_text.h"
#include "io/json.h"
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

}  // namespace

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

}  // namespace hariko::studio
