#include <atomic>

#include "core/runtime.h"
#include "hariko/impostor.h"
#include "impostor/atlas.h"
#include "impostor/framing.h"
#include "impostor/photographer.h"
#include "impostor/plan.h"

namespace hariko {

struct ImpostorBaker::State {
  explicit State(const Allocator* allocator) : posed(allocator), photographer(allocator), atlas(allocator) {}

  Status prepare() {
    HARIKO_TRY(posed.pose(model));
    const Result<ImpostorPlan> planned = impostor::plan_bake(model, options);
    HARIKO_TRY(planned.status());
    plan = planned.value();
    impostor::plan_material_maps(model, posed.parts(), plan);
    if (!options.material_maps) {
      plan.has_orm = false;
      plan.emission_scale = 0;
    }
    HARIKO_TRY(impostor::frame_model(model, options.clip, posed, plan));
    // Sixteen samples a pixel are four a pixel at twice the size.
    const bool doubled =
        (options.samples != 0 ? options.samples : impostor::default_samples(plan, posed)) == 16;
    HARIKO_TRY(photographer.prepare(model, posed, plan, doubled ? 2 * plan.tile : plan.tile, parallel));
    return atlas.prepare(plan, doubled, parallel.workers);
  }

  Status shoot_all_views() {
    const int views = plan.grid.count();
    std::atomic<int> done = 0;
    std::atomic<bool> reporting = false;
    std::atomic<bool> cancelled = false;
    atlas.each_view(parallel, [&](int view, unsigned worker) {
      if (cancelled) {
        return;
      }
      photographer.shoot(view_axes(plan.grid, view), worker, atlas.input(worker));
      atlas.place(view, worker, options.dilate);
      ++done;
      if (options.progress != nullptr && !reporting.exchange(true)) {
        if (!options.progress(options.progress_user, static_cast<float>(done) / static_cast<float>(views))) {
          cancelled = true;
        }
        reporting = false;
      }
    });
    return cancelled ? Status{Error::cancelled, Status::no_index, "the bake was cancelled"} : Status{};
  }

  Model model;
  ImpostorOptions options;
  ParallelFor parallel;
  ImpostorPlan plan;
  PosedModel posed;
  impostor::Photographer photographer;
  impostor::Atlas atlas;
};

Result<ImpostorBaker> ImpostorBaker::create(const Model& model, const ImpostorOptions& options,
                                            const ParallelFor& parallel, const Allocator* allocator) {
  ImpostorBaker baker;
  baker.state_ = Owned<State>::make(allocator, allocator);
  HARIKO_GROW(baker.state_);
  baker.state_->model = model;
  baker.state_->options = options;
  baker.state_->parallel = parallel;
  HARIKO_TRY(baker.state_->prepare());
  return baker;
}

const ImpostorPlan& ImpostorBaker::plan() const {
  static constexpr ImpostorPlan none;
  return state_ ? state_->plan : none;
}

Result<ImpostorPage> ImpostorBaker::bake(int frame) {
  if (!state_ || frame < 0 || frame >= state_->plan.frames) {
    return invalid_input("the baker has no such frame");
  }
  State& state = *state_;
  if (state.options.clip >= 0) {
    HARIKO_TRY(state.posed.pose(state.model, impostor::frame_pose(state.plan, state.options.clip, frame)));
  }
  state.photographer.focus(state.posed);
  HARIKO_TRY(state.shoot_all_views());
  return state.atlas.page();
}

}  // namespace hariko
