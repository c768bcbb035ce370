// Impostors: a model photographed from a grid of directions. All is in the model's space and units.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_IMPOSTOR_H
#define HARIKO_C_IMPOSTOR_H

#include "hariko/c/model.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t hariko_view_layout;
enum {
  /// The whole sphere.
  HARIKO_VIEW_LAYOUT_OCTAHEDRAL = 0,
  /// From the horizon up, with twice the density.
  HARIKO_VIEW_LAYOUT_HEMI = 1,
  /// Rows from the top pole to the bottom one, and columns from +z towards +x.
  HARIKO_VIEW_LAYOUT_LATLONG = 2
};

/// The views are the atlas's tiles, numbered along its rows from the top left.
typedef struct hariko_view_grid {
  hariko_view_layout layout;
  int32_t columns;
  int32_t rows;
} hariko_view_grid;

/// The unit axes of an orthographic camera.
typedef struct hariko_view_axes {
  hariko_vec3 right;
  hariko_vec3 up;
  hariko_vec3 to_eye;
} hariko_view_axes;

typedef struct hariko_view_choice {
  int32_t view;
  /// Turn the sprite counter-clockwise by this many radians.
  float roll;
} hariko_view_choice;

/// The octagon where |x| <= half_width, |y| <= half_height and |x| + |y| <= diagonal, in extents.
typedef struct hariko_impostor_card {
  float half_width;
  float half_height;
  float diagonal;
} hariko_impostor_card;

/// What a bake's pixels mean. It is the same for every frame.
typedef struct hariko_impostor_plan {
  hariko_view_grid grid;
  /// The side of a tile in pixels. It halves exactly down to the last mip level.
  int32_t tile;
  int32_t levels;
  /// Every view looks at `center`, and shows `extent` to each side of it.
  hariko_vec3 center;
  float extent;
  hariko_impostor_card card;
  /// The corners of the box that holds the model in every frame.
  hariko_vec3 low;
  hariko_vec3 high;
  int32_t frames;
  /// Frame i shows the clip at start_seconds + i * frame_seconds.
  float start_seconds;
  float frame_seconds;
  hariko_bool loops;
  /// Without an ORM map, occlusion is 1 and the next two hold everywhere.
  hariko_bool has_orm;
  float roughness;
  float metallic;
  /// 0 without an emission map.
  float emission_scale;
} hariko_impostor_plan;

/// Called by one worker at a time with the fraction of a frame that is done. 0 cancels.
typedef hariko_bool (*hariko_progress_fn)(void* user, float done);

/// 0 picks the default, which is smaller for a clip.
typedef struct hariko_impostor_options {
  uint32_t struct_size;
  hariko_view_layout layout;
  /// Per side, from 2 to 64: by default 16, or 8 for a clip.
  int32_t views;
  /// For the latlong layout alone: by default the same as `views`.
  int32_t rows;
  /// The most pixels along a side of one frame's atlas: by default 2048, or 64 a view for a clip.
  int32_t size;
  /// 4 or 16 a pixel: by default 16 for a slender low-poly model, and otherwise 4.
  int32_t samples;
  /// -1 bakes a still.
  int32_t clip;
  /// By default 16.
  int32_t frames;
  hariko_bool loops;
  hariko_bool mipmaps;
  /// Without it, pixels outside the silhouette are 0.
  hariko_bool dilate;
  /// Without it, only albedo, normal and depth are baked.
  hariko_bool material_maps;
  /// May be null.
  hariko_progress_fn progress;
  void* progress_user;
} hariko_impostor_options;

/// One frame's atlas: each map's mip levels, largest first, and none for a map that the plan lacks.
typedef struct hariko_impostor_page {
  /// sRGB, with straight coverage in alpha.
  const hariko_image* albedo;
  size_t albedo_count;
  /// A normal in the model's space. Alpha runs from `extent` behind the centre to as far in front.
  const hariko_image* normal_depth;
  size_t normal_depth_count;
  /// Occlusion, roughness and metal.
  const hariko_image* orm;
  size_t orm_count;
  /// sRGB, to be multiplied by `emission_scale`.
  const hariko_image* emission;
  size_t emission_count;
} hariko_impostor_page;

/// One view's maps as somebody else rendered them, each a tile in size.
typedef struct hariko_view_images {
  hariko_image albedo;
  hariko_image normal_depth;
  hariko_image orm;
  hariko_image emission;
} hariko_view_images;

/// Photographs a model from a grid of directions, on the CPU.
typedef struct hariko_baker hariko_baker;
/// Makes an atlas, with dilation and mipmaps, from views that an engine rendered to a plan.
typedef struct hariko_assembler hariko_assembler;

HARIKO_API void hariko_impostor_options_defaults(hariko_impostor_options* options);
HARIKO_API void hariko_impostor_plan_defaults(hariko_impostor_plan* plan);
/// Checks all that does not depend on the model.
HARIKO_API hariko_error hariko_impostor_options_validate(const hariko_impostor_options* options,
                                                         hariko_status* status);
/// Refuses a plan that no baker would have made, such as one from a damaged file.
HARIKO_API hariko_error hariko_impostor_plan_validate(const hariko_impostor_plan* plan,
                                                      hariko_status* status);
/// How far from a camera, of this vertical angle in radians, one texel covers at most one pixel.
HARIKO_API hariko_error hariko_impostor_switch_distance(const hariko_impostor_plan* plan, float field_of_view,
                                                        float screen_height, float scale, float* distance,
                                                        hariko_status* status);
/// Writes the 8 corners, counter-clockwise, and their area as a fraction of a tile's. `area` may be null.
HARIKO_API hariko_error hariko_impostor_card_corners(const hariko_impostor_card* card, hariko_vec2* corners,
                                                     size_t corner_count, float* area, hariko_status* status);
HARIKO_API hariko_error hariko_view_grid_axes(const hariko_view_grid* grid, int32_t view,
                                              hariko_view_axes* axes, hariko_status* status);
/// A camera with a level horizon. `to_eye` need not be of unit length.
HARIKO_API hariko_error hariko_level_view_axes(const hariko_vec3* to_eye, hariko_view_axes* axes,
                                               hariko_status* status);
/// For each direction to the eye, writes the tile to show as a plain sprite. The counts must be equal.
HARIKO_API hariko_error hariko_nearest_views(const hariko_view_grid* grid, const hariko_vec3* directions,
                                             size_t direction_count, const hariko_vec3* up,
                                             hariko_view_choice* choices, size_t choice_count,
                                             hariko_status* status);

/// The arrays and images that `model` views must outlive the baker, unchanged.
HARIKO_API hariko_error hariko_baker_create(const hariko_model* model, const hariko_impostor_options* options,
                                            const hariko_parallel_for* parallel,
                                            const hariko_allocator* allocator, hariko_baker** baker,
                                            hariko_status* status);
HARIKO_API void hariko_baker_destroy(hariko_baker* baker);
HARIKO_API hariko_error hariko_baker_get_plan(const hariko_baker* baker, hariko_impostor_plan* plan,
                                              hariko_status* status);
/// The page lasts until the next call, whether or not that succeeds.
HARIKO_API hariko_error hariko_baker_bake(hariko_baker* baker, int32_t frame, hariko_impostor_page* page,
                                          hariko_status* status);
HARIKO_API hariko_error hariko_assembler_create(const hariko_allocator* allocator,
                                                hariko_assembler** assembler, hariko_status* status);
HARIKO_API void hariko_assembler_destroy(hariko_assembler* assembler);
/// `views` has one entry for each view, with an image for each map that the plan has.
HARIKO_API hariko_error hariko_assembler_assemble(hariko_assembler* assembler,
                                                  const hariko_impostor_plan* plan,
                                                  const hariko_view_images* views, size_t view_count,
                                                  const hariko_parallel_for* parallel,
                                                  hariko_impostor_page* page, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
