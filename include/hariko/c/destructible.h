// Sprites and terrain that can be cut, with their meshes, islands and colliders.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_DESTRUCTIBLE_H
#define HARIKO_C_DESTRUCTIBLE_H

#include "hariko/c/mesh.h"
#include "hariko/c/polygon.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A band along the edge, in pages of its own. V is 0 on the inner side and 1 on the outer.
typedef struct hariko_edge_strip {
  /// How far it reaches into the solid, and out of it. It is off when both are 0.
  double inside;
  double outside;
  /// The length of edge that one repeat of the texture covers.
  double repeat_length;
  /// Only on edges that edits made.
  hariko_bool cuts_only;
} hariko_edge_strip;

typedef struct hariko_destructible_options {
  uint32_t struct_size;
  /// Without bounds, they are a square twice as wide as the shape. Nothing can be added outside them.
  hariko_bool has_bounds;
  hariko_box bounds;
  /// Without a map from position to UV, 0 to 1 spreads over the shape's box, or follows the image.
  hariko_bool has_uv;
  hariko_affine uv;
  hariko_color color;
  /// `max_page_vertices` must be at least 1,024.
  hariko_mesh_format format;
  /// Pages split when they pass this size. Smaller ones upload less after a cut, and take more draws.
  uint32_t page_vertices;
  /// The width of an anti-aliasing rim outside the edge.
  double fringe;
  hariko_edge_strip strip;
  /// Without tracking, edits are quicker and report no events.
  hariko_bool track_islands;
  /// Islands smaller than this are dust.
  double dust_area;
} hariko_destructible_options;

/// Where a sprite is in its image, and how it sits in the world.
typedef struct hariko_sprite_placement {
  uint32_t struct_size;
  /// Its rectangle as stored. All zero means the whole image.
  hariko_pixel_rect cell;
  /// How many quarter turns clockwise the packer gave it.
  int32_t quarter_turns;
  hariko_bool flip_x;
  hariko_bool flip_y;
  /// The point that lands on (0, 0), in fractions of the upright sprite from its bottom left.
  hariko_point pivot;
  double pixels_per_unit;
  hariko_alpha_outline outline;
} hariko_sprite_placement;

typedef struct hariko_island_info {
  /// Never 0. When an island splits or merges, the largest part keeps its id.
  uint32_t id;
  double area;
  hariko_point centroid;
  /// The polar second moment of area about the centroid.
  double inertia;
  /// Whether it touches an anchor.
  hariko_bool held;
  hariko_bool dust;
} hariko_island_info;

typedef uint8_t hariko_island_event_kind;
enum {
  /// `island` was added, touching nothing.
  HARIKO_ISLAND_EVENT_KIND_CREATED = 0,
  /// `island` broke off `other`.
  HARIKO_ISLAND_EVENT_KIND_SPLIT = 1,
  /// `island` took in `other`.
  HARIKO_ISLAND_EVENT_KIND_MERGED = 2,
  /// `island` is gone.
  HARIKO_ISLAND_EVENT_KIND_REMOVED = 3,
  /// `island` kept its id, but no anchor holds it any more.
  HARIKO_ISLAND_EVENT_KIND_LOOSENED = 4
};

typedef struct hariko_island_event {
  hariko_island_event_kind kind;
  hariko_island_info island;
  hariko_island_info other;
} hariko_island_event;

/// What an edit did. Every call that takes one accepts null.
typedef struct hariko_edit {
  /// The area removed or added.
  double area;
  const hariko_island_event* events;
  size_t event_count;
} hariko_edit;

typedef struct hariko_shatter_options {
  uint32_t struct_size;
  /// How many Voronoi cells, from 1 to 4,096.
  int32_t pieces;
  /// Only this far from the centre breaks; 0 breaks everything.
  double radius;
  uint64_t seed;
} hariko_shatter_options;

typedef struct hariko_ray_hit {
  /// Without a hit, the rest is 0.
  hariko_bool hit;
  hariko_point point;
  /// A unit vector out of the solid.
  hariko_point normal;
  /// From 0 at the ray's start to 1 at its end.
  double fraction;
} hariko_ray_hit;

typedef struct hariko_destructible_info {
  /// Vertices and colliders are relative to this.
  hariko_point origin;
  hariko_box bounds;
  double area;
} hariko_destructible_info;

typedef uint8_t hariko_page_set;
enum {
  /// The pages that have triangles.
  HARIKO_PAGE_SET_ALL = 0,
  /// Those that changed since these were last asked for. One with no vertices is gone.
  HARIKO_PAGE_SET_CHANGED = 1,
  HARIKO_PAGE_SET_STRIP = 2,
  HARIKO_PAGE_SET_CHANGED_STRIP = 3
};

typedef uint8_t hariko_collider_kind;
enum {
  /// One-sided polylines with ghost vertices: Box2D's chain shapes.
  HARIKO_COLLIDER_KIND_CHAINS = 0,
  /// Whole closed rings, holes included: Unity's PolygonCollider2D paths.
  HARIKO_COLLIDER_KIND_OUTLINES = 1,
  /// Convex polygons of 3 to 8 vertices, for moving bodies.
  HARIKO_COLLIDER_KIND_CONVEX = 2
};

typedef struct hariko_collider_options {
  uint32_t struct_size;
  hariko_collider_kind kind;
  double units_per_meter;
  /// How far, in metres, colliders may stray in order to have fewer vertices.
  double tolerance;
} hariko_collider_options;

typedef struct hariko_collider {
  /// Never 0, and never used again by the same destructible.
  uint32_t id;
  /// In metres from the destructible's origin, with the solid on the left.
  const hariko_vec2* points;
  size_t point_count;
  hariko_bool closed;
  /// For an open chain, the vertices before its first and after its last.
  hariko_vec2 before;
  hariko_vec2 after;
} hariko_collider;

/// Apply in the order of the fields. Colliders that are not named are unchanged.
typedef struct hariko_collider_changes {
  /// Remove every earlier collider. Set on the first report, and when the options change.
  hariko_bool replaces_all;
  const uint32_t* removed;
  size_t removed_count;
  const hariko_collider* added;
  size_t added_count;
} hariko_collider_changes;

/// A sprite or terrain that can be cut any number of times.
typedef struct hariko_destructible hariko_destructible;

HARIKO_API void hariko_destructible_options_defaults(hariko_destructible_options* options);
HARIKO_API void hariko_sprite_placement_defaults(hariko_sprite_placement* placement);
HARIKO_API void hariko_shatter_options_defaults(hariko_shatter_options* options);
HARIKO_API void hariko_collider_options_defaults(hariko_collider_options* options);
/// An empty one, to receive debris. Until then it refuses edits.
HARIKO_API hariko_error hariko_destructible_create(const hariko_allocator* allocator,
                                                   hariko_destructible** destructible, hariko_status* status);
HARIKO_API hariko_error hariko_destructible_from_shape(const hariko_shape* shape,
                                                       const hariko_destructible_options* options,
                                                       const hariko_allocator* allocator,
                                                       hariko_destructible** destructible,
                                                       hariko_status* status);
/// A null `placement` means the whole image, one unit a pixel.
HARIKO_API hariko_error hariko_destructible_from_image(const hariko_image* image,
                                                       const hariko_sprite_placement* placement,
                                                       const hariko_destructible_options* options,
                                                       const hariko_allocator* allocator,
                                                       hariko_destructible** destructible,
                                                       hariko_status* status);
/// Refuses a damaged or impossible save. The result continues bit for bit as the saved one would have.
HARIKO_API hariko_error hariko_destructible_load(const uint8_t* bytes, size_t byte_count,
                                                 const hariko_allocator* allocator,
                                                 hariko_destructible** destructible, hariko_status* status);
HARIKO_API void hariko_destructible_destroy(hariko_destructible* destructible);
HARIKO_API hariko_error hariko_destructible_save(hariko_destructible* destructible, const uint8_t** bytes,
                                                 size_t* byte_count, hariko_status* status);
/// `debris`, if not null, is replaced by what was removed, with the same origin, UVs and options.
HARIKO_API hariko_error hariko_destructible_subtract(hariko_destructible* destructible,
                                                     const hariko_shape* shape, hariko_destructible* debris,
                                                     hariko_edit* edit, hariko_status* status);
HARIKO_API hariko_error hariko_destructible_intersect(hariko_destructible* destructible,
                                                      const hariko_shape* shape, hariko_destructible* debris,
                                                      hariko_edit* edit, hariko_status* status);
/// Refused when the shape reaches outside the bounds.
HARIKO_API hariko_error hariko_destructible_add(hariko_destructible* destructible, const hariko_shape* shape,
                                                hariko_edit* edit, hariko_status* status);
/// Parts the solid along an open path.
HARIKO_API hariko_error hariko_destructible_slice(hariko_destructible* destructible,
                                                  const hariko_point* points, size_t point_count,
                                                  const hariko_affine* transform, hariko_edit* edit,
                                                  hariko_status* status);
/// Slices along the whole line through two points.
HARIKO_API hariko_error hariko_destructible_slice_line(hariko_destructible* destructible,
                                                       const hariko_point* a, const hariko_point* b,
                                                       const hariko_affine* transform, hariko_edit* edit,
                                                       hariko_status* status);
HARIKO_API hariko_error hariko_destructible_shatter(hariko_destructible* destructible,
                                                    const hariko_point* centre,
                                                    const hariko_shatter_options* options, hariko_edit* edit,
                                                    hariko_status* status);
/// Removes the islands that are dust.
HARIKO_API hariko_error hariko_destructible_drop_dust(hariko_destructible* destructible, hariko_edit* edit,
                                                      hariko_status* status);
/// In order of id.
HARIKO_API hariko_error hariko_destructible_islands(hariko_destructible* destructible,
                                                    const hariko_island_info** islands, size_t* island_count,
                                                    hariko_status* status);
/// Each island's rings, in the same order. Takes time in proportion to the whole shape.
HARIKO_API hariko_error hariko_destructible_outlines(hariko_destructible* destructible,
                                                     const hariko_island** islands, size_t* island_count,
                                                     hariko_status* status);
/// An island is held while it touches one of these boxes.
HARIKO_API hariko_error hariko_destructible_set_anchors(hariko_destructible* destructible,
                                                        const hariko_box* anchors, size_t anchor_count,
                                                        hariko_status* status);
/// Moves an island into a new destructible, with the same origin, UVs, options and allocator.
HARIKO_API hariko_error hariko_destructible_detach(hariko_destructible* destructible, uint32_t island,
                                                   hariko_destructible** piece, hariko_status* status);
HARIKO_API hariko_error hariko_destructible_get_info(const hariko_destructible* destructible,
                                                     hariko_destructible_info* info, hariko_status* status);
HARIKO_API hariko_error hariko_destructible_pages(hariko_destructible* destructible, hariko_page_set set,
                                                  const hariko_page** pages, size_t* page_count,
                                                  hariko_status* status);
/// What changed since this was last called.
HARIKO_API hariko_error hariko_destructible_update_colliders(hariko_destructible* destructible,
                                                             const hariko_collider_options* options,
                                                             hariko_collider_changes* changes,
                                                             hariko_status* status);
HARIKO_API hariko_error hariko_destructible_contains(const hariko_destructible* destructible, double x,
                                                     double y, hariko_bool* inside, hariko_status* status);
/// Where the segment first enters the solid, or grazes it. Leaving it is not a hit.
HARIKO_API hariko_error hariko_destructible_ray_cast(const hariko_destructible* destructible,
                                                     const hariko_point* from, const hariko_point* to,
                                                     hariko_ray_hit* hit, hariko_status* status);
/// Whether the two share any area.
HARIKO_API hariko_error hariko_destructible_overlaps(hariko_destructible* destructible,
                                                     const hariko_shape* shape, hariko_bool* overlaps,
                                                     hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
