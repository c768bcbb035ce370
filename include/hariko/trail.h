// Trails that age and fade, in 2D and as camera-facing ribbons in 3D. See docs/strokes.md.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/stroke.h"

namespace hariko {

inline constexpr std::uint32_t max_ribbon_points = 32000;

struct RibbonPoint {
  Vec3 position;
  /// A factor on the style's width.
  float width = 1;
  /// Multiplies the style's colour.
  Color color;
};

struct RibbonStyle {
  /// The full width, in world units.
  float width = 1;
  Color color;
  /// Repeats per world unit. 0 stretches the texture once over the ribbon.
  float texture_rate = 0;
  float texture_offset = 0;
};

/// 24 bytes, in the order of `Vertex`.
struct RibbonVertex {
  Vec3 position;
  Color color;
  Vec2 uv;
};

/// A strip with two vertices a point, and no fringe. It keeps its memory from one build to the next.
class Ribbon {
 public:
  /// Only the format's winding and V direction are used.
  explicit Ribbon(const MeshFormat& format = {}, const Allocator* allocator = nullptr)
      : format_(format), kept_(allocator), vertices_(allocator), indices_(allocator) {}

  /// Replaces the strip with one whose triangles all face `eye`: the camera's position with w = 1, or
  /// the direction towards an orthographic camera with w = 0. Fewer than two distinct points give none.
  Status build(std::span<const RibbonPoint> points, const RibbonStyle& style, Vec4 eye);

  std::span<const RibbonVertex> vertices() const { return vertices_.span(); }
  std::span<const std::uint16_t> indices() const { return indices_.span(); }

 private:
  void add_triangle(std::size_t a, std::size_t b, std::size_t c, Vec4 eye);

  MeshFormat format_;
  Buffer<RibbonPoint> kept_;
  Buffer<RibbonVertex> vertices_;
  Buffer<std::uint16_t> indices_;
};

struct TrailOptions {
  /// The most points that are kept, from 2 to `max_ribbon_points`. The oldest gives way.
  std::uint32_t capacity = 128;
  /// How long a point lasts, in seconds.
  double lifetime = 1;
  /// The head follows every move, and leaves a point behind once it has gone this far.
  float spacing = 0;
  /// A point's width and colour go from 1 and white to these as it ages.
  float final_width = 0;
  Color final_color = {255, 255, 255, 0};
};

/// Remembers where something has been. Its memory is fixed when it is made.
///
///     trail.move_to(ship, now);
///     brush.draw(trail.flat_points(now), mesh);
class Trail {
 public:
  static Result<Trail> create(const TrailOptions& options, const Allocator* allocator = nullptr);

  /// `time` is in seconds, and never less than the last. A 2D trail leaves z at 0.
  Status move_to(Vec3 position, double time);
  /// For a jump that should leave no streak.
  void clear() { count_ = 0; }

  /// From the head back to where the trail has just expired, valid until the next call. The head is
  /// first, so a tiled texture travels with it.
  std::span<const RibbonPoint> points(double now);
  std::span<const StrokePoint> flat_points(double now);

 private:
  struct Visit {
    Vec3 position;
    double time = 0;
  };

  /// 0 is the head.
  Visit& visit(std::size_t back) { return visits_[(head_ + visits_.size() - back) % visits_.size()]; }

  TrailOptions options_;
  Buffer<Visit> visits_;
  std::size_t head_ = 0;
  std::size_t count_ = 0;
  Buffer<RibbonPoint> points_;
  Buffer<StrokePoint> flat_points_;
};

}  // namespace hariko
