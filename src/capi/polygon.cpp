#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_polygon : Handle<Polygon> {
  using Handle::Handle;
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_offset_options, OffsetOptions) {
  to.value(c.miter_limit, native.miter_limit);
  to.value(c.sides, native.sides);
}

Status read_shape(const hariko_shape* given, Shape& shape) {
  if (given == nullptr) {
    return invalid_input("null is not allowed for a shape");
  }
  HARIKO_TRY(read(given, shape));
  for (std::size_t i = 0; i < given->ring_count; ++i) {
    if (!is_array(given->rings[i].points, given->rings[i].point_count)) {
      return at_index(invalid_input("a ring's points are null"), i);
    }
  }
  return {};
}

}  // namespace hariko::capi

void hariko_shape_defaults(hariko_shape* shape) {
  write({}, shape);
}

void hariko_shape_circle(hariko_shape* shape, double x, double y, double radius) {
  write(circle({x, y}, radius), shape);
}

void hariko_shape_rectangle(hariko_shape* shape, double left, double bottom, double right, double top) {
  write(rectangle({left, bottom}, {right, top}), shape);
}

void hariko_shape_ring(hariko_shape* shape, const hariko_point* points, size_t point_count) {
  if (shape != nullptr) {
    write(polygon(Ring()), shape);
    shape->points = points;
    shape->point_count = point_count;
  }
}

void hariko_offset_options_defaults(hariko_offset_options* options) {
  write({}, options);
}

void hariko_alpha_outline_defaults(hariko_alpha_outline* options) {
  write({}, options);
}

hariko_error hariko_polygon_create(const hariko_allocator* allocator, hariko_polygon** polygon,
                                   hariko_status* status) {
  return create(allocator, polygon, status);
}

void hariko_polygon_destroy(hariko_polygon* polygon) {
  destroy(polygon);
}

hariko_error hariko_polygon_assign(hariko_polygon* polygon, const hariko_shape* shape,
                                   hariko_status* status) {
  HARIKO_NOT_NULL(polygon);
  Shape chosen;
  HARIKO_CHECK(read_shape(shape, chosen));
  return report(polygon->object.assign(chosen), status);
}

hariko_error hariko_polygon_assign_image(hariko_polygon* polygon, const hariko_image* image,
                                         const hariko_alpha_outline* options, hariko_status* status) {
  HARIKO_NOT_NULL(polygon, image);
  AlphaOutline outline;
  HARIKO_CHECK(read(options, outline));
  return report(polygon->object.assign(native(*image), outline), status);
}

hariko_error hariko_polygon_combine(hariko_polygon* polygon, hariko_boolean operation,
                                    const hariko_shape* first, const hariko_shape* second,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(polygon);
  HARIKO_REQUIRE(operation <= HARIKO_BOOLEAN_EXCLUSIVE_OR, "the operation is unknown");
  Shape a;
  Shape b;
  HARIKO_CHECK(read_shape(first, a));
  HARIKO_CHECK(read_shape(second, b));
  return report(polygon->object.combine(static_cast<Boolean>(operation), a, b), status);
}

hariko_error hariko_polygon_offset(hariko_polygon* polygon, double distance,
                                   const hariko_offset_options* options, hariko_status* status) {
  HARIKO_NOT_NULL(polygon);
  OffsetOptions chosen;
  HARIKO_CHECK(read(options, chosen));
  return report(polygon->object.offset(distance, chosen), status);
}

hariko_error hariko_polygon_simplify(hariko_polygon* polygon, double tolerance, hariko_status* status) {
  HARIKO_NOT_NULL(polygon);
  return report(polygon->object.simplify(tolerance), status);
}

hariko_error hariko_polygon_area(const hariko_polygon* polygon, double* area, hariko_status* status) {
  HARIKO_NOT_NULL(polygon, area);
  *area = polygon->object.area();
  return report({}, status);
}

hariko_error hariko_polygon_islands(const hariko_polygon* polygon, const hariko_island** islands,
                                    size_t* island_count, hariko_status* status) {
  HARIKO_NOT_NULL(polygon, islands, island_count);
  lend(polygon->object.islands(), islands, island_count);
  return report({}, status);
}

hariko_error hariko_polygon_get_shape(const hariko_polygon* polygon, hariko_shape* shape,
                                      hariko_status* status) {
  HARIKO_NOT_NULL(polygon, shape);
  write(polygon->object.shape(), shape);
  return report({}, status);
}

hariko_error hariko_polygon_triangulate(hariko_polygon* polygon, hariko_triangles* triangles,
                                        hariko_status* status) {
  HARIKO_NOT_NULL(polygon, triangles);
  return report(polygon->object.triangulate(), triangles, status);
}

hariko_error hariko_polygon_convex_parts(hariko_polygon* polygon, int32_t max_vertices,
                                         const hariko_ring** parts, size_t* part_count,
                                         hariko_status* status) {
  HARIKO_NOT_NULL(polygon, parts, part_count);
  return report(polygon->object.convex_parts(max_vertices), parts, part_count, status);
}
