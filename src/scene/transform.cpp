#include "scene/transform.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "core/runtime.h"

namespace hariko::scene {
namespace {

glm::mat4 to_glm(const Mat4& transform) {
  return std::bit_cast<glm::mat4>(transform.m);
}

Mat4 from_glm(const glm::mat4& transform) {
  return std::bit_cast<Mat4>(transform);
}

Vec3 axis(const Mat4& transform, std::size_t index) {
  return {transform.m[4 * index], transform.m[4 * index + 1], transform.m[4 * index + 2]};
}

}  // namespace

Mat4 placement(Vec3 position, Vec3 degrees, Vec3 scale) {
  glm::mat4 transform = glm::translate(glm::mat4(1), {position.x, position.y, position.z});
  transform = glm::rotate(transform, glm::radians(degrees.z), {0, 0, 1});
  transform = glm::rotate(transform, glm::radians(degrees.y), {0, 1, 0});
  transform = glm::rotate(transform, glm::radians(degrees.x), {1, 0, 0});
  return from_glm(glm::scale(transform, {scale.x, scale.y, scale.z}));
}

Mat4 product(const Mat4& a, const Mat4& b) {
  return from_glm(to_glm(a) * to_glm(b));
}

Mat4 inverse(const Mat4& transform) {
  return from_glm(glm::inverse(to_glm(transform)));
}

Vec3 transform_direction(const Mat4& transform, Vec3 direction) {
  return axis(transform, 0) * direction.x + axis(transform, 1) * direction.y +
         axis(transform, 2) * direction.z;
}

Vec3 transform_point(const Mat4& transform, Vec3 point) {
  return transform_direction(transform, point) + axis(transform, 3);
}

Mat4 normal_transform(const Mat4& transform) {
  return from_glm(glm::mat4(glm::transpose(glm::inverse(glm::dmat3(to_glm(transform))))));
}

bool is_mirrored(const Mat4& transform) {
  return glm::determinant(glm::dmat3(to_glm(transform))) < 0;
}

Vec3 axis_scales(const Mat4& transform) {
  return {length(axis(transform, 0)), length(axis(transform, 1)), length(axis(transform, 2))};
}

Vec3 unit(Vec3 v) {
  const float size = std::hypot(v.x, v.y, v.z);
  return size > 0 ? v / size : Vec3{};
}

float Bounds::radius() const {
  return empty() ? 0 : length(max - min) / 2;
}

std::array<Vec3, 8> Bounds::corners() const {
  std::array<Vec3, 8> all;
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = {(i & 1) != 0 ? max.x : min.x, (i & 2) != 0 ? max.y : min.y, (i & 4) != 0 ? max.z : min.z};
  }
  return all;
}

void Bounds::include(Vec3 point) {
  min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
  max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
}

void Bounds::include(const Bounds& other, const Mat4& transform) {
  if (other.empty()) {
    return;
  }
  for (const Vec3 corner : other.corners()) {
    include(transform_point(transform, corner));
  }
}

}  // namespace hariko::scene
