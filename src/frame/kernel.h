// The SIMD path of frames.
#pragma once

#include <array>

#include "core/cpu.h"
#include "core/mesh_writer.h"
#include "frame/blocks.h"
#include "frame/texture.h"

namespace hariko {
namespace frame {

/// No product of coordinates overflows below this.
inline constexpr float farthest_placed = 1e12F;

/// From fractions and offsets to the frame's own space.
struct Sizing {
  const ShapeBlock* shape = nullptr;
  /// Or null.
  const ShapeBlock* target = nullptr;
  std::size_t pairs = 0;
  float morph = 0;
  Vec2 size;
  Vec2 offset_scale;
  /// Negative to keep the shape's own inner edge.
  float thickness = -1;
};

struct Sized {
  /// No point is beyond `farthest_placed`.
  bool in_reach = true;
  /// As in `Track`.
  bool reversed = false;
  /// If not, plain mitres will not do for the thickness, and only the outer edge is of use.
  bool mitred = true;
};

/// Moves points along one axis by the placement's height times `sin(2 pi (dot(frequency, p) + phase))`,
/// nearly.
struct Wave {
  Vec2 frequency;
  float phase = 0;
};

/// From the frame's own space to the mesh's.
struct Placement {
  float wave_height = 0;
  std::array<Wave, 2> waves{};
  Vec2 x_axis = {1, 0};
  Vec2 y_axis = {0, 1};
  Vec2 origin;
};

/// A band with one mitred rib a pair.
struct Track {
  /// With one to spare after `blocks_for(pairs)`.
  TracedBlock* blocks = nullptr;
  std::size_t pairs = 0;
  float fringe = 0;
  /// Whether the outer edge is on the right, going along the band.
  bool reversed = false;
  bool closed = true;

  /// The kernel sets these for a hairline, a band about as thin as its fringe or thinner. Its cores would
  /// cross, so each moves outwards by `spread` times the thickness, and `strength` scales their alpha to
  /// keep the ink. At an even thickness that is just what a pixel's square makes of the band.
  float spread = 0;
  float strength = 1;

  [[gnu::always_inline]] std::size_t links() const { return closed ? pairs : pairs - 1; }
  /// The slot whose steps lead to the first pair. On an open track they, and the last pair's, cross its end.
  [[gnu::always_inline]] std::size_t lead_in() const {
    return (closed ? pairs : (blocks_for(pairs) + 1) * block_pairs) - 1;
  }
};

enum class Trace : std::uint8_t { written, clean, flawed, too_far };

struct Paint {
  /// Of the two cores, by edge.
  std::array<Color, 2> cores;
  /// The inner rim has this colour, unless its alpha is 0.
  Color fill;
  /// In place of those, unless null.
  const ColorBlock* colors = nullptr;
  Vec2 texel;
};

}  // namespace frame

HARIKO_DECLARE_KERNEL(
    frame::Sized size_shape(const frame::Sizing& sizing, frame::Block* sized, frame::TracedBlock* work);

    /// Fills each block's `placed`. False if a point is too far.
    bool place_track(const frame::Block* sized, const frame::Placement& placement, const frame::Track& track);
    /// Along the middle of a placed track, to each pair and then round to the first. It stores up to a block
    /// past the track's.
    void measure_track(const frame::Track& track, float* distances);

    /// Fills the track's blocks. Writes it too if it is clean and at full strength, unless `writer` is null.
    /// Here and below, the room must be reserved, and the fringes across an open track's ends are left out.
    frame::Trace draw_track(const frame::Block* sized, const frame::Placement& placement, frame::Track& track,
                            const frame::Paint& paint, MeshWriter* writer);
    void write_track(const frame::Track& track, const frame::Paint& paint, MeshWriter& writer);

    /// The rest take a fringed track.
    void write_ribs(const frame::Track& track, const frame::Paint& paint, MeshWriter& writer);
    /// The links between two pairs, whose ribs start at vertex `first`. `to` may be the count, which closes
    /// the track.
    void write_links(const frame::Track& track, std::uint32_t first, std::uint32_t from, std::uint32_t to,
                     MeshWriter& writer);
    /// Writes two ribs a pair: all those that segments leave from, then all those that they reach. It spoils
    /// `distances`.
    void write_textured(const frame::Track& track, const frame::Paint& paint, const frame::Texture& texture,
                        float* distances, MeshWriter& writer);)

}  // namespace hariko
