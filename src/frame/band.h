// Meshes any band, one pair at a time: open, sharp, thin, twisted, textured or partly revealed.
#pragma once

#include "core/mesh_writer.h"
#include "frame/blocks.h"
#include "hariko/frame.h"
#include "polygon/fringe.h"
#include "polygon/ribs.h"

namespace hariko::frame {

/// A placed pair. The arrays are indexed by `FrameEdge`.
struct Rung {
  std::array<Vec2, 2> points;
  std::array<Color, 2> colors;
  /// From the start of the whole band, along its middle.
  float distance = 0;
};

/// The colour at the inner rim, where the band gives way to the fill or to nothing.
inline Color inner_rim_color(Color band, Color fill) {
  return fill.a > 0 ? fill : fringe::transparent(band);
}

class Band {
 public:
  explicit Band(const Allocator* allocator)
      : rungs(allocator), spare_(allocator), thicknesses_(allocator), corners_(allocator) {}

  /// Meshes `rungs`, which it changes. `fringe` is in mesh units. Appends the outline of any fill that it
  /// left room for to `inner_rim`.
  Status write(bool closed, const FrameOptions& options, float fringe, Buffer<Vec2>& inner_rim,
               MeshWriter& writer);

  Buffer<Rung> rungs;

 private:
  /// A point of the band's outline, which runs counter-clockwise round the band.
  struct Corner {
    Vec2 position;
    /// The edge that leaves it, and how far inside that the core lies at its two ends.
    fringe::Edge<float> edge;
    float start_inset = 0;
    float end_inset = 0;
    fringe::Offset core;
    fringe::Offset rim;
  };

  using Rib = std::array<Vertex, 4>;

  void measure();
  Status reveal(float from, float to);
  Status split_where_thin();
  double doubled_area() const;
  Status trace_outline();
  void offset_ring(std::span<Corner> ring) const;
  const Corner& corner_of(std::size_t rung, bool left) const;
  Rib rib_at(std::size_t segment, bool leaving, bool beyond = false) const;
  Status add_rib(const Rib& rib, bool linked, MeshWriter& writer);
  Status write_ribs(MeshWriter& writer);

  const FrameOptions* options_ = nullptr;
  float fringe_ = 0;
  /// A closed band's last rung repeats its first.
  bool closed_ = false;
  Color fill_;
  /// The edge that is on the left, going along the band.
  std::size_t left_ = inner;
  float u_rate_ = 0;
  Rib last_rib_;

  Buffer<Rung> spare_;
  /// At the start and the end of each segment.
  Buffer<std::array<float, 2>> thicknesses_;
  /// The right edge forwards, then the left edge backwards.
  Buffer<Corner> corners_;
};

}  // namespace hariko::frame
