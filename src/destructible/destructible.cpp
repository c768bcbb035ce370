// The edits, and what a destructible lends out.
#include "destructible/shatter.h"
#include "destructible/state.h"

namespace hariko {

using namespace cells;

namespace {

constexpr int slice_sides = 8;
constexpr int most_shards = 4096;

Edit take_away(Destructible::State& state, const Shape& shape, Boolean operation, Destructible* debris) {
  if (debris != nullptr && Destructible::State::is(*debris, state)) {
    return {invalid_input("a destructible cannot be its own debris")};
  }
  return state.edit(false, debris, [&] {
    HARIKO_TRY(state.read_cutter(shape, operation));
    HARIKO_TRY(
        state.workshop->carver.subtract(state.workshop->cutter.region(), state.workshop->cutter.box()));
    return debris == nullptr ? Status{} : state.take_removed();
  });
}

/// The distance from a point to the farthest corner of a box.
double farthest_reach(Point from, const Box& box) {
  return length(Point{std::max(from.x - box.min.x, box.max.x - from.x),
                      std::max(from.y - box.min.y, box.max.y - from.y)});
}

}  // namespace

Edit Destructible::subtract(const Shape& shape, Destructible* debris) {
  return state_ ? take_away(*state_, shape, Boolean::subtract, debris) : Edit{never_made};
}

Edit Destructible::intersect(const Shape& shape, Destructible* debris) {
  return state_ ? take_away(*state_, shape, Boolean::intersect, debris) : Edit{never_made};
}

Edit Destructible::add(const Shape& shape) {
  if (!state_) {
    return {never_made};
  }
  return state_->edit(true, nullptr, [&] {
    HARIKO_TRY(state_->read_cutter(shape, Boolean::unite));
    return state_->workshop->carver.add(state_->workshop->cutter.region());
  });
}

Edit Destructible::slice(std::span<const Point> path, const Affine& transform) {
  if (const Status status = state_ ? state_->open_workshop() : never_made; !status) {
    return {status};
  }
  if (path.size() < 2) {
    return {invalid_input("a slice needs at least two points")};
  }
  // The gap has its width in the destructible's own space, whatever the transform.
  Buffer<Point>& points = state_->workshop->drawn.points;
  if (!points.resize(path.size())) {
    return {out_of_memory()};
  }
  std::transform(path.begin(), path.end(), points.begin(), transform);
  return subtract(thick_path(points.span(), gap_steps * state_->settings.grid.step, slice_sides));
}

Edit Destructible::slice_line(Point a, Point b, const Affine& transform) {
  const Point start = transform(a);
  const Point way = heading(start, transform(b));
  const Point along = way / length(way);
  if (!is_finite(along)) {
    return {invalid_input("a line needs two distinct, finite points")};
  }
  const Box box = bounds();
  constexpr double farthest_widths = 0x1p28;
  if (state_ && !(length(box.min - start) < farthest_widths * length(box.size()))) {
    return {past_limit("the line's first point is too far off to place it exactly")};
  }
  const Point nearest = start + along * dot(along, box.min - start);
  return slice(std::array{nearest - along * length(box.size()), nearest + along * length(box.size())});
}

Edit Destructible::shatter(Point centre, const ShatterOptions& options) {
  if (const Status status = state_ ? state_->open_workshop() : never_made; !status) {
    return {status};
  }
  if (!is_finite(centre) || !(options.radius >= 0) || options.pieces < 1 || options.pieces > most_shards) {
    return {invalid_input(
        "a shattering needs a finite centre, a radius of at least 0, and from 1 to 4,096 pieces")};
  }
  if (area() == 0) {
    return {};
  }
  const Grid& grid = state_->settings.grid;
  GridBox solid;
  for (std::uint32_t id = 0;
       (options.radius == 0 || options.radius > length(bounds().size())) && id < state_->tree.size(); ++id) {
    for (const Edge& edge : state_->tree[id].region()) {
      solid.include(edge.from);
    }
  }
  const bool whole = solid.min.x <= solid.max.x;
  const double reach =
      whole ? farthest_reach(grid.locate(centre), {solid.min.real(), solid.max.real()}) : INFINITY;
  const double rim =
      std::min(options.radius == 0 ? INFINITY : options.radius * grid.steps_per_unit, 2 * reach);
  constexpr double site_share = 0.75;
  Workshop& shop = *state_->workshop;
  if (const Status status = draw_cracks(options, site_share * std::min(rim, reach), rim, shop.drawn);
      !status) {
    return {status};
  }
  if (!shop.drawn.list(shop.drawn_views)) {
    return {out_of_memory()};
  }
  return subtract(polygon(shop.drawn_views.span()).transformed({{grid.step, 0}, {0, grid.step}, centre}));
}

Result<std::span<const IslandInfo>> Destructible::islands() {
  if (!state_) {
    return std::span<const IslandInfo>();
  }
  HARIKO_TRY(state_->refresh_islands());
  const Islands& all = state_->islands;
  HARIKO_GROW(state_->infos.resize(all.entries().size()));
  std::transform(all.entries().begin(), all.entries().end(), state_->infos.begin(),
                 [&](const Islands::Entry& island) { return all.describe(island); });
  return std::span<const IslandInfo>(state_->infos.span());
}

Result<std::span<const Island>> Destructible::outlines() {
  if (!state_) {
    return std::span<const Island>();
  }
  HARIKO_TRY(state_->refresh_islands());
  const Allocator* allocator = state_->settings.options.allocator;
  if (!state_->outlines) {
    state_->outlines = Owned<OutlineTracer>::make(allocator, allocator);
    HARIKO_GROW(state_->outlines);
  }
  HARIKO_TRY(state_->outlines->trace(state_->tree, state_->islands.pieces(), state_->settings.grid));
  return state_->outlines->islands();
}

Status Destructible::set_anchors(std::span<const Box> anchors) {
  HARIKO_TRY(state_ ? Status{} : never_made);
  const Box within = bounds();
  const auto snap = [&](Point p) {
    return state_->settings.grid.snap(
        {std::clamp(p.x, within.min.x, within.max.x), std::clamp(p.y, within.min.y, within.max.y)});
  };
  Buffer<GridBox> boxes(state_->settings.options.allocator);
  for (std::uint32_t i = 0; i < anchors.size(); ++i) {
    const Box& anchor = anchors[i];
    if (!is_finite(anchor.min) || !is_finite(anchor.max) || !anchor.contains(anchor.min)) {
      return invalid_input("an anchor is not finite, or its minimum is past its maximum", i);
    }
    HARIKO_GROW(!anchor.overlaps(within) || boxes.push({snap(anchor.min), snap(anchor.max)}));
  }
  state_->islands.swap_anchors(boxes, state_->islands_fresh);
  return {};
}

Result<Destructible> Destructible::detach(std::uint32_t island) {
  HARIKO_TRY(state_ ? state_->refresh_islands() : never_made);
  const Islands::Entry* entry = state_->islands.find(island);
  if (entry == nullptr) {
    return invalid_input("no island has that id");
  }
  Destructible detached;
  const Edit edit = state_->edit(false, &detached, [&] {
    HARIKO_TRY(state_->islands.list_cells(*entry, state_->workshop->cells));
    return state_->take_islands([island](std::uint32_t id) { return id == island; });
  });
  HARIKO_TRY(edit.status);
  return detached;
}

Edit Destructible::drop_dust() {
  if (const Status status = state_ ? state_->refresh_islands() : never_made; !status) {
    return {status};
  }
  Islands& all = state_->islands;
  const auto is_dust = [&](const Islands::Entry& island) {
    return state_->settings.grid.area(island.mass.twice_area) < state_->settings.options.dust_area;
  };
  return state_->edit(false, nullptr, [&] {
    for (const Islands::Entry& island : all.entries()) {
      HARIKO_TRY(is_dust(island) ? all.list_cells(island, state_->workshop->cells) : Status{});
    }
    return state_->take_islands([&](std::uint32_t id) { return is_dust(*all.find(id)); });
  });
}

Point Destructible::origin() const {
  return state_ ? state_->settings.grid.origin : Point{};
}

Box Destructible::bounds() const {
  return state_ ? *state_->settings.options.bounds : Box{};
}

double Destructible::area() const {
  return state_ ? state_->settings.grid.area(state_->tree.twice_area()) : 0;
}

std::span<const MeshPage> Destructible::pages() {
  return state_ ? state_->fill.all() : std::span<const MeshPage>();
}

std::span<const MeshPage> Destructible::changed_pages() {
  return state_ ? state_->fill.take_changed() : std::span<const MeshPage>();
}

std::span<const MeshPage> Destructible::strip_pages() {
  return state_ ? state_->strip.all() : std::span<const MeshPage>();
}

std::span<const MeshPage> Destructible::changed_strip_pages() {
  return state_ ? state_->strip.take_changed() : std::span<const MeshPage>();
}

Result<ColliderChanges> Destructible::update_colliders(const ColliderOptions& options) {
  HARIKO_TRY(state_ ? Status{} : never_made);
  const Allocator* allocator = state_->settings.options.allocator;
  if (!state_->colliders) {
    state_->colliders = Owned<Colliders>::make(allocator, state_->tree, allocator);
    HARIKO_GROW(state_->colliders);
  }
  return state_->colliders->update(state_->settings.grid, options);
}

}  // namespace hariko
