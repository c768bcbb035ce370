// UI frames made of vertex pairs instead of a texture.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_FRAME_H
#define HARIKO_C_FRAME_H

#include "hariko/c/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One cross-section of a frame's band. Each point lies at `fraction * size + offset`.
typedef struct hariko_frame_pair {
  hariko_vec2 outer;
  hariko_vec2 inner;
  hariko_vec2 outer_offset;
  hariko_vec2 inner_offset;
  /// These multiply the frame's colour.
  hariko_color outer_color;
  hariko_color inner_color;
} hariko_frame_pair;

typedef struct hariko_frame_shape {
  uint32_t struct_size;
  /// Two or more.
  const hariko_frame_pair* pairs;
  size_t pair_count;
  hariko_bool closed;
  /// If above 0, the inner points are ignored, and the band is this thick at every size.
  float thickness;
  /// Below this size, offsets and thickness shrink in proportion.
  hariko_vec2 min_size;
} hariko_frame_shape;

/// Waves that bend a whole frame.
typedef struct hariko_wobble {
  float amplitude;
  float wavelength;
  /// In cycles: seconds times the frequency.
  double time;
  uint32_t seed;
} hariko_wobble;

/// A checked shape, and the working memory for drawing it.
typedef struct hariko_frame hariko_frame;

typedef struct hariko_frame_options {
  uint32_t struct_size;
  /// A negative size mirrors the frame.
  hariko_vec2 size;
  /// From the frame's space to the mesh's.
  hariko_affine transform;
  hariko_color color;
  /// Fills a closed frame, unless its alpha is 0 or the frame is only partly revealed.
  hariko_color fill;
  /// The width of the anti-aliasing ramp in screen pixels, or 0.
  float fringe;
  /// Screen pixels per mesh unit.
  float canvas_scale;
  /// The UV of every vertex. With `textured`, only the fill's.
  hariko_vec2 texel;
  /// Runs U along the band, and V from 0 at the inner edge to 1 at the outer.
  hariko_bool textured;
  /// Repeats per mesh unit. 0 means once along the band.
  float texture_rate;
  float texture_offset;
  hariko_wobble wobble;
  /// Null, or a frame with as many pairs.
  const hariko_frame* morph_target;
  /// How far to move towards it: 0 to 1, or beyond to overshoot.
  float morph;
  /// The part of the band's length to draw, as fractions. On a closed frame they may wrap past 1.
  float reveal_from;
  float reveal_to;
} hariko_frame_options;

typedef uint8_t hariko_frame_edge;
enum { HARIKO_FRAME_EDGE_OUTER = 0, HARIKO_FRAME_EDGE_INNER = 1 };

/// One point that an editor can drag.
typedef struct hariko_frame_handle {
  uint32_t pair;
  hariko_frame_edge edge;
} hariko_frame_handle;

typedef uint8_t hariko_corner_style;
enum { HARIKO_CORNER_STYLE_ROUND = 0, HARIKO_CORNER_STYLE_CHAMFER = 1 };

typedef struct hariko_box_frame {
  uint32_t struct_size;
  float thickness;
  /// The radius of each corner, or how much of each side its chamfer takes.
  float corner;
  hariko_corner_style corner_style;
} hariko_box_frame;

typedef struct hariko_balloon_frame {
  uint32_t struct_size;
  float thickness;
  float radius;
  /// Where the tail leaves the bottom side, as a fraction of the width above 0 and below 1.
  float tail_at;
  float tail_width;
  /// From the middle of the tail's base. It must be below it.
  hariko_vec2 tail_tip;
} hariko_balloon_frame;

HARIKO_API void hariko_frame_pair_defaults(hariko_frame_pair* pair);
HARIKO_API void hariko_frame_shape_defaults(hariko_frame_shape* shape);
HARIKO_API void hariko_frame_options_defaults(hariko_frame_options* options);
HARIKO_API void hariko_box_frame_defaults(hariko_box_frame* options);
HARIKO_API void hariko_balloon_frame_defaults(hariko_balloon_frame* options);
HARIKO_API hariko_error hariko_frame_create(const hariko_frame_shape* shape,
                                            const hariko_allocator* allocator, hariko_frame** frame,
                                            hariko_status* status);
HARIKO_API hariko_error hariko_frame_create_box(const hariko_box_frame* options,
                                                const hariko_allocator* allocator, hariko_frame** frame,
                                                hariko_status* status);
HARIKO_API hariko_error hariko_frame_create_balloon(const hariko_balloon_frame* options,
                                                    const hariko_allocator* allocator, hariko_frame** frame,
                                                    hariko_status* status);
/// A parallelogram whose top is shifted right by `skew`, a fraction of the width between -1 and 1.
HARIKO_API hariko_error hariko_frame_create_skewed(float skew, float thickness,
                                                   const hariko_allocator* allocator, hariko_frame** frame,
                                                   hariko_status* status);
/// `corners` are fractions of the size. The band lies inside them.
HARIKO_API hariko_error hariko_frame_create_polygon(const hariko_vec2* corners, size_t corner_count,
                                                    float thickness, const hariko_allocator* allocator,
                                                    hariko_frame** frame, hariko_status* status);
HARIKO_API void hariko_frame_destroy(hariko_frame* frame);
HARIKO_API hariko_error hariko_frame_get_shape(const hariko_frame* frame, hariko_frame_shape* shape,
                                               hariko_status* status);
HARIKO_API hariko_error hariko_frame_set_shape(hariko_frame* frame, const hariko_frame_shape* shape,
                                               hariko_status* status);
/// Appends the frame to `mesh`.
HARIKO_API hariko_error hariko_frame_draw(hariko_frame* frame, const hariko_frame_options* options,
                                          hariko_mesh* mesh, hariko_status* status);
/// Appends it once for each of `draws`. On failure the earlier ones stay, and the status has the index.
HARIKO_API hariko_error hariko_frame_draw_many(hariko_frame* frame, const hariko_frame_options* draws,
                                               size_t draw_count, hariko_mesh* mesh, hariko_status* status);
/// Handles lie on the undeformed frame, at `size`, mapped to the screen by `transform`.
HARIKO_API hariko_error hariko_frame_handle_position(const hariko_frame* frame,
                                                     const hariko_frame_handle* handle,
                                                     const hariko_vec2* size, const hariko_affine* transform,
                                                     hariko_point* position, hariko_status* status);
/// The nearest handle within `radius` of `cursor`. Its pair is HARIKO_NO_INDEX if there is none.
HARIKO_API hariko_error hariko_frame_pick(const hariko_frame* frame, const hariko_point* cursor,
                                          double radius, const hariko_vec2* size,
                                          const hariko_affine* transform, hariko_frame_handle* handle,
                                          hariko_status* status);
/// Moves a handle to `target` on the screen, by changing its fractions and nothing else.
HARIKO_API hariko_error hariko_frame_drag(hariko_frame* frame, const hariko_frame_handle* handle,
                                          const hariko_point* target, const hariko_vec2* size,
                                          const hariko_affine* transform, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
