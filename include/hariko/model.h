// A 3D model in memory, and its triangles at one moment of an animation.
//
// The conventions are glTF's: right-handed, y up, counter-clockwise front faces, UV origin top left.
// A Model is a set of views: the caller owns every array, and nothing is copied or kept.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "hariko/buffer.h"
#include "hariko/image.h"
#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

/// Counted after instancing: a mesh that ten nodes show counts ten times.
inline constexpr std::size_t max_model_triangles = 5'000'000;
inline constexpr std::size_t max_model_vertices = 3 * max_model_triangles;
inline constexpr std::size_t max_model_materials = 65'535;

enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

/// One use of an image by a material. Here and below, an index of -1 means none.
struct ModelTexture {
  int image = -1;
  /// 0 or 1.
  int uv_set = 0;
  Affine uv_transform;
  TextureWrap wrap_u = TextureWrap::repeat;
  TextureWrap wrap_v = TextureWrap::repeat;
  /// Magnifies without smoothing, as pixel art wants.
  bool nearest = false;

  bool present() const { return image >= 0; }
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Each factor is linear, and multiplies its texture.
struct ModelMaterial {
  Vec4 base_color = {1, 1, 1, 1};
  /// sRGB.
  ModelTexture base_color_texture;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;

  /// In tangent space, with green pointing up the image.
  ModelTexture normal_texture;
  float normal_scale = 1;
  /// In the red channel.
  ModelTexture occlusion_texture;
  float occlusion_strength = 1;
  float roughness = 1;
  float metallic = 0;
  /// Roughness in green and metal in blue.
  ModelTexture roughness_metal_texture;
  /// May pass 1.
  Vec3 emission;
  /// sRGB.
  ModelTexture emission_texture;
};

/// Offsets that are added to a primitive's vertices, scaled by a weight. Either may be empty.
struct MorphTarget {
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;
};

/// Triangles of one material. Every vertex array but `positions` may be empty.
struct ModelPrimitive {
  std::span<const Vec3> positions;
  /// Three a triangle.
  std::span<const std::uint32_t> indices;
  int material = 0;
  /// Without normals, faces are flat.
  std::span<const Vec3> normals;
  /// w is 1 or -1: the bitangent is cross(normal, tangent) * w.
  std::span<const Vec4> tangents;
  std::array<std::span<const Vec2>, 2> uvs;
  /// Linear, with straight alpha.
  std::span<const Vec4> colors;
  /// The same number of entries for each vertex. Weights need not sum to 1.
  std::span<const std::uint16_t> joints;
  std::span<const float> joint_weights;
  std::span<const MorphTarget> morph_targets;
};

/// Its place in its parent is matrix * translation * rotation * scale.
struct ModelNode {
  /// Parents come before their children.
  int parent = -1;
  Mat4 matrix;
  Vec3 translation;
  /// A quaternion.
  Vec4 rotation = {0, 0, 0, 1};
  Vec3 scale = {1, 1, 1};
  /// Nodes that share primitives are instances.
  std::span<const ModelPrimitive> primitives;
  /// Skinned vertices follow their joints alone, and not this node.
  int skin = -1;
  /// One for each morph target of the primitives.
  std::span<const float> morph_weights;
};

struct ModelSkin {
  /// Nodes.
  std::span<const int> joints;
  /// One for each joint.
  std::span<const Mat4> inverse_binds;
};

enum class Animated : std::uint8_t { translation, rotation, scale, morph_weights };
enum class Interpolation : std::uint8_t { linear, step, cubic_spline };

/// The keys of one property of one node.
struct ModelChannel {
  int node = 0;
  Animated property = Animated::translation;
  Interpolation interpolation = Interpolation::linear;
  /// In seconds, never decreasing.
  std::span<const float> times;
  /// The property's numbers at each time. A spline has three sets: in-tangent, value, out-tangent.
  std::span<const float> values;
};

struct ModelClip {
  std::string_view name;
  std::span<const ModelChannel> channels;

  /// The times of its first and last keys, in seconds.
  float start() const;
  float end() const;
};

struct Model {
  std::span<const ModelNode> nodes;
  std::span<const ModelMaterial> materials;
  std::span<const ImageView> images;
  std::span<const ModelSkin> skins;
  std::span<const ModelClip> clips;
};

/// Checks every index, length and number, and the limits above. A model needs one triangle.
Status validate(const Model& model);

/// A moment of a clip. Before its first key and after its last, a channel holds still.
struct Pose {
  /// -1 leaves the nodes as the model gives them.
  int clip = -1;
  float seconds = 0;
};

/// In the model's space. The normal is unit, or zero on a triangle with no area.
struct PosedVertex {
  Vec3 position;
  Vec3 normal;
  std::array<Vec2, 2> uvs;
  /// Linear, and white where the model has none.
  Vec4 color;
  /// All zero where the model has none.
  Vec4 tangent;
};

/// All the triangles of one material.
struct PosedPart {
  int material = 0;
  std::uint32_t first_triangle = 0;
  std::uint32_t triangle_count = 0;
  bool has_colors = false;
  bool has_tangents = false;
};

/// A model with its nodes, skins and morph targets applied: one mesh, ready to draw.
class PosedModel {
 public:
  explicit PosedModel(const Allocator* allocator = nullptr);

  /// Validates the model. A failure leaves the last pose, except that vertices whose coordinates
  /// overflow leave none. Posing the same model again allocates nothing.
  Status pose(const Model& model, Pose pose = {});

  /// The views last until the next `pose`.
  std::span<const PosedVertex> vertices() const { return vertices_.span(); }
  /// Front faces are counter-clockwise, under mirroring nodes too.
  std::span<const std::uint32_t> indices() const { return indices_.span(); }
  /// Opaque materials first, then masked, then blended.
  std::span<const PosedPart> parts() const { return parts_.span(); }
  /// The corners of the box round the triangles.
  Vec3 low() const { return low_; }
  Vec3 high() const { return high_; }

 private:
  Status lay_out_parts(const Model& model);
  void place_nodes(const Model& model, Pose pose);
  void add_primitive(const ModelPrimitive& primitive, const Mat4& placement, bool skinned,
                     std::span<const float> morph_weights);
  Status measure();

  Buffer<PosedVertex> vertices_;
  Buffer<std::uint32_t> indices_;
  Buffer<PosedPart> parts_;
  Vec3 low_;
  Vec3 high_;

  /// The model's nodes, animated, with `matrix` leading to the model's space.
  Buffer<ModelNode> nodes_;
  Buffer<float> morph_weights_;
  Buffer<Mat4> joint_matrices_;
  /// For each material, where its next triangle goes.
  Buffer<PosedPart> cursors_;
};

}  // namespace hariko
