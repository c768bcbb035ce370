#include "studio/orbit.h"

#include <algorithm>
#include <numbers>

namespace hariko::studio {
namespace {

struct Lens {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  /// World units an interface unit: `fixed + spread * depth`.
  float fixed = 0;
  float spread = 0;
};

Lens lens_of(const scene::Camera& camera, const Canvas& canvas) {
  const Vec3 forward = scene::unit(camera.target - camera.position);
  const Vec3 right = scene::unit(cross(forward, camera.up));
  const auto height = static_cast<float>(canvas.area.size().y);
  const float spread = 2 * std::tan(camera.fov * std::numbers::pi_v<float> / 360) / height;
  return {right, cross(right, forward), forward, camera.orthographic_height / height,
          camera.orthographic_height > 0 ? 0 : spread};
}

}  // namespace

void turn(scene::Camera& camera, double yaw, double pitch) {
  constexpr double steepest = 1.55;
  const Vec3 arm = camera.position - camera.target;
  const double reach = std::sqrt(dot(arm, arm));
  yaw += std::atan2(arm.x, arm.z);
  pitch = std::clamp(pitch + std::atan2(arm.y, std::hypot(arm.x, arm.z)), -steepest, steepest);
  const Vec2 level = vec2(Point{std::sin(yaw), std::cos(yaw)} * (reach * std::cos(pitch)));
  camera.position = camera.target + Vec3{level.x, static_cast<float>(reach * std::sin(pitch)), level.y};
  camera.up = {0, 1, 0};
}

void steer(scene::Camera& camera, const Canvas& canvas, bool left_is_busy) {
  constexpr double radians_a_unit = 0.007;
  const Point moved = point(ImGui::GetIO().MouseDelta);
  if (canvas.held && !left_is_busy && moved != Point{}) {
    turn(camera, -moved.x * radians_a_unit, moved.y * radians_a_unit);
  }
  const Lens lens = lens_of(camera, canvas);
  const Vec3 arm = camera.position - camera.target;
  const float reach = std::sqrt(dot(arm, arm));
  const Vec2 pan = vec2(canvas.pan) * (lens.fixed + lens.spread * reach);
  const auto wanted = static_cast<float>(std::exp2(-canvas.wheel / 5));
  // Any nearer, and the camera would round to its target.
  const float least = 1e-4F * std::sqrt(dot(camera.target, camera.target)) + 1e-6F;
  const float zoom = wanted < 1 ? (reach > least ? wanted : 1) : (reach < 1e9F ? wanted : 1);
  if (pan != Vec2{} || zoom != 1) {
    camera.target = camera.target - lens.right * pan.x + lens.up * pan.y;
    camera.position = camera.target + arm * zoom;
    camera.orthographic_height *= zoom;
  }
}

std::optional<Point> on_canvas(const scene::Camera& camera, const Canvas& canvas, Vec3 position) {
  const Lens lens = lens_of(camera, canvas);
  const Vec3 offset = position - camera.position;
  const float unit = lens.fixed + lens.spread * dot(offset, lens.forward);
  if (unit <= 0) {
    return {};
  }
  return canvas.center() + Point{dot(offset, lens.right), -dot(offset, lens.up)} / unit;
}

std::optional<Vec3> at_height(const scene::Camera& camera, const Canvas& canvas, Point screen, float y) {
  const Lens lens = lens_of(camera, canvas);
  const Vec2 from_center = vec2(screen - canvas.center());
  const Vec3 across = lens.right * from_center.x - lens.up * from_center.y;
  const Vec3 start = camera.position + across * lens.fixed;
  const Vec3 along = lens.forward + across * lens.spread;
  const float depth = (y - start.y) / along.y;
  if (std::abs(along.y) < 0.02F || depth <= 0) {
    return {};
  }
  return start + along * depth;
}

}  // namespace hariko::studio
