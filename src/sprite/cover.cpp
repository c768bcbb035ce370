#include "sprite/cover.h"

#include "sprite/bridges.h"
#include "sprite/tighten.h"

namespace hariko::sprite {
namespace {

constexpr int most_rounds = 128;
/// Above this many times the budget, steps are too small to be worth taking with care.
constexpr std::size_t careful_budgets = 3;
/// A bridge saves about this many vertices, once its notches are filled.
constexpr std::int64_t vertices_per_bridge = 2;

bool has_several_rings(exact::Region region) {
  return exact::ring_end(region, 0) < region.size();
}

}  // namespace

/// Rounds of reducing, bridging and uniting `trial_`. It may end over the budget.
Status Cover::reduce(const Mask& mask, std::size_t budget, bool bridge_early) {
  for (int round = 0; round < most_rounds && trial_.size() > budget; ++round) {
    const std::size_t count = trial_.size();
    const bool several = has_several_rings(trial_.span());
    const std::size_t far_target = std::max(careful_budgets * budget, several ? count / 4 : 0);
    const std::size_t target = count > far_target + budget ? far_target : std::max(budget, count * 3 / 4);
    HARIKO_TRY(reducer_.run(trial_.span(), mask.bounds(), target, rings_));
    if (rings_.size() > target) {
      // Islands that are as simple as they can be have to merge, before they balloon into triangles.
      HARIKO_TRY(add_bridges(rings_, 1 + (rings_.size() - target) / 3, INT64_MAX));
    } else if (several && bridge_early && rings_.size() > budget) {
      HARIKO_GROW(!unbridged_.empty() || unbridged_.assign(rings_.span()));
      HARIKO_TRY(add_bridges(rings_, rings_.size(), vertices_per_bridge * reducer_.dearest_step()));
    }
    HARIKO_TRY(overlay_.run(rings_.span(), exact::Winding::non_zero, trial_));
  }
  return {};
}

Status Cover::keep_if_better(std::size_t budget, Buffer<exact::Edge>& best) {
  if (trial_.size() <= budget && exact::twice_area(trial_.span()) < exact::twice_area(best.span())) {
    HARIKO_GROW(best.assign(trial_.span()));
  }
  return {};
}

Status Cover::run(const Mask& mask, std::size_t budget, Buffer<exact::Edge>& region) {
  region.clear();
  HARIKO_TRY(mask.outline(rings_));
  if (rings_.empty()) {
    return {};
  }
  HARIKO_TRY(overlay_.run(rings_.span(), exact::Winding::non_zero, trial_));
  HARIKO_GROW(region.assign(exact::box_ring(exact::bounding_box(trial_.span()))));
  const bool reduced = trial_.size() > budget;
  const bool several = has_several_rings(trial_.span());
  unbridged_.clear();
  HARIKO_TRY(reduce(mask, budget, true));
  HARIKO_TRY(keep_if_better(budget, region));
  if (several && !unbridged_.empty()) {
    HARIKO_TRY(overlay_.run(unbridged_.span(), exact::Winding::non_zero, trial_));
    HARIKO_TRY(reduce(mask, budget, false));
    HARIKO_TRY(keep_if_better(budget, region));
  }
  if (!reduced) {
    return {};
  }
  HARIKO_TRY(tighten(region.span(), mask, rings_));
  HARIKO_TRY(overlay_.run(rings_.span(), exact::Winding::positive, trial_));
  return keep_if_better(budget, region);
}

}  // namespace hariko::sprite
