// Meshes any band, one pair at a time, however it repeats its points, thins out or twists.
#pragma once

#include "core/mesh_writer.h"
#include "frame/colors.h"
#include "frame/kernel.h"
#include "frame/link.h"
#include "polygon/fringe.h"
#include "polygon/ribs.h"

namespace hariko::frame {

/// A placed pair. The arrays are indexed by `FrameEdge`.
struct Rung {
  PlacedPair points;
  PairColors colors;
  /// Along the middle of the band.
  float distance = 0;
};

class Band {
 public:
  explicit Band(const Allocator* allocator)
      : rungs(allocator), spare_(allocator), thicknesses_(allocator), corners_(allocator) {}

  /// Meshes `rungs`, which it changes: one for each link of `track`, and one more. `texture` may be null.
  /// Appends the outline of any fill that it left room for to `inner_rim`.
  Status write(const Track& track, const Paint& paint, const Texture* texture, Buffer<Vec2>& inner_rim,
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

  float hole_width() const;
  Status split_where_thin();
  double doubled_area() const;
  Status trace_outline();
  void offset_ring(std::span<Corner> ring, float rim_width) const;
  const Corner& corner_of(std::size_t rung, bool left) const;
  Rib rib_at(std::size_t segment, bool leaving, bool beyond = false) const;
  Status add_rib(const Rib& rib, bool linked, MeshWriter& writer);
  Status write_ribs(MeshWriter& writer);

  const Texture* texture_ = nullptr;
  Vec2 texel_;
  /// Of each edge, and their mean.
  std::array<float, 2> fringes_{};
  float fringe_ = 0;
  /// A closed band's last rung repeats its first.
  bool closed_ = false;
  Color fill_;
  /// The edge that is on the left, going along the band.
  std::size_t left_ = inner;
  Rib last_rib_;

  Buffer<Rung> spare_;
  /// At the start and the end of each segment.
  Buffer<std::array<float, 2>> thicknesses_;
  /// The right edge forwards, then the left edge backwards.
  Buffer<Corner> corners_;
};

}  // namespace hariko::frame
