// The matrix is from Blinn, "Me and My (Fake) Shadow", 1988.
#include "shadow/projection.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

namespace hariko {
namespace {

using shadow::widen;

/// Stands for the height of a directional light, and is safe in a shader's arithmetic.
constexpr double no_ceiling = 1e30;
/// A light nearer to the plane than this share of its distance is on it.
constexpr double grazing = 1e-6;

glm::dvec4 widen4(Vec4 v) {
  return {v.x, v.y, v.z, v.w};
}

Result<Mat4> narrow(const glm::dmat4& matrix) {
  Mat4 result;
  for (int i = 0; i < 16; ++i) {
    if (!(std::abs(matrix[i / 4][i % 4]) <= std::numeric_limits<float>::max())) {
      return invalid_input("a shadow's matrix is too large for floats");
    }
    result.m[i] = static_cast<float>(matrix[i / 4][i % 4]);
  }
  return result;
}

bool is_finite(Vec4 v) {
  return is_finite(Vec3{v.x, v.y, v.z}) && std::isfinite(v.w);
}

Status validate_light(Vec4 light) {
  return is_finite(light) && light != Vec4{} ? Status{}
                                             : invalid_input("a light must be finite and not zero");
}

/// `plane` has a unit normal.
glm::dmat4 flatten(const glm::dvec4& plane, const glm::dvec4& light) {
  glm::dmat4 matrix(glm::dot(plane, light));
  for (int column = 0; column < 4; ++column) {
    matrix[column] -= light * plane[column];
  }
  return matrix;
}

Result<glm::dmat4> receiver_frame(const Receiver& receiver) {
  if (!is_finite(receiver.corner) || !is_finite(receiver.u) || !is_finite(receiver.v)) {
    return invalid_input("the shadow's receiver must be finite");
  }
  const glm::dvec3 across = glm::cross(widen(receiver.u), widen(receiver.v));
  const double area = glm::length(across);
  if (area == 0) {
    return invalid_input("the shadow's receiver has no area");
  }
  const glm::dvec3 normal = across / area;
  const glm::dvec3 rows[] = {glm::cross(widen(receiver.v), normal) / area,
                             glm::cross(normal, widen(receiver.u)) / area, normal};
  glm::dmat4 columns(1);
  for (int i = 0; i < 3; ++i) {
    columns[i] = {rows[i], -glm::dot(rows[i], widen(receiver.corner))};
  }
  return glm::transpose(columns);
}

/// Grows `box`, in the receiver's U and V, to hold the shadow of the points' hull. False if unbounded.
bool include_shadow(const shadow::Projection& projection, std::span<const Vec3> points, Box& box) {
  const glm::dmat4 to_uv = projection.to_receiver * projection.to_plane;
  for (const Vec3 point : points) {
    const glm::dvec4 flat = to_uv * glm::dvec4(widen(point), 1);
    if (!(flat.w > grazing)) {
      return false;
    }
    box.include({flat.x / flat.w, flat.y / flat.w});
  }
  return true;
}

}  // namespace

Result<shadow::Projection> shadow::projection_of(const Receiver& receiver, Vec4 light) {
  HARIKO_TRY(validate_light(light));
  const Result<glm::dmat4> frame = receiver_frame(receiver);
  HARIKO_TRY(frame.status());
  const glm::dvec4 plane = glm::transpose(frame.value())[2];
  const glm::dvec4 source = light.w < 0 ? -widen4(light) : widen4(light);
  const double elevation = glm::dot(plane, source);
  Projection projection;
  projection.to_receiver = frame.value();
  projection.casts =
      elevation > grazing * glm::length(glm::dvec3(source) - widen(receiver.corner) * source.w);
  if (projection.casts) {
    projection.to_plane = flatten(plane, source) / elevation;
    projection.ceiling = source.w > 0 ? std::min(elevation / source.w, no_ceiling) : no_ceiling;
  }
  return projection;
}

Result<Mat4> shadow_matrix(Vec4 plane, Vec4 light) {
  HARIKO_TRY(validate_light(light));
  const double normal_length = glm::length(glm::dvec3(widen4(plane)));
  if (!is_finite(plane) || normal_length == 0) {
    return invalid_input("a plane must be finite and have a normal");
  }
  return narrow(flatten(widen4(plane) / normal_length, widen4(light)));
}

Result<Mat4> receiver_matrix(const Receiver& receiver) {
  const Result<glm::dmat4> frame = receiver_frame(receiver);
  HARIKO_TRY(frame.status());
  return narrow(frame.value());
}

Result<ShadowProjection> project_shadow(const Receiver& receiver, Vec4 light) {
  const Result<shadow::Projection> exact = shadow::projection_of(receiver, light);
  HARIKO_TRY(exact.status());
  if (!exact->casts) {
    return ShadowProjection{};
  }
  const glm::dmat4 uv_to_clip = {{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 0, 0}, {-1, -1, 0, 1}};
  const Result<Mat4> to_plane = narrow(exact->to_plane);
  const Result<Mat4> to_mask = narrow(uv_to_clip * exact->to_receiver * exact->to_plane);
  HARIKO_TRY(to_plane.status());
  HARIKO_TRY(to_mask.status());
  return ShadowProjection{true, to_plane.value(), to_mask.value(), static_cast<float>(exact->ceiling)};
}

Result<Receiver> fit_receiver(const Receiver& receiver, std::span<const Vec4> lights,
                              std::span<const Vec3> points, float margin) {
  HARIKO_TRY(receiver_frame(receiver).status());
  if (margin < 0 || !std::isfinite(margin)) {
    return invalid_input("the margin must be finite, and zero or more");
  }
  if (!std::all_of(points.begin(), points.end(), [](Vec3 point) { return is_finite(point); })) {
    return invalid_input("a point is not finite");
  }
  Box box = {{no_ceiling, no_ceiling}, {-no_ceiling, -no_ceiling}};
  for (const Vec4 light : lights) {
    const Result<shadow::Projection> projection = shadow::projection_of(receiver, light);
    HARIKO_TRY(projection.status());
    if (projection->casts && !include_shadow(projection.value(), points, box)) {
      return receiver;
    }
  }
  const Point border = {margin / length(receiver.u), margin / length(receiver.v)};
  const Point low = {std::max(box.min.x - border.x, 0.0), std::max(box.min.y - border.y, 0.0)};
  const Point size = Point{std::min(box.max.x + border.x, 1.0), std::min(box.max.y + border.y, 1.0)} - low;
  if (size.x < grazing || size.y < grazing) {
    return receiver;
  }
  return Receiver{
      receiver.corner + receiver.u * static_cast<float>(low.x) + receiver.v * static_cast<float>(low.y),
      receiver.u * static_cast<float>(size.x), receiver.v * static_cast<float>(size.y)};
}

}  // namespace hariko
