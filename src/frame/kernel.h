// The SIMD path of frames.
#pragma once

#include <array>

#include "core/cpu.h"
#include "core/mesh_writer.h"
#include "frame/blocks.h"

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
  /// As in `Loop`.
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
  Vec2 x_axis;
  Vec2 y_axis;
  Vec2 origin;
};

/// A closed band with one mitred rib a pair.
struct Loop {
  TracedBlock* blocks = nullptr;
  std::size_t pairs = 0;
  float fringe = 0;
  /// Whether the outer edge is on the right, going along the band.
  bool reversed = false;
};

enum class Trace : std::uint8_t { clean, flawed, too_far };

struct LoopPaint {
  Color color;
  /// The inner rim has this colour, unless its alpha is 0.
  Color fill;
  /// In place of those two, unless null.
  const ColorBlock* colors = nullptr;
  Vec2 texel;
};

}  // namespace frame

HARIKO_DECLARE_KERNEL(
    frame::Sized size_shape(const frame::Sizing& sizing, frame::Block* sized, frame::TracedBlock* work);

    /// Fills the loop's blocks, and writes it if it is clean, unless `writer` is null. Here and below, the
    /// room must be reserved.
    frame::Trace draw_loop(const frame::Block* sized, const frame::Placement& placement,
                           const frame::Loop& loop, const frame::LoopPaint& paint, MeshWriter* writer);

    /// Of a fringed loop.
    void write_ribs(const frame::Loop& loop, const frame::LoopPaint& paint, MeshWriter& writer);
    /// The links between two pairs of a fringed loop that starts at vertex `first`. `to` may be the count.
    void write_links(const frame::Loop& loop, std::uint32_t first, std::uint32_t from, std::uint32_t to,
                     MeshWriter& writer);)

}  // namespace hariko
