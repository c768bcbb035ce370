// 3D models, in glTF's conventions. The caller owns every array. An index of -1 means none.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_MODEL_H
#define HARIKO_C_MODEL_H

#include "hariko/c/core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t hariko_texture_wrap;
enum { HARIKO_TEXTURE_WRAP_REPEAT = 0, HARIKO_TEXTURE_WRAP_CLAMP = 1, HARIKO_TEXTURE_WRAP_MIRROR = 2 };

/// One use of an image by a material. The UV origin is top left.
typedef struct hariko_model_texture {
  int32_t image;
  /// 0 or 1.
  int32_t uv_set;
  hariko_affine uv_transform;
  hariko_texture_wrap wrap_u;
  hariko_texture_wrap wrap_v;
  /// Magnifies without smoothing.
  hariko_bool nearest;
} hariko_model_texture;

typedef uint8_t hariko_alpha_mode;
enum { HARIKO_ALPHA_MODE_OPAQUE = 0, HARIKO_ALPHA_MODE_MASK = 1, HARIKO_ALPHA_MODE_BLEND = 2 };

/// Each factor is linear, and multiplies its texture.
typedef struct hariko_model_material {
  hariko_vec4 base_color;
  /// sRGB.
  hariko_model_texture base_color_texture;
  hariko_alpha_mode alpha_mode;
  float alpha_cutoff;
  hariko_bool double_sided;
  /// In tangent space, with green pointing up the image.
  hariko_model_texture normal_texture;
  float normal_scale;
  /// In the red channel.
  hariko_model_texture occlusion_texture;
  float occlusion_strength;
  float roughness;
  float metallic;
  /// Roughness in green and metal in blue.
  hariko_model_texture roughness_metal_texture;
  hariko_vec3 emission;
  /// sRGB.
  hariko_model_texture emission_texture;
} hariko_model_material;

/// Offsets that are added to a primitive's vertices, scaled by a weight. Either may be empty.
typedef struct hariko_morph_target {
  const hariko_vec3* positions;
  size_t position_count;
  const hariko_vec3* normals;
  size_t normal_count;
} hariko_morph_target;

/// Triangles of one material. Every vertex array but `positions` may be empty.
typedef struct hariko_model_primitive {
  const hariko_vec3* positions;
  size_t position_count;
  const uint32_t* indices;
  size_t index_count;
  int32_t material;
  const hariko_vec3* normals;
  size_t normal_count;
  /// w is 1 or -1: the bitangent is cross(normal, tangent) * w.
  const hariko_vec4* tangents;
  size_t tangent_count;
  const hariko_vec2* uvs;
  size_t uv_count;
  const hariko_vec2* second_uvs;
  size_t second_uv_count;
  /// Linear, with straight alpha.
  const hariko_vec4* colors;
  size_t color_count;
  /// The same number of entries for each vertex.
  const uint16_t* joints;
  size_t joint_count;
  const float* joint_weights;
  size_t joint_weight_count;
  const hariko_morph_target* morph_targets;
  size_t morph_target_count;
} hariko_model_primitive;

/// Its place in its parent is matrix * translation * rotation * scale.
typedef struct hariko_model_node {
  /// Parents come before their children.
  int32_t parent;
  hariko_mat4 matrix;
  hariko_vec3 translation;
  /// A quaternion.
  hariko_vec4 rotation;
  hariko_vec3 scale;
  const hariko_model_primitive* primitives;
  size_t primitive_count;
  int32_t skin;
  const float* morph_weights;
  size_t morph_weight_count;
} hariko_model_node;

typedef struct hariko_model_skin {
  /// Nodes.
  const int32_t* joints;
  size_t joint_count;
  const hariko_mat4* inverse_binds;
  size_t inverse_bind_count;
} hariko_model_skin;

typedef uint8_t hariko_animated;
enum {
  HARIKO_ANIMATED_TRANSLATION = 0,
  HARIKO_ANIMATED_ROTATION = 1,
  HARIKO_ANIMATED_SCALE = 2,
  HARIKO_ANIMATED_MORPH_WEIGHTS = 3
};

typedef uint8_t hariko_interpolation;
enum {
  HARIKO_INTERPOLATION_LINEAR = 0,
  HARIKO_INTERPOLATION_STEP = 1,
  HARIKO_INTERPOLATION_CUBIC_SPLINE = 2
};

/// The keys of one property of one node.
typedef struct hariko_model_channel {
  int32_t node;
  hariko_animated property;
  hariko_interpolation interpolation;
  /// In seconds, never decreasing.
  const float* times;
  size_t time_count;
  /// A spline has three sets at each time: in-tangent, value, out-tangent.
  const float* values;
  size_t value_count;
} hariko_model_channel;

typedef struct hariko_model_clip {
  const hariko_model_channel* channels;
  size_t channel_count;
} hariko_model_clip;

typedef struct hariko_model {
  uint32_t struct_size;
  const hariko_model_node* nodes;
  size_t node_count;
  const hariko_model_material* materials;
  size_t material_count;
  const hariko_image* images;
  size_t image_count;
  const hariko_model_skin* skins;
  size_t skin_count;
  const hariko_model_clip* clips;
  size_t clip_count;
} hariko_model;

typedef struct hariko_posed_vertex {
  hariko_vec3 position;
  hariko_vec3 normal;
  hariko_vec2 uv;
  hariko_vec2 second_uv;
  /// Linear, and white where the model has none.
  hariko_vec4 color;
  /// All zero where the model has none.
  hariko_vec4 tangent;
} hariko_posed_vertex;

/// All the triangles of one material.
typedef struct hariko_posed_part {
  int32_t material;
  uint32_t first_triangle;
  uint32_t triangle_count;
  hariko_bool has_colors;
  hariko_bool has_tangents;
} hariko_posed_part;

typedef struct hariko_pose_view {
  const hariko_posed_vertex* vertices;
  size_t vertex_count;
  const uint32_t* indices;
  size_t index_count;
  /// Opaque materials first, then masked, then blended.
  const hariko_posed_part* parts;
  size_t part_count;
  /// The corners of the box round the triangles.
  hariko_vec3 low;
  hariko_vec3 high;
} hariko_pose_view;

/// A model with its nodes, skins and morph targets applied.
typedef struct hariko_posed_model hariko_posed_model;

HARIKO_API void hariko_model_material_defaults(hariko_model_material* material);
HARIKO_API void hariko_model_node_defaults(hariko_model_node* node);
HARIKO_API void hariko_model_defaults(hariko_model* model);
/// Checks every index, length and number. A model needs one triangle, and may have 5,000,000.
HARIKO_API hariko_error hariko_model_validate(const hariko_model* model, const hariko_allocator* allocator,
                                              hariko_status* status);
/// The times of a clip's first and last keys, in seconds.
HARIKO_API hariko_error hariko_model_clip_times(const hariko_model_clip* clip, float* start, float* end,
                                                hariko_status* status);
HARIKO_API hariko_error hariko_posed_model_create(const hariko_allocator* allocator,
                                                  hariko_posed_model** posed, hariko_status* status);
HARIKO_API void hariko_posed_model_destroy(hariko_posed_model* posed);
/// A `clip` of -1 leaves the nodes as the model gives them.
HARIKO_API hariko_error hariko_posed_model_pose(hariko_posed_model* posed, const hariko_model* model,
                                                int32_t clip, float seconds, hariko_pose_view* view,
                                                hariko_status* status);

/// For outlines and displacement: writes, for each vertex, the unit sum of the normals at its position.
/// The three counts must be equal.
HARIKO_API hariko_error hariko_smooth_normals(const hariko_vec3* positions, size_t position_count,
                                              const hariko_vec3* normals, size_t normal_count,
                                              hariko_vec3* smooth, size_t smooth_count,
                                              const hariko_allocator* allocator, hariko_status* status);

#ifdef __cplusplus
}
#endif

#endif
