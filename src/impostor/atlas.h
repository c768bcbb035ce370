// One frame's maps, filled a view at a time. Each tile is dilated and mipmapped on its own, so no
// tile can bleed into another.
#pragma once

#include <algorithm>

#include "hariko/impostor.h"
#include "impostor/tile.h"

namespace hariko::impostor {

class Atlas {
 public:
  explicit Atlas(const Allocator* allocator)
      : allocator_(allocator), pixels_(allocator), benches_(allocator) {}

  /// With `doubled`, views arrive at twice the plan's tile size.
  Status prepare(const ImpostorPlan& plan, bool doubled, unsigned workers);

  /// Where a worker puts a view before it calls `place`.
  Tile& input(unsigned worker) { return benches_[worker].tiles[first_tile_]; }
  void place(int view, unsigned worker, bool dilate);

  /// Calls `body(view, worker)` for every view. Tiles side by side share cache lines, so a task is a
  /// run of them, and short enough for the workers to finish together.
  template <class Body>
  void each_view(const ParallelFor& parallel, Body body) const {
    constexpr unsigned tasks_a_worker = 32;
    const auto views = static_cast<unsigned>(plan_.grid.count());
    const unsigned run = std::max(views / tasks_a_worker / std::max(parallel.workers, 1U), 1U);
    parallel((views + run - 1) / run, [&](std::size_t task, unsigned worker) {
      for (std::size_t view = task * run; view < (task + 1) * run && view < views; ++view) {
        body(static_cast<int>(view), worker);
      }
    });
  }

  ImpostorPage page() const;

 private:
  /// Tiles of 1024 pixels down to 8.
  static constexpr int max_levels = 8;

  /// One worker's memory. Level n is tile n + 1, after the doubled one.
  struct Bench {
    std::array<Tile, max_levels + 1> tiles;
    Buffer<std::int32_t> nearest;
  };

  Color* corner_of(int map, int view, int level);
  void copy_out(const Tile& tile, int view, int level);

  const Allocator* allocator_;
  ImpostorPlan plan_;
  int first_tile_ = 1;
  Buffer<Color> pixels_;
  std::array<std::array<ImageView, max_levels>, impostor_map_count> levels_;
  Buffer<Bench> benches_;
};

}  // namespace hariko::impostor
