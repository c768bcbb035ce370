// A sprite or terrain that can be cut any number of times, with its mesh, islands and colliders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "hariko/collider.h"
#include "hariko/mesh.h"
#include "hariko/pixel_rect.h"
#include "hariko/polygon.h"

namespace hariko {

/// A band along the edge, for scorch marks or grass, in pages of its own. U runs along the edge and
/// repeats; V is 0 on the inner side and 1 on the outer.
struct EdgeStrip {
  /// How far it reaches into the solid, and out of it. It is off when both are 0.
  double inside = 0;
  double outside = 0;
  /// The length of edge that one repeat of the texture covers, adjusted so that each ring of the
  /// shape or of a cutter holds a whole number.
  double repeat_length = 32;
  /// Only on edges that edits made.
  bool cuts_only = false;
};

struct DestructibleOptions {
  /// Fixed for life: they set the grid, and nothing can be added outside them. The default is a
  /// square twice as wide as the shape's longer side, around it. Other bounds may move `origin()`.
  std::optional<Box> bounds;
  /// From a position to its UV. The default spreads 0 to 1 over the shape's box, or follows the image.
  std::optional<Affine> uv;
  Color color;
  /// `max_page_vertices` must be at least 1,024.
  MeshFormat format;
  /// Pages split when they pass this size. Smaller ones upload less after a cut, and take more draws.
  std::uint32_t page_vertices = 512;
  /// The width of an anti-aliasing rim outside the edge, which fades to no alpha.
  double fringe = 0;
  EdgeStrip strip;
  /// Without tracking, edits are quicker and report no events; islands are then found afresh, with
  /// new ids, whenever they are asked for.
  bool track_islands = true;
  /// Islands smaller than this are dust.
  double dust_area = 0;
  const Allocator* allocator = nullptr;
};

/// Where a sprite is in its image, and how it sits in the world.
struct SpritePlacement {
  /// Its rectangle as stored. All zero means the whole image.
  PixelRect cell;
  /// How many quarter turns clockwise the packer gave it.
  int quarter_turns = 0;
  /// Mirror the upright sprite within its rectangle.
  bool flip_x = false;
  bool flip_y = false;
  /// The point that lands on (0, 0), in fractions of the upright sprite from its bottom left.
  Point pivot;
  double pixels_per_unit = 1;
  AlphaOutline outline;
};

struct IslandInfo {
  /// Never 0. When an island splits or merges, the largest part keeps its id.
  std::uint32_t id = 0;
  double area = 0;
  Point centroid;
  /// The polar second moment of area about the centroid. Times density, it is the moment of inertia.
  /// It loses precision for a speck under about a thousand grid steps across.
  double inertia = 0;
  /// Whether it touches an anchor.
  bool held = false;
  bool dust = false;
};

struct IslandEvent {
  enum class Kind : std::uint8_t {
    created,   ///< `island` was added, touching nothing.
    split,     ///< `island` broke off `other`.
    merged,    ///< `island` took in `other`, which is given as it last was.
    removed,   ///< `island` is gone, and is given as it last was.
    loosened,  ///< `island` kept its id, but no anchor holds it any more.
  };

  Kind kind = Kind::created;
  IslandInfo island;
  IslandInfo other;
};

/// Converts to true on success. A failed edit leaves the destructible as it was.
struct Edit {
  Status status;
  /// The area removed or added.
  double area = 0;
  /// Valid until the next edit.
  std::span<const IslandEvent> events;

  explicit operator bool() const { return static_cast<bool>(status); }
};

struct ShatterOptions {
  /// How many Voronoi cells, from 1 to 4,096. They are smallest near the centre, and those that miss
  /// the solid make no piece.
  int pieces = 12;
  /// Only this far from the centre breaks; 0 breaks everything.
  double radius = 0;
  std::uint64_t seed = 0;
};

struct RayHit {
  Point point;
  /// A unit vector out of the solid.
  Point normal;
  /// From 0 at the ray's start to 1 at its end.
  double fraction = 0;
};

/// After any edits, every island is a valid polygon, and the triangles are all positive and tile the
/// islands exactly. Each edge stays within 2^-21 of the bounds' width of the line it was cut along.
///
/// Positions are in the units that it was made in. Views last until its next edit. One destructible
/// serves one thread at a time. A default-constructed one is empty, and refuses edits.
class Destructible {
 public:
  static Result<Destructible> from_shape(const Shape& shape, const DestructibleOptions& options = {});
  /// The image is read only during the call.
  static Result<Destructible> from_image(const ImageView& image, const SpritePlacement& placement = {},
                                         const DestructibleOptions& options = {});
  /// Refuses a damaged or impossible save. The result continues bit for bit as the saved one would have, and
  /// reports all its pages and colliders as new.
  static Result<Destructible> load(std::span<const std::byte> saved, const Allocator* allocator = nullptr);
  /// Valid until the next edit or save.
  Result<std::span<const std::byte>> save();

  /// `debris`, if given, is replaced by what was removed, with the same origin, UVs and options.
  Edit subtract(const Shape& shape, Destructible* debris = nullptr);
  Edit intersect(const Shape& shape, Destructible* debris = nullptr);
  /// Refused when the shape reaches outside the bounds.
  Edit add(const Shape& shape);
  /// Parts the solid along an open path, by a gap of 6 grid steps.
  Edit slice(std::span<const Point> path, const Affine& transform = {});
  /// Slices along the whole line through two points.
  Edit slice_line(Point a, Point b, const Affine& transform = {});
  Edit shatter(Point centre, const ShatterOptions& options = {});

  /// In order of id.
  Result<std::span<const IslandInfo>> islands();
  /// Each island's rings, in the order of `islands()`. Takes time in proportion to the whole shape.
  Result<std::span<const Island>> outlines();
  /// An island is held while it touches one of these boxes. A box may be a line or a point.
  Status set_anchors(std::span<const Box> anchors);
  /// Moves an island into a destructible of its own, with the same origin, UVs and options.
  Result<Destructible> detach(std::uint32_t island);
  /// Removes the islands that are dust.
  Edit drop_dust();

  /// Vertex positions are relative to this. With the default bounds, it is (0, 0) whenever the
  /// shape's box holds that point.
  Point origin() const;
  Box bounds() const;
  double area() const;
  /// The pages that have triangles.
  std::span<const MeshPage> pages();
  /// The pages that changed since this was last called. One with no vertices is gone.
  std::span<const MeshPage> changed_pages();
  std::span<const MeshPage> strip_pages();
  std::span<const MeshPage> changed_strip_pages();
  /// What changed since this was last called. Valid until it is next called.
  Result<ColliderChanges> update_colliders(const ColliderOptions& options = {});

  bool contains(Point point) const;
  /// Where the segment first enters the solid, or grazes it. Leaving it is not a hit.
  std::optional<RayHit> ray_cast(Point from, Point to) const;
  /// Whether the two share any area.
  Result<bool> overlaps(const Shape& shape);

  struct State;

 private:
  Owned<State> state_;
};

}  // namespace hariko
