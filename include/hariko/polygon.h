// Exact polygon operations: booleans, offset, simplification, triangulation and convex parts.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/image.h"
#include "hariko/memory.h"
#include "hariko/shape.h"
#include "hariko/status.h"

namespace hariko {

enum class Boolean : std::uint8_t { unite, intersect, subtract, exclusive_or };

struct OffsetOptions {
  /// Outside corners are round, unless this is above 1: they are then mitred as far as this many
  /// times the distance, and squared off beyond that.
  double miter_limit = 0;
  /// Sides to a full turn of a round corner.
  int sides = 32;
};

/// How an image's alpha becomes a shape. Edges between wholly opaque and wholly clear pixels follow
/// the pixels' sides, so pixel art is exact; soft edges are interpolated.
struct AlphaOutline {
  /// Pixels with at least this alpha, from 1 to 255, are solid.
  std::uint8_t threshold = 128;
  /// How far, in pixels, the outline may stray in order to have fewer corners.
  double tolerance = 0.25;
};

/// Counter-clockwise triangles that tile a region exactly, with no vertex but its corners.
struct Triangles {
  /// `origin + vertex` is exact in doubles, and so is each vertex as a float.
  Point origin;
  std::span<const Vec2> vertices;
  std::span<const std::uint32_t> indices;
};

/// A region of the plane, on an integer grid of at least 2^23 steps across its input.
///
/// Each operation replaces the region, and may read it first: `p.combine(op, p.shape(), other)`.
/// A failed operation leaves it as it was. Views last until the region is next replaced. A Polygon
/// that is used again reuses its memory.
class Polygon {
 public:
  explicit Polygon(const Allocator* allocator = nullptr) : allocator_(allocator) {}

  /// The points that `shape` covers under its fill rule.
  Status assign(const Shape& shape);
  /// The solid part of an image, in pixels from its bottom left corner.
  Status assign(const ImageView& image, const AlphaOutline& outline = {});
  Status combine(Boolean operation, const Shape& first, const Shape& second);
  /// Grows the region by `distance`, or shrinks it when that is negative.
  Status offset(double distance, const OffsetOptions& options = {});
  /// Drops corners, moving no edge by more than `tolerance`. Every island and hole stays, and
  /// nothing comes to touch or cross that did not.
  Status simplify(double tolerance);

  std::span<const Island> islands() const;
  double area() const;
  /// All the islands' rings, for use as an operand.
  Shape shape() const;

  Result<Triangles> triangulate();
  /// Strictly convex, counter-clockwise rings of at most `max_vertices` (3 or more) that tile the
  /// region exactly.
  Result<std::span<const Ring>> convex_parts(int max_vertices = 8);

 private:
  struct State;

  Status prepare();

  const Allocator* allocator_;
  Owned<State> state_;
};

}  // namespace hariko
