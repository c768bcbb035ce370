// UI frames made of vertex pairs instead of a texture. See docs/frames.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "hariko/memory.h"
#include "hariko/paged_mesh.h"
#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

inline constexpr std::size_t max_frame_pairs = std::size_t{1} << 20;
/// The largest coordinate, size or length.
inline constexpr float max_frame_extent = 1e9F;

/// One cross-section of a frame's band. Each point lies at `fraction * size + offset` from the
/// frame's pivot, so that an offset keeps its length when the frame is resized.
struct FramePair {
  Vec2 outer;
  Vec2 inner;
  Vec2 outer_offset;
  Vec2 inner_offset;
  /// These multiply the frame's colour. Repeat a pair to change colour abruptly.
  Color outer_color;
  Color inner_color;

  friend constexpr bool operator==(const FramePair&, const FramePair&) = default;
};

/// Neighbouring pairs are joined. They may go round either way, and the band may be concave.
struct FrameShape {
  std::span<const FramePair> pairs;
  bool closed = true;
  /// If above 0, the inner points are ignored, and the band is this thick at every size. Where a closed
  /// frame has no room for that, it is solid.
  float thickness = 0;
  /// The size that has just room for the offsets and the thickness. Below it on either axis, they all
  /// shrink in proportion, as a nine-slice's borders do.
  Vec2 min_size;
};

/// Waves that bend the whole frame. Points that coincide stay together.
struct Wobble {
  /// The furthest that a point moves along each axis, in units.
  float amplitude = 0;
  /// About how far apart the crests are.
  float wavelength = 160;
  /// In cycles: seconds times the frequency.
  double time = 0;
  std::uint32_t seed = 0;
};

class Frame;

/// How to draw a frame this time.
struct FrameOptions {
  /// A negative size mirrors the frame, offsets included.
  Vec2 size = {1, 1};
  /// From the frame's space, with its pivot at (0, 0), to the mesh's. The fringe is added afterwards.
  Affine transform;
  Color color;
  /// Fills a closed frame, unless its alpha is 0 or the frame is only partly revealed.
  Color fill = {0, 0, 0, 0};
  /// The width of the anti-aliasing ramp in screen pixels, or 0. It is centred on each edge.
  float fringe = 1;
  /// Screen pixels per mesh unit.
  float canvas_scale = 1;

  /// The UV of every vertex, such as a white texel of the UI's atlas. With `textured`, only the fill's.
  Vec2 texel = {0.5F, 0.5F};
  /// Runs U along the band, and V from 0 at the inner edge to 1 at the outer.
  bool textured = false;
  /// Repeats per mesh unit, fitted to a whole number on a closed frame. 0 means once along the band.
  float texture_rate = 0;
  float texture_offset = 0;

  Wobble wobble;
  /// A frame with as many pairs, and how far to move towards it: 0 to 1, or beyond to overshoot.
  const Frame* morph_target = nullptr;
  float morph = 0;
  /// The part of the band's length to draw, as fractions. On a closed frame they may wrap past 1.
  float reveal_from = 0;
  float reveal_to = 1;
};

enum class FrameEdge : std::uint8_t { outer, inner };

/// One point that an editor can drag.
struct FrameHandle {
  std::uint32_t pair = 0;
  FrameEdge edge = FrameEdge::outer;

  friend constexpr bool operator==(FrameHandle, FrameHandle) = default;
};

/// A checked shape, and the working memory for drawing it. One thread at a time may use it.
class Frame {
 public:
  /// Needs two pairs or more. A failed status gives the index of any pair at fault.
  static Result<Frame> create(const FrameShape& shape, const Allocator* allocator = nullptr);

  /// Valid until the shape next changes.
  FrameShape shape() const;
  /// Allocates nothing unless there are more pairs than ever before.
  Status set_shape(const FrameShape& shape);

  /// Appends the frame to `mesh`, which is unchanged on failure.
  Status draw(const FrameOptions& options, Mesh& mesh);

  /// Handles lie on the undeformed frame, at `size`, mapped to the screen by `to_screen`.
  Point handle_position(FrameHandle handle, Vec2 size, const Affine& to_screen) const;
  /// The nearest handle within `radius` of `cursor`. A frame with a thickness has only outer ones.
  std::optional<FrameHandle> pick(Point cursor, double radius, Vec2 size, const Affine& to_screen) const;
  /// Moves a handle to `target` on the screen, by changing its fractions. Every other number of the
  /// shape keeps its exact bits, as does a fraction along an axis in which the handle has not moved.
  Status drag(FrameHandle handle, Point target, Vec2 size, const Affine& to_screen);

 private:
  Owned<class Framer> framer_;
};

// Ready-made closed frames, from (0, 0) to their size. Lengths are in units, and keep their value at
// any size that has room for them. Boxes and balloons shrink them at any other.

enum class CornerStyle : std::uint8_t { round, chamfer };

struct BoxFrame {
  float thickness = 4;
  /// The radius of each corner, or how much of each side its chamfer takes. 0 is a plain rectangle.
  float corner = 0;
  CornerStyle corner_style = CornerStyle::round;
};

struct BalloonFrame {
  float thickness = 4;
  /// At least the thickness is used.
  float radius = 16;
  /// Where the tail leaves the bottom side, as a fraction of the width above 0 and below 1.
  float tail_at = 0.3F;
  float tail_width = 24;
  /// From the middle of the tail's base. It must be below it.
  Vec2 tail_tip = {-16, -28};
};

Result<Frame> box_frame(const BoxFrame& box, const Allocator* allocator = nullptr);
/// A parallelogram whose top is shifted to the right of its bottom by `skew`, a fraction of the width
/// between -1 and 1.
Result<Frame> skewed_frame(float skew, float thickness, const Allocator* allocator = nullptr);
/// `corners` are fractions of the size. The band lies inside them.
Result<Frame> polygon_frame(std::span<const Vec2> corners, float thickness,
                            const Allocator* allocator = nullptr);
Result<Frame> balloon_frame(const BalloonFrame& balloon, const Allocator* allocator = nullptr);

}  // namespace hariko
