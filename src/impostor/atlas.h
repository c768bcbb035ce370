// One frame's maps, filled a view at a time. Each tile is dilated and mipmapped on its own, so no
// tile can bleed into another.
#pragma once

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
