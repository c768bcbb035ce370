#include <algorithm>

#include "core/runtime.h"
#include "hariko/impostor.h"
#include "impostor/atlas.h"

namespace hariko {
namespace {

Status check_views(const ImpostorPlan& plan, std::span<const ViewImages> views) {
  if (views.size() != static_cast<std::size_t>(plan.grid.count())) {
    return invalid_input("the number of views is not the plan's");
  }
  for (std::uint32_t view = 0; view < views.size(); ++view) {
    for (int map = 0; map < impostor_map_count; ++map) {
      const ImageView& image = views[view][map];
      const bool fits = validate(image) && image.width == plan.tile && image.height == plan.tile;
      if (plan.has(static_cast<ImpostorMap>(map)) && !fits) {
        return invalid_input("a view's image is missing, or is not the size of a tile", view);
      }
    }
  }
  return {};
}

}  // namespace

struct ImpostorAssembler::State : impostor::Atlas {
  using Atlas::Atlas;
};

Result<ImpostorPage> ImpostorAssembler::assemble(const ImpostorPlan& plan, std::span<const ViewImages> views,
                                                 const ParallelFor& parallel) {
  HARIKO_TRY(validate(plan));
  HARIKO_TRY(check_views(plan, views));
  if (!state_) {
    state_ = Owned<State>::make(allocator_, allocator_);
    HARIKO_GROW(state_);
  }
  impostor::Atlas& atlas = *state_;
  HARIKO_TRY(atlas.prepare(plan, false, parallel.workers));
  atlas.each_view(parallel, [&](int view, unsigned worker) {
    impostor::Tile& tile = atlas.input(worker);
    for (int map = 0; map < impostor_map_count; ++map) {
      for (int y = 0; tile.maps[map] != nullptr && y < tile.size; ++y) {
        std::copy_n(views[view][map].row(y), tile.size, tile.maps[map] + y * tile.stride);
      }
    }
    atlas.place(view, worker, true);
  });
  return atlas.page();
}

}  // namespace hariko
