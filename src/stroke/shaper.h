// Turns points into nodes, one at a time: curves, tapers, dashes and texture coordinates.
#pragma once

#include "stroke/knots.h"

namespace hariko::stroke {

/// About this many points are meshed together, which keeps their arrays in a near cache.
inline constexpr std::size_t group_points = 2048;

struct Columns {
  float *x, *y, *core, *rim, *u;
  Color* color;

  void set(std::size_t i, Vec2 position, const Section& section, float along) const {
    x[i] = position.x;
    y[i] = position.y;
    core[i] = section.core;
    rim[i] = section.rim;
    u[i] = along;
    color[i] = section.color;
  }
};

/// The arrays behind a `Path`.
class Nodes {
 public:
  explicit Nodes(const Allocator* allocator)
      : x(allocator),
        y(allocator),
        core(allocator),
        rim(allocator),
        u(allocator),
        color(allocator),
        later_starts(allocator) {}

  /// Makes the first `count` elements of every array, and their overrun, safe to use.
  [[nodiscard]] bool hold(std::size_t count) {
    const std::size_t size = count + reach + path_overrun;
    return size <= color.size() || grow(size);
  }

  Columns columns() { return {x.data(), y.data(), core.data(), rim.data(), u.data(), color.data()}; }

  Buffer<float> x, y, core, rim, u;
  Buffer<Color> color;
  Buffer<std::uint32_t> later_starts;

 private:
  bool grow(std::size_t size);
};

/// What shaping must know of the whole stroke.
struct Extent {
  /// Where the end taper ends.
  double length = 0;
  /// What the curves and a stretched texture span.
  double span = 0;
  bool closed = false;
};

/// The distance between two points, as every length of a stroke is summed.
inline double distance_between(Vec2 a, Vec2 b) {
  return length(widened(b) - widened(a));
}

inline bool repeats(const Nib& nib, Vec2 last, Vec2 next) {
  return dot(next - last, next - last) <= nib.repeat_distance * nib.repeat_distance;
}

inline bool has_too_many_dashes(const Nib& nib, double length) {
  const auto per_period = static_cast<double>(nib.style.dashes.size()) / 2;
  return nib.dash_period > 0 && length * per_period > max_stroke_dashes * nib.dash_period;
}

constexpr Status too_many_dashes() {
  return past_limit("the stroke has more than 1,048,576 dashes");
}

constexpr Status too_many_points() {
  return past_limit("the stroke has more than 16,777,216 points");
}

inline Status validate(const StrokePoint& point, const Nib& nib, std::size_t index) {
  HARIKO_TRY(validate_position(point.position, index));
  if (point.width >= 0 && point.width <= max_stroke_extent &&
      point.width * nib.style.width <= max_stroke_extent) {
    return {};
  }
  return invalid_input(
      point.width < 0 ? "a point's width is negative" : "a point's width must be from 0 to 1e9",
      static_cast<std::uint32_t>(index));
}

/// A copy is a saved state: it can go on from where it was made, as long as the mesh is cut back to
/// match. Nodes are only appended to, so what a copy wrote does not disturb the original.
class Shaper {
 public:
  Shaper() = default;
  /// A live stroke has no `knots`. With them, nothing is sure to be meshed before `finish`.
  Shaper(const Nib& nib, Nodes& nodes, const Extent& extent, Buffer<Patch>* patches, Knots* knots = nullptr);

  void set_length(double length) {
    extent_.length = length;
    station_ = 0;
  }
  /// Meshes any dash that ends on the way. Repeats are skipped.
  Status add(std::span<const StrokePoint> points, MeshWriter& writer);
  /// Goes back to the first of a loop's points, which are not all the same.
  Status close(const StrokePoint* points, MeshWriter& writer);
  /// Meshes the joints that later points cannot change.
  Status write_settled(MeshWriter& writer);
  /// Meshes the rest.
  Status finish(MeshWriter& writer);

 private:
  struct Node {
    Vec2 position;
    float width = 0;
    Color color;
    float u = 0;
  };

  void start_dashes();
  /// Returns how many it took.
  std::size_t add_straight(std::span<const StrokePoint> points);
  Status add_point(const StrokePoint& point, MeshWriter& writer);
  Status add_stations(const StrokePoint& point, double length, MeshWriter& writer);
  bool in_dash() const { return dash_ % 2 == 0; }
  Status cross_dash_end(const Node& node, MeshWriter& writer);
  double next_station(double after) const;
  float least_step(Vec2 from) const;
  bool is_crowded(Vec2 a, Vec2 b) const;
  Node node_at(const StrokePoint& point, double at, double segments) const;
  Status add_node(const Node& node);
  Status add_pieces(Node node);
  Status push(const Node& node);
  Status write(std::ptrdiff_t last, bool closed, MeshWriter& writer);
  Status end_run(bool closed, MeshWriter& writer);
  Status end_dash(MeshWriter& writer);

  const Nib* nib_ = nullptr;
  Nodes* nodes_ = nullptr;
  Buffer<Patch>* patches_ = nullptr;
  Knots* knots_ = nullptr;
  Extent extent_;
  double u_rate_ = 0;
  double u_start_ = 0;

  StrokePoint last_point_;
  std::size_t point_count_ = 0;
  double distance_ = 0;
  /// No curve or taper bends between the last node and this distance.
  double station_ = 0;

  double dash_scale_ = 1;
  std::size_t dash_ = 0;
  double dash_end_ = 0;

  /// The run of nodes that is being built: some dashes, or the whole stroke.
  Node last_node_;
  std::ptrdiff_t first_ = reach;
  std::ptrdiff_t count_ = 0;
  std::ptrdiff_t written_ = 0;
  /// Where in it the last dash starts.
  std::ptrdiff_t dash_start_ = 0;
  bool smooth_before_ = true;
};

}  // namespace hariko::stroke
