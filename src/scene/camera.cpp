// What a scene's camera sees, and where it stands to see everything.
#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "core/runtime.h"
#include "scene/scene.h"

namespace hariko::scene {
namespace {

struct Axes {
  Vec3 right;
  Vec3 up;
  Vec3 back;
};

/// Looking along `up`, the top of the picture is -z, or +y for an `up` along z.
Axes axes_of(const Camera& camera) {
  const Vec3 back = unit(camera.position - camera.target);
  Vec3 right;
  for (const Vec3 up : {unit(camera.up), Vec3{0, 0, -1}, Vec3{0, 1, 0}}) {
    right = cross(up, back);
    if (length(right) > 1e-5F) {
      break;
    }
  }
  return {unit(right), cross(back, unit(right)), back};
}

template <class Visit>
void for_each_subject_point(const Scene& scene, Visit visit) {
  const bool only_tables = std::ranges::all_of(scene.objects, &Object::is_table);
  for (const Object& object : scene.objects) {
    if (only_tables || !object.is_table) {
      for (const SurfaceVertex& vertex : object.geometry->vertices) {
        visit(transform_point(object.transform, vertex.position));
      }
    }
  }
}

/// Those points and their shadows, but for shadows so long that showing them would dwarf the objects.
template <class Visit>
void for_each_framed_point(const Scene& scene, Visit visit) {
  constexpr float longest_radii = 2.5F;
  Bounds subject;
  for_each_subject_point(scene, [&](Vec3 point) {
    subject.include(point);
    visit(point);
  });
  if (scene.shadow_mode() == ShadowMode::off) {
    return;
  }
  const float longest = longest_radii * subject.radius();
  for (const Light& light : scene.lights) {
    const ShadowProjection projection = project_shadow(*scene.receiver, light.position).value();
    if (!light.casts_shadow || !projection.casts) {
      continue;
    }
    const auto to_plane = std::bit_cast<glm::mat4>(projection.to_plane);
    for_each_subject_point(scene, [&](Vec3 point) {
      const glm::vec4 flat = to_plane * glm::vec4(point.x, point.y, point.z, 1);
      const Vec3 shadow = Vec3{flat.x, flat.y, flat.z} / flat.w;
      if (flat.w > 0 && length(shadow - subject.center()) < longest) {
        visit(shadow);
      }
    });
  }
}

}  // namespace

void frame_objects(Scene& scene) {
  constexpr float margin = 1.12F;
  Camera& camera = scene.camera;
  const Axes axes = axes_of(camera);
  const auto in_view = [&](Vec3 point) {
    return Vec3{dot(point, axes.right), dot(point, axes.up), dot(point, axes.back)};
  };
  Bounds bounds;
  for_each_framed_point(scene, [&](Vec3 point) { bounds.include(in_view(point)); });
  if (bounds.radius() == 0) {
    return;
  }
  const Vec3 center = bounds.center();
  const float aspect = static_cast<float>(scene.width) / scene.height;
  const float slope = std::tan(glm::radians(camera.fov) / 2);
  float distance = bounds.radius();
  for_each_framed_point(scene, [&](Vec3 point) {
    const Vec3 offset = in_view(point) - center;
    distance = std::max(
        distance, offset.z + margin * std::max(std::abs(offset.x) / aspect, std::abs(offset.y)) / slope);
  });
  camera.target = axes.right * center.x + axes.up * center.y + axes.back * center.z;
  camera.position = camera.target + axes.back * distance;
}

Mat4 clip_transform(const Camera& camera, float aspect, const Bounds& contents) {
  // Materials may move vertices out of the bounds, so the range is generous.
  constexpr float slack = 3;
  constexpr float nearest_share = 0.02F;
  const Axes axes = axes_of(camera);
  const float reach = slack * contents.radius() + length(camera.position - camera.target);
  const float middle = contents.empty() ? 0 : dot(camera.position - contents.center(), axes.back);
  const float far = std::max(middle, 0.0F) + reach;
  const float near = std::max(middle - reach, nearest_share * length(camera.position - camera.target));
  const float half = camera.orthographic_height / 2;
  const glm::mat4 projection = half > 0 ? glm::ortho(-half * aspect, half * aspect, -half, half, 0.0F, far)
                                        : glm::perspective(glm::radians(camera.fov), aspect, near, far);
  const auto row = [&](Vec3 axis) { return glm::vec4(axis.x, axis.y, axis.z, -dot(axis, camera.position)); };
  const glm::mat4 view =
      glm::transpose(glm::mat4(row(axes.right), row(axes.up), row(axes.back), {0, 0, 0, 1}));
  return std::bit_cast<Mat4>(projection * view);
}

std::array<Vec3, 8> frustum_corners(const Mat4& to_clip) {
  const glm::dmat4 to_world = glm::inverse(glm::dmat4(std::bit_cast<glm::mat4>(to_clip)));
  std::array<Vec3, 8> corners = Bounds{{-1, -1, -1}, {1, 1, 1}}.corners();
  for (Vec3& corner : corners) {
    const glm::dvec4 point = to_world * glm::dvec4(corner.x, corner.y, corner.z, 1);
    corner = std::bit_cast<Vec3>(glm::vec3(point / point.w));
  }
  return corners;
}

Vec4 eye_of(const Camera& camera) {
  const bool is_orthographic = camera.orthographic_height > 0;
  const Vec3 eye = is_orthographic ? camera.position - camera.target : camera.position;
  return {eye.x, eye.y, eye.z, is_orthographic ? 0.0F : 1.0F};
}

}  // namespace hariko::scene
