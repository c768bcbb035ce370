#include "io/frame_file.h"

#include <fmt/format.h>

#include "core/runtime.h"
#include "io/color_text.h"
#include "io/error.h"

namespace hariko::io {
namespace {

constexpr int newest_version = 1;

Vec2 read_point(const Json& value) {
  const Point point = value.point();
  if (std::abs(point.x) > max_frame_extent || std::abs(point.y) > max_frame_extent) {
    value.fail("a coordinate is beyond the limit of 1e9");
  }
  return narrowed(point);
}

void read_if_present(const Json& object, std::string_view key, Vec2& value) {
  if (const auto field = object.find(key)) {
    value = read_point(*field);
  }
}

Color color_or(const Json& object, std::string_view key, Color absent) {
  const auto field = object.find(key);
  return field ? field->color() : absent;
}

void read_if_present(const Json& object, std::string_view key, float& value) {
  if (const auto field = object.find(key)) {
    value = static_cast<float>(field->number(0, max_frame_extent));
  }
}

FramePair read_pair(const Json& object, bool needs_inner) {
  object.allow_only(
      {"outer", "inner", "outer_offset", "inner_offset", "color", "outer_color", "inner_color"});
  FramePair pair;
  pair.outer = read_point(object.field("outer"));
  pair.inner = needs_inner || object.find("inner") ? read_point(object.field("inner")) : pair.outer;
  read_if_present(object, "outer_offset", pair.outer_offset);
  read_if_present(object, "inner_offset", pair.inner_offset);
  const Color both = color_or(object, "color", {});
  pair.outer_color = color_or(object, "outer_color", both);
  pair.inner_color = color_or(object, "inner_color", both);
  return pair;
}

Result<Frame> read_pairs(const Json& document) {
  FrameShape shape;
  read_if_present(document, "thickness", shape.thickness);
  read_if_present(document, "min_size", shape.min_size);
  if (const auto closed = document.find("closed")) {
    shape.closed = closed->boolean();
  }
  const Json list = document.field("pairs");
  if (list.size() < 2) {
    list.fail(fmt::format("a frame needs at least two pairs, found {}", list.size()));
  }
  std::vector<FramePair> pairs;
  for (const Json& pair : list.elements()) {
    pairs.push_back(read_pair(pair, shape.thickness == 0));
  }
  shape.pairs = pairs;
  return Frame::create(shape);
}

Result<Frame> read_ready_made(const Json& shape) {
  enum Kind : std::uint8_t { rectangle, rounded, chamfered, skewed, polygon, balloon };
  const auto kind =
      shape.field("kind").choice({"rectangle", "rounded", "chamfered", "skewed", "polygon", "balloon"});
  float thickness = BoxFrame{}.thickness;
  read_if_present(shape, "thickness", thickness);
  if (kind == rectangle) {
    shape.allow_only({"kind", "thickness"});
    return box_frame({thickness});
  }
  if (kind == skewed) {
    shape.allow_only({"kind", "thickness", "skew"});
    return skewed_frame(static_cast<float>(shape.field("skew").number(-1, 1)), thickness);
  }
  if (kind == polygon) {
    shape.allow_only({"kind", "thickness", "corners"});
    std::vector<Vec2> corners;
    for (const Json& corner : shape.field("corners").elements()) {
      corners.push_back(read_point(corner));
    }
    return polygon_frame(corners, thickness);
  }
  if (kind == balloon) {
    shape.allow_only({"kind", "thickness", "radius", "tail_at", "tail_width", "tail_tip"});
    BalloonFrame made = {thickness};
    read_if_present(shape, "radius", made.radius);
    read_if_present(shape, "tail_at", made.tail_at);
    read_if_present(shape, "tail_width", made.tail_width);
    read_if_present(shape, "tail_tip", made.tail_tip);
    return balloon_frame(made);
  }
  shape.allow_only({"kind", "thickness", "radius"});
  return box_frame({thickness, static_cast<float>(shape.field("radius").number(0, max_frame_extent)),
                    kind == rounded ? CornerStyle::round : CornerStyle::chamfer});
}

std::string pair_json(const FramePair& pair) {
  std::string text = fmt::format(R"({{"outer": [{}, {}], "inner": [{}, {}])", pair.outer.x, pair.outer.y,
                                 pair.inner.x, pair.inner.y);
  const auto add_edge = [&](std::string_view edge, Vec2 offset, Color color) {
    if (offset != Vec2{}) {
      text += fmt::format(R"(, "{}_offset": [{}, {}])", edge, offset.x, offset.y);
    }
    if (color != Color{}) {
      text += fmt::format(R"(, "{}_color": "{}")", edge, color_text(color));
    }
  };
  add_edge("outer", pair.outer_offset, pair.outer_color);
  add_edge("inner", pair.inner_offset, pair.inner_color);
  return text + "}";
}

}  // namespace

FrameDocument parse_frame(const Json& document) {
  document.version(newest_version);
  const auto shape = document.find("shape");
  if (shape) {
    document.allow_only({"version", "color", "fill", "shape"});
  } else {
    document.allow_only({"version", "color", "fill", "closed", "thickness", "min_size", "pairs", "shape"});
  }
  return {require(shape ? read_ready_made(*shape) : read_pairs(document), document.file()),
          color_or(document, "color", {}), color_or(document, "fill", {0, 0, 0, 0})};
}

std::string frame_json(const FrameDocument& document) {
  const FrameShape shape = document.frame.shape();
  std::vector<std::string> pairs;
  for (const FramePair& pair : shape.pairs) {
    pairs.push_back(pair_json(pair));
  }
  return fmt::format(R"({{
  "version": {},
  "closed": {},
  "color": "{}",
  "fill": "{}",
  "thickness": {},
  "min_size": [{}, {}],
  "pairs": [
    {}
  ]
}}
)",
                     newest_version, shape.closed, color_text(document.color), color_text(document.fill),
                     shape.thickness, shape.min_size.x, shape.min_size.y, fmt::join(pairs, ",\n    "));
}

}  // namespace hariko::io
