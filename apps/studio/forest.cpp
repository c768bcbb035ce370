#include "studio/forest.h"

#include <fmt/core.h>

#include "cli/demo/forest_art.h"
#include "scene/crowd_document.h"
#include "scene/primitives.h"
#include "scene/scene_document.h"
#include "studio/orbit.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

/// The table and the crowd.
constexpr std::size_t lasting_objects = 2;

}  // namespace

Forest::Forest(std::shared_ptr<const scene::ImpostorSheet> sheet, scene::ModelObjects& model, int clip)
    : sheet_(std::move(sheet)),
      model_(model),
      clip_(clip),
      meadow_(std::make_shared<io::Image>(demo::meadow())) {
  for (const scene::Object& part : mesh_at(sheet_->plan.start_seconds)) {
    mesh_triangles_ += part.geometry->indices.size() / 3;
  }
  scene.background = {176, 210, 236};
  scene.sky = {0.4F, 0.5F, 0.69F};
  scene.ground = {0.17F, 0.22F, 0.14F};
  scene.lights = {{{-0.55F, 0.8F, 0.55F, 0}, {0.95F, 0.83F, 0.6F}}};
  scene.shadows.color = {18, 64, 60, 153};
  plant();
  fit();
}

float Forest::side() const {
  constexpr float spacing = 1.7F;
  return spacing * sheet_->plan.extent * std::sqrt(static_cast<float>(count_));
}

const std::vector<scene::Object>& Forest::mesh_at(float seconds) {
  if (!poses_.contains(seconds)) {
    poses_[seconds] = model_.at({clip_, seconds});
  }
  return poses_[seconds];
}

void Forest::plant() {
  const ImpostorPlan& plan = sheet_->plan;
  // Scattered in the unit square, since a model may be of any size.
  scene::Crowd crowd = scene::read_crowd(io::Json::parse(
      fmt::format(R"({{"scatter": {{"count": {}, "size": [1, 1], "scale": [0.7, 1.2]}}}})", count_),
      "the forest"));
  const float road = side() / 40 + plan.extent / 3;
  for (scene::ImpostorInstance& instance : crowd.instances) {
    const Vec3 spot = instance.position;
    const Vec3 foot =
        scene::transform_direction(instance.transform(), {plan.center.x, plan.low.y, plan.center.z});
    instance.position =
        Vec3{spot.x * (side() - 2 * road) + std::copysign(road, spot.x), 0, spot.z * side()} - foot;
  }
  instances_ = crowd.instances;
  scene::Object ground = {std::make_shared<scene::Geometry>(scene::plane(Vec2{side(), side()} * 1.05F))};
  ground.material["texture"].set("map", meadow_);
  scene.objects.clear();
  scene.add_table(std::move(ground));
  if (uses_impostors_) {
    crowd.sheet = sheet_;
    if (has_near_meshes_) {
      crowd.mesh_at = [this](float seconds) { return mesh_at(seconds); };
    }
    scene.objects.push_back(scene::crowd_object(std::move(crowd)));
    return;
  }
  for (const scene::ImpostorInstance& instance : instances_) {
    for (scene::Object part : mesh_at(plan.start_seconds)) {
      part.transform = instance.transform();
      scene.objects.push_back(std::move(part));
    }
  }
}

/// Meshes step through the impostor's frames, so that the two forests look the same.
void Forest::pose_meshes() {
  const ImpostorPlan& plan = sheet_->plan;
  auto object = scene.objects.begin() + 1;
  for (const scene::ImpostorInstance& instance : instances_) {
    const auto frame =
        std::llround(scene.time / plan.frame_seconds + instance.phase * plan.frames) % plan.frames;
    for (const scene::Object& part : mesh_at(plan.start_seconds + frame * plan.frame_seconds)) {
      (object++)->geometry = part.geometry;
    }
  }
}

void Forest::fit() {
  const float extent = sheet_->plan.extent;
  const Vec3 target = {0, 0, side() / 8};
  scene.camera = {target + Vec3{2.4F, 10, 19} * extent, target, {0, 1, 0}, 36};
}

void Forest::show_panel() {
  section("Forest");
  bool changed = slider("Copies", count_, 10, 50000, true);
  const std::size_t as_meshes = mesh_triangles_ * count_;
  const bool fits = as_meshes <= scene::max_scene_triangles;
  ImGui::BeginDisabled(!fits);
  changed |= toggle("Impostors", uses_impostors_);
  ImGui::EndDisabled();
  uses_impostors_ |= !fits;
  changed |= toggle("Near meshes", has_near_meshes_);
  explain("Meshes take over where the impostor would be blurred");
  toggle("Shadows", has_shadows_);
  toggle("Fly", is_flying_);
  note(fmt::format("As meshes it is {} triangles{}", grouped(as_meshes), fits ? "." : ", too many to draw.")
           .c_str());
  if (changed) {
    plant();
  }
}

void Forest::update(const Canvas& canvas, float time) {
  steer(scene.camera, canvas);
  if (is_flying_) {
    // Round the middle of the forest, at a speed to suit the model.
    const float angle = canvas.seconds * std::min(8 * sheet_->plan.extent / side(), 0.3F);
    const Mat4 onward = scene::placement({}, {0, angle * 57.3F, 0});
    scene.camera.position = scene::transform_point(onward, scene.camera.position);
    scene.camera.target = scene::transform_point(onward, scene.camera.target);
  }
  scene.time = time;
  scene.shadows.mode = has_shadows_ ? scene::ShadowMode::automatic : scene::ShadowMode::off;
  if (uses_impostors_) {
    scene.objects.resize(lasting_objects);
    scene::add_near_meshes(scene, scene::max_scene_triangles);
  } else if (sheet_->plan.frames > 1 && sheet_->plan.frame_seconds > 0) {
    pose_meshes();
  }
}

}  // namespace hariko::studio
