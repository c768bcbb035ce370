#include "io/shape_file.h"

#include <fmt/compile.h>

#include "core/runtime.h"
#include "io/error.h"
#include "io/file.h"
#include "io/text.h"

namespace hariko::io {
namespace {

constexpr int newest_version = 1;

bool is_point(const Json& value) {
  return !value.is_array() || (value.size() > 0 && value[0].is_number());
}

std::vector<Point> read_points(const Json& list) {
  std::vector<Point> points(list.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = list[i].point();
  }
  return points;
}

Affine read_transform(const Json& cut) {
  const auto given = cut.find("transform");
  if (!given) {
    return {};
  }
  const std::vector<double> m = given->numbers(6);
  return {{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}};
}

int whole_number(const Json& cut, std::string_view key, int fallback) {
  const auto given = cut.find(key);
  return given ? static_cast<int>(given->integer(0, INT32_MAX)) : fallback;
}

Edit apply_shape(const Json& cut, const Shape& shape, Destructible& target) {
  const Shape placed = shape.transformed(read_transform(cut));
  const auto operation = cut.find("op");
  switch (operation ? operation->choice({"subtract", "add", "intersect"}) : 0) {
    case 0:
      return target.subtract(placed);
    case 1:
      return target.add(placed);
    default:
      return target.intersect(placed);
  }
}

Edit apply_object(const Json& cut, Destructible& target) {
  enum class Type { polygon, rectangle, circle, capsule, path, slice, slice_line, shatter };
  const auto point = [&](std::string_view key) { return cut.field(key).point(); };
  const auto number = [&](std::string_view key) { return cut.field(key).number(); };
  const int sides = whole_number(cut, "sides", Shape{}.sides);
  switch (static_cast<Type>(cut.field("type").choice(
      {"polygon", "rectangle", "circle", "capsule", "path", "slice", "slice_line", "shatter"}))) {
    case Type::polygon: {
      cut.allow_only({"type", "op", "transform", "rings", "fill"});
      RingSet rings;
      rings.append(cut.field("rings"));
      const auto fill = cut.find("fill");
      return apply_shape(
          cut, rings.shape(static_cast<FillRule>(fill ? fill->choice({"evenodd", "nonzero"}) : 0)), target);
    }
    case Type::rectangle:
      cut.allow_only({"type", "op", "transform", "from", "to"});
      return apply_shape(cut, rectangle(point("from"), point("to")), target);
    case Type::circle:
      cut.allow_only({"type", "op", "transform", "center", "radius", "sides"});
      return apply_shape(cut, circle(point("center"), number("radius"), sides), target);
    case Type::capsule:
      cut.allow_only({"type", "op", "transform", "from", "to", "radius", "sides"});
      return apply_shape(cut, capsule(point("from"), point("to"), number("radius"), sides), target);
    case Type::path:
      cut.allow_only({"type", "op", "transform", "points", "width", "sides"});
      return apply_shape(cut, thick_path(read_points(cut.field("points")), number("width"), sides), target);
    case Type::slice:
      cut.allow_only({"type", "transform", "points"});
      return target.slice(read_points(cut.field("points")), read_transform(cut));
    case Type::slice_line:
      cut.allow_only({"type", "transform", "from", "to"});
      return target.slice_line(point("from"), point("to"), read_transform(cut));
    case Type::shatter:
      break;
  }
  cut.allow_only({"type", "center", "pieces", "radius", "seed"});
  return target.shatter(point("center"), {whole_number(cut, "pieces", ShatterOptions{}.pieces),
                                          cut.find("radius") ? number("radius") : 0,
                                          static_cast<std::uint64_t>(whole_number(cut, "seed", 0))});
}

/// Appends `[[x, y], ...]` after a comma, unless it is first in its list.
template <class Points, class Place>
void append_ring(fmt::memory_buffer& out, const Points& points, Place place) {
  const char* opening = out[out.size() - 1] == '[' ? "[" : ",[";
  for (const auto& point : points) {
    const Point p = place(point);
    fmt::format_to(fmt::appender(out), FMT_COMPILE("{}[{},{}]"), std::exchange(opening, ","), p.x, p.y);
  }
  out.push_back(']');
}

void append_convex_parts(fmt::memory_buffer& out, const Island& island, double units_per_meter,
                         const std::string& file) {
  Destructible body =
      require(Destructible::from_shape(polygon(island.rings), {.track_islands = false}), file);
  out.append(std::string_view(R"(, "convex": [)"));
  for (const Collider& part :
       require(body.update_colliders({ColliderKind::convex, units_per_meter}), file).added) {
    append_ring(out, part.points,
                [&](Vec2 meters) { return body.origin() + widened(meters) * units_per_meter; });
  }
  out.push_back(']');
}

}  // namespace

void RingSet::append(const Json& rings) {
  if (rings.size() > 0 && is_point(rings[0])) {
    rings_.push_back(read_points(rings));
    return;
  }
  for (const Json& ring : rings.elements()) {
    rings_.push_back(read_points(ring));
  }
}

Shape RingSet::shape(FillRule fill) {
  views_.assign(rings_.begin(), rings_.end());
  return polygon(views_, fill);
}

RingSet read_shape_file(const std::string& path) {
  const Bytes text = read_file(path, max_text_bytes);
  // The output of `cut` may list its points again, as colliders.
  if (text.size() > max_shape_points && count_innermost(text) > max_shape_points &&
      text.find("\"convex\"") == text.npos) {
    fail(path, "the shape has more than 8,388,608 points");
  }
  const Json document = Json::parse(text, path);
  RingSet rings;
  if (!document.is_object()) {
    rings.append(document);
    return rings;
  }
  document.version(newest_version);
  if (const auto islands = document.find("islands")) {
    for (const Json& island : islands->elements()) {
      rings.append(island.field("rings"));
    }
  } else if (const auto listed = document.find("rings")) {
    document.allow_only({"version", "rings"});
    rings.append(*listed);
  } else {
    document.fail(R"(not a shape: expected an array of rings, or an object with "rings" or "islands")");
  }
  return rings;
}

void apply_cuts(const Json& document, Destructible& target) {
  if (document.is_object()) {
    document.version(newest_version);
    document.allow_only({"version", "cuts"});
  }
  for (const Json& cut : (document.is_object() ? document.field("cuts") : document).elements()) {
    const Edit edit =
        cut.is_object() ? apply_object(cut, target) : target.subtract(polygon(read_points(cut)));
    if (!edit) {
      cut.fail(edit.status.message);
    }
  }
}

std::string islands_json(std::span<const Island> islands, double units_per_meter, const std::string& file) {
  fmt::memory_buffer out;
  out.append(std::string_view(R"("islands": [)"));
  for (const Island& island : islands) {
    fmt::format_to(fmt::appender(out), "{}\n{{\"area\": {}, \"rings\": [",
                   &island == islands.data() ? "" : ",", island.area);
    for (const Ring ring : island.rings) {
      append_ring(out, ring, [](Point point) { return point; });
    }
    out.push_back(']');
    if (units_per_meter > 0) {
      append_convex_parts(out, island, units_per_meter, file);
    }
    out.push_back('}');
  }
  out.push_back(']');
  return fmt::to_string(out);
}

}  // namespace hariko::io
