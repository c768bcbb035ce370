#include "scene/shape_document.h"

#include "scene/fields.h"
#include "scene/primitives.h"

namespace hariko::scene {
namespace {

constexpr int max_segments = 512;

enum class Shape { plane, quad, box, sphere, cylinder, cone, torus };

Geometry read_sided(const io::Json& entry, Shape shape) {
  const std::size_t axes = shape == Shape::box ? 3 : 2;
  const auto given = entry.find("size");
  const Vec4 size = given ? read_extents(*given, axes) : Vec4{1, 1, 1, 1};
  int segments = 1;
  read_field(entry, "segments", segments, 1, max_segments);
  if (shape != Shape::box) {
    allow_object_fields(entry, {"shape", "size", "segments"});
    return (shape == Shape::plane ? plane : quad)({size.x, size.y}, segments);
  }
  allow_object_fields(entry, {"shape", "size", "segments", "bevel"});
  float bevel = 0;
  read_field(entry, "bevel", bevel, 0);
  return box({size.x, size.y, size.z}, segments, bevel);
}

Geometry read_round(const io::Json& entry, Shape shape) {
  float radius = 0.5F;
  int segments = 48;
  read_field(entry, "radius", radius, min_length);
  read_field(entry, "segments", segments, 3, max_segments);
  if (shape == Shape::sphere) {
    allow_object_fields(entry, {"shape", "radius", "segments"});
    return sphere(radius, segments);
  }
  if (shape == Shape::torus) {
    allow_object_fields(entry, {"shape", "radius", "segments", "tube"});
    float tube = 0.4F * radius;
    read_field(entry, "tube", tube, min_length);
    return torus(radius, tube, segments);
  }
  allow_object_fields(entry, {"shape", "radius", "segments", "height"});
  float height = 1;
  read_field(entry, "height", height, min_length);
  return cylinder(radius, shape == Shape::cone ? 0 : radius, height, segments);
}

}  // namespace

Geometry read_shape(const io::Json& entry) {
  const auto shape = static_cast<Shape>(
      entry.field("shape").choice({"plane", "quad", "box", "sphere", "cylinder", "cone", "torus"}));
  return shape <= Shape::box ? read_sided(entry, shape) : read_round(entry, shape);
}

}  // namespace hariko::scene
