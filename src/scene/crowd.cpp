#include "scene/crowd.h"

#include <fmt/core.h>

#include <bit>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <stdexcept>

#include "core/runtime.h"
#include "prelude/cpp.h"

namespace hariko::shader {
#include "impostor.glsl"
}

namespace hariko::scene {
namespace {

/// The cross-fade's length, as a share of the switch distance.
constexpr float fade_share = 0.2F;

void paste(const ImageView& image, io::Image& sheet, int column, int row) {
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(image.row(y), image.width, &sheet.at(column * image.width, row * image.height + y));
  }
}

}  // namespace

ImpostorSheet::ImpostorSheet(const ImpostorPlan& baked, const std::function<ImpostorPage(int frame)>& page_of)
    : plan(baked),
      columns(static_cast<int>(std::ceil(std::sqrt(baked.frames)))),
      rows((baked.frames + columns - 1) / columns) {
  if (std::max(columns * plan.width(), rows * plan.height()) > max_image_side) {
    throw std::length_error(
        fmt::format("its frames do not fit in a texture of {} pixels a side", max_image_side));
  }
  for (int frame = 0; frame < plan.frames; ++frame) {
    const ImpostorPage page = page_of(frame);
    for (int map = 0; map < impostor_map_count; ++map) {
      for (std::size_t level = 0; level < page.maps[map].size(); ++level) {
        const ImageView& image = page.maps[map][level];
        if (frame == 0) {
          maps[map].emplace_back(columns * image.width, rows * image.height);
        }
        paste(image, maps[map][level], frame % columns, frame / columns);
      }
    }
  }
}

Mat4 ImpostorInstance::transform() const {
  const glm::mat4 turn = glm::mat4_cast(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
  return std::bit_cast<Mat4>(glm::mat4(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z,
                                       glm::vec4(position.x, position.y, position.z, 1)));
}

Vec4 quaternion(Vec3 degrees) {
  const glm::quat q(glm::radians(glm::vec3(degrees.x, degrees.y, degrees.z)));
  return {q.x, q.y, q.z, q.w};
}

Object crowd_object(Crowd crowd) {
  const ImpostorPlan& plan = crowd.sheet->plan;
  Bounds bounds;
  for (const ImpostorInstance& instance : crowd.instances) {
    bounds.include({plan.low, plan.high}, instance.transform());
  }
  auto corners = std::make_shared<Geometry>();
  for (const Vec3 corner : bounds.corners()) {
    corners->vertices.push_back({bounds.empty() ? Vec3{} : corner});
  }
  Object object{std::move(corners)};
  object.crowd = std::make_shared<Crowd>(std::move(crowd));
  return object;
}

Vec2 switch_range(const Crowd& crowd, const Scene& scene) {
  if (!crowd.mesh_at || scene.camera.orthographic_height > 0) {
    return {-1, 0};
  }
  const float start = crowd.switch_distance > 0
                          ? crowd.switch_distance
                          : switch_distance(crowd.sheet->plan, glm::radians(scene.camera.fov),
                                            static_cast<float>(scene.height));
  return {start, start * fade_share};
}

void add_near_meshes(Scene& scene, std::size_t max_triangles) {
  std::vector<Object> meshes;
  std::size_t triangles = 0;
  for (const Object& object : scene.objects) {
    if (!object.crowd || !object.crowd->mesh_at) {
      continue;
    }
    const ImpostorPlan& plan = object.crowd->sheet->plan;
    const Vec2 range = switch_range(*object.crowd, scene);
    std::map<float, std::vector<Object>> poses;
    for (const ImpostorInstance& instance : object.crowd->instances) {
      const Mat4 to_world = product(object.transform, instance.transform());
      const float distance = length(transform_point(inverse(to_world), scene.camera.position) - plan.center);
      const float fade = shader::hk_impostor_fade(distance, range.x, range.y);
      if (fade >= 1) {
        continue;
      }
      // The mesh steps through the impostor's own frames, so that the two agree while they fade.
      const float frame = shader::hk_impostor_frame(static_cast<float>(plan.frames), plan.frame_seconds,
                                                    plan.loops, scene.time, instance.phase);
      if (!poses.contains(frame)) {
        poses[frame] = object.crowd->mesh_at(plan.start_seconds + frame * plan.frame_seconds);
      }
      for (Object part : poses[frame]) {
        part.transform = to_world;
        part.faded = fade;
        triangles += part.geometry->indices.size() / 3;
        meshes.push_back(std::move(part));
      }
      if (triangles > max_triangles) {
        throw std::length_error(
            fmt::format("the near instances come to more than {} triangles", max_triangles));
      }
    }
  }
  scene.objects.insert(scene.objects.end(), meshes.begin(), meshes.end());
}

}  // namespace hariko::scene
