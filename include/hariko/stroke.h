// Anti-aliased, textured, variable-width strokes as plain triangles. See docs/strokes.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "hariko/memory.h"
#include "hariko/paged_mesh.h"
#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

inline constexpr std::size_t max_stroke_points = std::size_t{1} << 24;
inline constexpr std::size_t max_stroke_dashes = std::size_t{1} << 20;
/// The largest coordinate, width or length.
inline constexpr float max_stroke_extent = 1e9F;

enum class Join : std::uint8_t { miter, bevel, round };
enum class Cap : std::uint8_t { butt, square, round };

/// How U runs along a stroke. V runs across it, from 0 on its right to 1 on its left.
enum class TextureMode : std::uint8_t {
  tile,         ///< By distance. A closed stroke is fitted to a whole number of repeats.
  stretch,      ///< Once over the whole stroke, caps included.
  per_segment,  ///< Once between each point and the next.
};

/// What happens where a stroke covers itself.
enum class Overlap : std::uint8_t {
  automatic,   ///< `blend_once` for an untextured stroke of one alpha below 255. Others may overlap.
  allow,       ///< The fastest: even knots, where a line jitters or turns back, are drawn twice.
  blend_once,  ///< No two triangles overlap. The higher alpha shows, and of equals the earlier.
};

/// Keys go in order of `at`, a fraction of the stroke's length, and are joined by straight lines.
struct WidthKey {
  float at = 0;
  /// A factor on the style's width.
  float width = 1;
};

struct ColorKey {
  float at = 0;
  /// Multiplies the style's colour.
  Color color;
};

/// Lengths are in mesh units. The spans need only last until `Brush::create` returns.
struct StrokeStyle {
  /// The full width. A stroke thinner than the fringe fades instead of narrowing.
  float width = 1;
  Color color;
  /// The width of the anti-aliasing ramp, which is centred on the edge: one screen pixel, or 0.
  float fringe = 1;
  Join join = Join::miter;
  /// A mitre longer than this many widths is bevelled, as in SVG. From 1 to 100.
  float miter_limit = 4;
  Cap cap = Cap::butt;
  Overlap overlap = Overlap::automatic;

  /// Set it when a texture is drawn along the stroke: corners and tapers then get the vertices that
  /// keep the texture from shearing. UVs are written either way.
  bool textured = false;
  TextureMode texture_mode = TextureMode::tile;
  /// Repeats per unit of length in tile mode. 0 means one repeat per width.
  float texture_rate = 0;
  /// Added to every U.
  float texture_offset = 0;

  /// The lengths over which the ends narrow to a point.
  float taper_start = 0;
  float taper_end = 0;
  std::span<const WidthKey> width_curve;
  std::span<const ColorKey> color_curve;

  /// Lengths of dash and gap in turn, as in SVG. A dash of no length is a dot. A closed stroke is
  /// fitted to a whole number of patterns.
  std::span<const float> dashes;
  /// How far into the pattern the stroke starts.
  float dash_offset = 0;
};

struct StrokePoint {
  Vec2 position;
  /// A factor on the style's width.
  float width = 1;
  /// Multiplies the style's colour.
  Color color;
};

enum class PathKind : std::uint8_t { open, closed };

/// A checked style, and the working memory for drawing with it. One thread at a time may use it.
class Brush {
 public:
  static Result<Brush> create(const StrokeStyle& style, const Allocator* allocator = nullptr);

  /// Allocates nothing unless the curves or dashes grow, so it can animate a style every frame.
  Status set_style(const StrokeStyle& style);

  /// Appends one stroke to `mesh`. Repeated points are skipped, and a lone point is a dot. On
  /// failure the mesh is unchanged, and the status gives the index of any point at fault.
  Status draw(std::span<const Vec2> points, Mesh& mesh, PathKind kind = PathKind::open);
  Status draw(std::span<const StrokePoint> points, Mesh& mesh, PathKind kind = PathKind::open);

  /// Draws open strokes whose points lie end to end, `counts[i]` for each. The mesh is what one `draw`
  /// each would give, to the rounding of U, but short strokes are several times faster this way.
  Status draw_many(std::span<const Vec2> points, std::span<const std::uint32_t> counts, Mesh& mesh);

 private:
  Owned<class Stroker> stroker_;
};

}  // namespace hariko
