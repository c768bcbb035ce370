// Fills the inside of a closed frame.
#pragma once

#include "core/mesh_writer.h"
#include "polygon/overlay.h"
#include "polygon/triangulator.h"

namespace hariko::frame {

class Fill {
 public:
  explicit Fill(const Allocator* allocator)
      : outline(allocator),
        fan_(allocator),
        ears_(allocator),
        corners_(allocator),
        snapped_(allocator),
        ring_(allocator),
        region_(allocator),
        overlay_(allocator),
        triangulator_(allocator) {}

  /// Fills `outline`, which it changes. A loop that runs against the whole, where the band has overlapped
  /// itself, is left empty.
  Status write(Color color, Vec2 uv, MeshWriter& writer);

  /// Not empty. It may run either way, cross itself and repeat points.
  Buffer<Vec2> outline;

 private:
  /// A point of the outline, by its place on the grid.
  struct Corner {
    std::int64_t key;
    std::uint32_t index;

    friend auto operator<=>(const Corner&, const Corner&) = default;
  };

  bool plan_fan(Vec2 middle);
  Status write_exactly(Color color, Vec2 uv, MeshWriter& writer);

  Buffer<std::uint32_t> fan_;
  Buffer<std::array<std::uint32_t, 3>> ears_;
  Buffer<Corner> corners_;
  Buffer<exact::GridPoint> snapped_;
  Buffer<exact::Edge> ring_;
  Buffer<exact::Edge> region_;
  exact::Overlay overlay_;
  exact::Triangulator triangulator_;
};

}  // namespace hariko::frame
