#include "destructible/state.h"

namespace hariko {

using namespace cells;

Destructible::State::State(const Settings& fixed)
    : settings(fixed),
      tree(fixed.options.allocator),
      islands(tree, settings.grid, settings.options.dust_area, fixed.options.allocator),
      fill(fixed.options.allocator),
      strip(fixed.options.allocator),
      infos(fixed.options.allocator),
      saved(fixed.options.allocator) {
  fill.configure(fixed.options.format, fixed.options.page_vertices);
  strip.configure(fixed.options.format, fixed.options.page_vertices);
}

Result<Destructible> Destructible::State::plant(const Settings& settings) {
  Destructible made;
  made.state_ = Owned<State>::make(settings.options.allocator, settings);
  HARIKO_GROW(made.state_);
  HARIKO_TRY(made.state_->tree.plant());
  return made;
}

Status Destructible::State::fill_with(Region rings, Winding winding, bool measure) {
  const Edit built = edit(true, nullptr, [&] {
    Buffer<Edge>& region = workshop->kept;
    HARIKO_TRY(workshop->carver.overlay().run(rings, winding, region));
    for (Edge& edge : region) {
      edge.piece = none;
    }
    if (measure) {
      measure_rings(region.span(), settings.strip_repeat_steps());
    }
    return workshop->carver.replace(CellTree::root, region.span());
  });
  workshop = {};
  return built.status;
}

Status Destructible::State::open_workshop() {
  if (!workshop) {
    workshop = Owned<Workshop>::make(settings.options.allocator, tree, settings, settings.options.allocator);
    HARIKO_GROW(workshop);
  }
  workshop->carver.start();
  workshop->cells.clear();
  workshop->taken.clear();
  return {};
}

Status Destructible::State::read_cutter(const Shape& shape, Boolean operation) {
  Cutter& cutter = workshop->cutter;
  HARIKO_TRY(cutter.read(shape));
  if (operation == Boolean::unite && !cutter.is_within(*settings.options.bounds)) {
    return invalid_input("the addition reaches outside the bounds");
  }
  HARIKO_TRY(cutter.finish(settings.grid, *settings.options.bounds, operation == Boolean::intersect,
                           workshop->carver.overlay()));
  if (settings.has_strip()) {
    measure_rings(cutter.region(), settings.strip_repeat_steps());
  }
  return {};
}

Status Destructible::State::take_removed() {
  for (const auto& [id, before] : tree.journal()) {
    HARIKO_TRY(workshop->carver.append_difference(before.region(), tree[id].region(), workshop->taken));
  }
  return {};
}

Status Destructible::State::refresh_islands() {
  HARIKO_TRY(islands_fresh ? Status{} : islands.rebuild());
  islands_fresh = true;
  return {};
}

Status Destructible::State::stage(bool grows) {
  HARIKO_TRY(workshop->carver.balance(settings.most_cell_edges()));
  HARIKO_TRY(settings.options.track_islands ? islands.plan(grows, workshop->carver.was_regular()) : Status{});
  return workshop->mesher.stage_edit(fill, strip);
}

Edit Destructible::State::conclude(Status carved, bool grows, Destructible* debris) {
  const bool changed = !tree.journal().empty();
  Result<Destructible> taken = carved && debris != nullptr ? plant(settings) : carved;
  Status status = taken.status();
  if (status && debris != nullptr) {
    status = of(taken.value()).fill_with(workshop->taken.span(), Winding::positive, false);
  }
  if (status = status && changed ? stage(grows) : status; !status) {
    islands.abandon();
    tree.roll_back();
    return {status};
  }
  Edit done;
  if (changed) {
    islands_fresh = settings.options.track_islands;
    if (islands_fresh) {
      islands.apply();
      done.events = islands.events();
    }
    fill.commit();
    fill.rebalance();
    if (settings.has_strip()) {
      strip.commit();
      strip.rebalance();
    }
    const std::int64_t earlier = tree.twice_area();
    tree.commit();
    done.area =
        settings.grid.area(std::max<std::int64_t>(0, (tree.twice_area() - earlier) * (grows ? 1 : -1)));
  }
  if (debris != nullptr) {
    *debris = std::move(taken).value();
  }
  return done;
}

}  // namespace hariko
