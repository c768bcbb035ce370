#include "impostor/framing.h"

#include <algorithm>
#include <limits>

#include "core/runtime.h"
#include "impostor/plan.h"

namespace hariko::impostor {
namespace {

/// The axes, face diagonals and body diagonals of a cube.
constexpr std::array<Vec3, 13> probes = {{{1, 0, 0},
                                          {0, 1, 0},
                                          {0, 0, 1},
                                          {1, 1, 0},
                                          {1, -1, 0},
                                          {1, 0, 1},
                                          {1, 0, -1},
                                          {0, 1, 1},
                                          {0, 1, -1},
                                          {1, 1, 1},
                                          {1, 1, -1},
                                          {1, -1, 1},
                                          {1, -1, -1}}};
constexpr int centring_steps = 400;
constexpr float root_two = 1.41421357F;
/// Squares of lengths in this range are safe in floats.
constexpr float smallest_radius = 1e-12F;
constexpr float largest_radius = 1e12F;

/// The vertices that lie furthest each way along the probes.
class Extremes {
 public:
  void include(Vec3 position) {
    if (empty_) {
      origin_ = position;
      empty_ = false;
    }
    const Vec3 offset = position - origin_;
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const float reach = dot(offset, probes[i]);
      extend(2 * i, reach, offset);
      extend(2 * i + 1, -reach, offset);
    }
  }

  Vec3 low() const { return origin_ - Vec3{reaches_[1], reaches_[3], reaches_[5]}; }
  Vec3 high() const { return origin_ + Vec3{reaches_[0], reaches_[2], reaches_[4]}; }
  Vec3 box_center() const { return (low() + high()) / 2; }

  /// Badoiu and Clarkson, "Smaller core-sets for balls", 2003: ever shorter steps towards the furthest point.
  Vec3 ball_center() const {
    Vec3 center = box_center() - origin_;
    for (int step = 2; step < centring_steps; ++step) {
      const auto nearer = [&](Vec3 a, Vec3 b) {
        return dot(a - center, a - center) < dot(b - center, b - center);
      };
      const Vec3 furthest = *std::max_element(offsets_.begin(), offsets_.end(), nearer);
      center = center + (furthest - center) / static_cast<float>(step);
    }
    return origin_ + center;
  }

 private:
  void extend(std::size_t slot, float reach, Vec3 offset) {
    if (reach > reaches_[slot]) {
      reaches_[slot] = reach;
      offsets_[slot] = offset;
    }
  }

  bool empty_ = true;
  Vec3 origin_;
  std::array<float, 2 * probes.size()> reaches_{};
  std::array<Vec3, 2 * probes.size()> offsets_{};
};

/// The furthest that any level camera sees a vertex from `center`: sideways, in any direction, and as |x| +
/// |y|.
struct Reach {
  Vec3 center;
  float level = 0;
  float radius = 0;
  float diagonal = 0;

  void include(Vec3 position) {
    const Vec3 offset = position - center;
    const float from_axis = length(Vec2{offset.x, offset.z});
    const float distance = length(offset);
    const float height = std::abs(offset.y);
    level = std::max(level, from_axis);
    radius = std::max(radius, distance);
    // Only a vertex that is at least as wide as it is high can be brought on to the diagonal.
    diagonal = std::max(diagonal, from_axis >= height ? root_two * distance : from_axis + height);
  }
};

/// Visits the vertices that triangles use. A still is posed already.
template <class Visit>
Status each_position(const Model& model, int clip, const ImpostorPlan& plan, PosedModel& posed, Visit visit) {
  for (int frame = 0; frame < plan.frames; ++frame) {
    if (clip >= 0) {
      HARIKO_TRY(posed.pose(model, frame_pose(plan, clip, frame)));
    }
    for (const std::uint32_t index : posed.indices()) {
      visit(posed.vertices()[index].position);
    }
  }
  return {};
}

}  // namespace

Status frame_model(const Model& model, int clip, PosedModel& posed, ImpostorPlan& plan) {
  Extremes extremes;
  HARIKO_TRY(each_position(model, clip, plan, posed, [&](Vec3 position) { extremes.include(position); }));
  // The ball is only approximate, and a symmetrical model is best left on its own centre.
  Reach box{extremes.box_center()};
  Reach ball{extremes.ball_center()};
  HARIKO_TRY(each_position(model, clip, plan, posed, [&](Vec3 position) {
    box.include(position);
    ball.include(position);
  }));
  constexpr float worth_moving = 0.99F;
  const Reach& best = ball.radius < worth_moving * box.radius ? ball : box;
  if (!(box.radius <= largest_radius)) {
    return invalid_input("the model is too large: its radius must be at most 1e12");
  }
  if (!(best.radius >= smallest_radius)) {
    return invalid_input("the model has no size: its radius must be at least 1e-12");
  }
  const float pixel = 2 / static_cast<float>(plan.tile);
  plan.low = extremes.low();
  plan.high = extremes.high();
  plan.center = best.center;
  plan.extent = best.radius / (1 - pixel);
  plan.card = {std::min(best.level / plan.extent + pixel, 1.0F), 1,
               best.diagonal / plan.extent + root_two * pixel};
  return {};
}

}  // namespace hariko::impostor
