// Everything that a Destructible holds, and the steps that every edit shares.
#pragma once

#include "core/sort.h"
#include "destructible/carver.h"
#include "destructible/colliders.h"
#include "destructible/cutter.h"
#include "destructible/islands.h"
#include "destructible/mesher.h"

namespace hariko {
namespace cells {

/// The memory that edits work in. A destructible that is never edited has none.
struct Workshop {
  Workshop(CellTree& tree, const Settings& settings, const Allocator* allocator)
      : cutter(allocator),
        carver(tree, allocator),
        mesher(tree, settings, allocator),
        drawn(allocator),
        drawn_views(allocator),
        cells(allocator),
        kept(allocator),
        taken(allocator) {}

  Cutter cutter;
  Carver carver;
  Mesher mesher;
  /// The points of a slice or a shattering.
  RingList drawn;
  Buffer<Ring> drawn_views;
  Buffer<std::uint32_t> cells;
  Buffer<Edge> kept;
  /// Rings that become another destructible.
  Buffer<Edge> taken;
};

inline constexpr Status never_made = invalid_input("the destructible was never made, or was moved from");

}  // namespace cells

struct Destructible::State {
  explicit State(const cells::Settings& fixed);

  /// An empty destructible, with one cell.
  static Result<Destructible> plant(const cells::Settings& settings);
  static State& of(Destructible& made) { return *made.state_; }
  static bool is(const Destructible& made, const State& state) {
    return made.state_ && &*made.state_ == &state;
  }

  /// Runs `carve`, which changes the tree, then brings the cells, islands and pages into line.
  /// `debris` gets the rings that `carve` left in the workshop's `taken`. If anything fails, nothing
  /// has changed.
  template <class Carve>
  Edit edit(bool grows, Destructible* debris, Carve carve) {
    Status status = open_workshop();
    return conclude(status ? carve() : status, grows, debris);
  }

  /// Gives one that was just planted what `rings` wind around. `measure` lays the strip along them afresh.
  Status fill_with(exact::Region rings, exact::Winding winding, bool measure);
  Status open_workshop();
  /// Makes `shape` the workshop's cutter.
  Status read_cutter(const Shape& shape, Boolean operation);
  /// Appends what the journal's cells have lost to the workshop's `taken`.
  Status take_removed();
  /// Moves the islands that `chosen` picks, from the workshop's `cells`, to its `taken`.
  template <class Chosen>
  Status take_islands(Chosen chosen);
  Status refresh_islands();

  cells::Settings settings;
  cells::CellTree tree;
  cells::Islands islands;
  bool islands_fresh = true;
  cells::Pages fill;
  cells::Pages strip;
  Buffer<IslandInfo> infos;
  Buffer<std::byte> saved;
  Owned<cells::Workshop> workshop;
  Owned<cells::OutlineTracer> outlines;
  Owned<cells::Colliders> colliders;

 private:
  Edit conclude(Status carved, bool grows, Destructible* debris);
  Status stage(bool grows);
};

template <class Chosen>
Status Destructible::State::take_islands(Chosen chosen) {
  Buffer<std::uint32_t>& ids = workshop->cells;
  sort_items(ids.begin(), ids.end(),
             [&](std::uint32_t a, std::uint32_t b) { return tree[a].box.min.key() < tree[b].box.min.key(); });
  for (const std::uint32_t id : std::span(ids.begin(), std::unique(ids.begin(), ids.end()))) {
    workshop->kept.clear();
    for (const exact::Edge& edge : tree[id].region()) {
      HARIKO_GROW(
          (chosen(islands.pieces()[edge.piece].island) ? workshop->taken : workshop->kept).push(edge));
    }
    HARIKO_TRY(workshop->carver.replace(id, workshop->kept.span()));
  }
  return {};
}

}  // namespace hariko
