// Fills the inside of a closed frame.
#pragma once

#include "core/mesh_writer.h"
#include "polygon/overlay.h"
#include "polygon/triangulator.h"

namespace hariko::frame {

class Fill {
 public:
  explicit Fill(const Allocator* allocator)
      : corners_(allocator),
        snapped_(allocator),
        ring_(allocator),
        region_(allocator),
        overlay_(allocator),
        triangulator_(allocator) {}

  /// `outline` may run either way, cross itself and repeat points. It is changed.
  Status write(Buffer<Vec2>& outline, Color color, Vec2 uv, MeshWriter& writer);

 private:
  /// A point of the outline, by its place on the grid.
  struct Corner {
    std::int64_t key;
    std::uint32_t index;

    friend auto operator<=>(const Corner&, const Corner&) = default;
  };

  Status write_concave(std::span<const Vec2> outline, Color color, Vec2 uv, MeshWriter& writer);

  Buffer<Corner> corners_;
  Buffer<exact::GridPoint> snapped_;
  Buffer<exact::Edge> ring_;
  Buffer<exact::Edge> region_;
  exact::Overlay overlay_;
  exact::Triangulator triangulator_;
};

}  // namespace hariko::frame
