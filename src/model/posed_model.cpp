#include <algorithm>
#include <limits>

#include "core/runtime.h"
// After core/runtime.h, whose pragma must cover glm's arithmetic too.
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "hariko/model.h"
#include "model/animation.h"

namespace hariko {
namespace {

glm::vec3 to_glm(Vec3 v) {
  return {v.x, v.y, v.z};
}

glm::mat4 to_glm(const Mat4& matrix) {
  return glm::make_mat4(matrix.m.data());
}

Vec3 from_glm(glm::vec3 v) {
  return {v.x, v.y, v.z};
}

Mat4 from_glm(const glm::mat4& matrix) {
  Mat4 result;
  std::copy_n(glm::value_ptr(matrix), result.m.size(), result.m.begin());
  return result;
}

/// In doubles, as the cross product of a tiny triangle underflows when a float squares it.
Vec3 unit_or_zero(glm::dvec3 v) {
  const double size = glm::length(v);
  return size > 0 ? from_glm(glm::vec3(v * (1 / size))) : Vec3{};
}

glm::mat4 local_matrix(const ModelNode& node) {
  const Vec4 q = node.rotation;
  glm::mat4 rigid = glm::mat4_cast(glm::normalize(glm::quat(q.w, q.x, q.y, q.z)));
  rigid[3] = {to_glm(node.translation), 1};
  glm::mat4 local = to_glm(node.matrix) * rigid;
  const glm::vec3 scale = to_glm(node.scale);
  for (int axis = 0; axis < 3; ++axis) {
    local[axis] *= scale[axis];
  }
  return local;
}

/// Carries vertices from a primitive's space to the model's.
struct VertexMap {
  explicit VertexMap(const glm::mat4& placement) : matrix(placement) {
    // Cofactors turn normals as the inverse transpose does, and exist for a flattening scale too.
    const glm::dmat3 axes(placement);
    normals = {glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])};
    handedness = glm::dot(axes[0], normals[0]) < 0 ? -1 : 1;
    normals *= handedness;
  }

  glm::mat4 matrix;
  glm::dmat3 normals;
  float handedness;
};

/// A vertex with no weight at all stays with its node.
VertexMap skin_map(const ModelPrimitive& primitive, std::size_t vertex, std::span<const Mat4> joints,
                   const VertexMap& rigid) {
  const std::size_t influences = primitive.joints.size() / primitive.positions.size();
  glm::mat4 sum(0);
  float total = 0;
  for (std::size_t i = vertex * influences; i < (vertex + 1) * influences; ++i) {
    if (const float weight = primitive.joint_weights[i]; weight > 0) {
      sum += to_glm(joints[primitive.joints[i]]) * weight;
      total += weight;
    }
  }
  return total > 0 ? VertexMap(sum / total) : rigid;
}

template <class T>
T element_or(std::span<const T> values, std::size_t i, T absent = {}) {
  return values.empty() ? absent : values[i];
}

PosedVertex pose_vertex(const ModelPrimitive& primitive, std::size_t i, const VertexMap& map,
                        std::span<const float> morph_weights) {
  Vec3 position = primitive.positions[i];
  Vec3 normal = element_or(primitive.normals, i);
  for (std::size_t k = 0; k < primitive.morph_targets.size(); ++k) {
    if (morph_weights[k] != 0) {
      position = position + element_or(primitive.morph_targets[k].positions, i) * morph_weights[k];
      normal = normal + element_or(primitive.morph_targets[k].normals, i) * morph_weights[k];
    }
  }
  PosedVertex vertex;
  vertex.position = from_glm(glm::vec3(map.matrix * glm::vec4(to_glm(position), 1)));
  vertex.normal = unit_or_zero(map.normals * glm::dvec3(to_glm(normal)));
  vertex.uvs = {element_or(primitive.uvs[0], i), element_or(primitive.uvs[1], i)};
  vertex.color = element_or(primitive.colors, i, {1, 1, 1, 1});
  if (!primitive.tangents.empty() && !primitive.normals.empty()) {
    const Vec4 given = primitive.tangents[i];
    const Vec3 tangent = unit_or_zero(glm::dvec3(map.matrix * glm::vec4(given.x, given.y, given.z, 0)));
    vertex.tangent = {tangent.x, tangent.y, tangent.z, given.w < 0 ? -map.handedness : map.handedness};
  }
  return vertex;
}

/// Flat faces share no vertices.
std::size_t posed_vertex_count(const ModelPrimitive& primitive) {
  return primitive.normals.empty() ? primitive.indices.size() : primitive.positions.size();
}

void flatten_normals(std::span<const std::uint32_t> indices, std::span<PosedVertex> vertices) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    PosedVertex& a = vertices[indices[i]];
    PosedVertex& b = vertices[indices[i + 1]];
    PosedVertex& c = vertices[indices[i + 2]];
    const glm::dvec3 first = to_glm(b.position - a.position);
    const glm::dvec3 second = to_glm(c.position - a.position);
    a.normal = b.normal = c.normal = unit_or_zero(glm::cross(first, second));
  }
}

}  // namespace

PosedModel::PosedModel(const Allocator* allocator)
    : vertices_(allocator),
      indices_(allocator),
      parts_(allocator),
      nodes_(allocator),
      morph_weights_(allocator),
      joint_matrices_(allocator),
      cursors_(allocator) {}

Status PosedModel::pose(const Model& model, Pose pose) {
  HARIKO_TRY(validate(model));
  if (pose.clip < -1 || pose.clip >= static_cast<int>(model.clips.size()) || !std::isfinite(pose.seconds)) {
    return invalid_input("the pose's clip does not exist, or its time is not finite");
  }
  HARIKO_TRY(lay_out_parts(model));
  place_nodes(model, pose);
  int prepared_skin = -1;
  for (const ModelNode& node : nodes_) {
    if (node.skin >= 0 && node.skin != prepared_skin) {
      const ModelSkin& skin = model.skins[node.skin];
      for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        joint_matrices_[i] = from_glm(to_glm(nodes_[skin.joints[i]].matrix) * to_glm(skin.inverse_binds[i]));
      }
      prepared_skin = node.skin;
    }
    for (const ModelPrimitive& primitive : node.primitives) {
      add_primitive(primitive, node.matrix, node.skin >= 0 && !primitive.joints.empty(), node.morph_weights);
    }
  }
  return measure();
}

/// Secures all memory before it changes anything that the caller can see.
Status PosedModel::lay_out_parts(const Model& model) {
  HARIKO_GROW(cursors_.assign(model.materials.size(), {}));
  std::size_t vertices = 0;
  std::size_t indices = 0;
  std::size_t weights = 0;
  std::size_t joints = 0;
  for (const ModelNode& node : model.nodes) {
    weights += node.morph_weights.size();
    joints = std::max(joints, node.skin < 0 ? 0 : model.skins[node.skin].joints.size());
    for (const ModelPrimitive& primitive : node.primitives) {
      PosedPart& part = cursors_[primitive.material];
      part.material = primitive.material;
      part.triangle_count += static_cast<std::uint32_t>(primitive.indices.size() / 3);
      part.has_colors |= !primitive.colors.empty();
      part.has_tangents |= !primitive.tangents.empty() && !primitive.normals.empty();
      vertices += posed_vertex_count(primitive);
      indices += primitive.indices.size();
    }
  }
  HARIKO_GROW(nodes_.assign(model.nodes) && morph_weights_.resize(weights) && joint_matrices_.resize(joints));
  HARIKO_GROW(vertices_.reserve(vertices) && parts_.reserve(cursors_.size()) && indices_.resize(indices));
  vertices_.clear();
  parts_.clear();
  std::uint32_t triangles = 0;
  for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
    for (PosedPart& part : cursors_) {
      if (part.triangle_count > 0 && model.materials[part.material].alpha_mode == mode) {
        part.first_triangle = triangles;
        triangles += part.triangle_count;
        parts_.push_reserved(part);
      }
    }
  }
  return {};
}

void PosedModel::place_nodes(const Model& model, Pose pose) {
  float* weights = morph_weights_.data();
  for (ModelNode& node : nodes_) {
    std::copy(node.morph_weights.begin(), node.morph_weights.end(), weights);
    node.morph_weights = {weights, node.morph_weights.size()};
    weights += node.morph_weights.size();
  }
  for (const ModelChannel& channel : pose.clip < 0 ? ModelClip{}.channels : model.clips[pose.clip].channels) {
    ModelNode& node = nodes_[channel.node];
    std::array<float, 4> fixed{};
    const bool morphs = channel.property == Animated::morph_weights;
    float* value =
        morphs ? morph_weights_.data() + (node.morph_weights.data() - morph_weights_.data()) : fixed.data();
    evaluate(channel, pose.seconds, {value, property_width(channel.property, node)});
    if (channel.property == Animated::rotation) {
      node.rotation = {fixed[0], fixed[1], fixed[2], fixed[3]};
    } else if (!morphs) {
      (channel.property == Animated::scale ? node.scale : node.translation) = {fixed[0], fixed[1], fixed[2]};
    }
  }
  for (ModelNode& node : nodes_) {
    const glm::mat4 local = local_matrix(node);
    node.matrix = from_glm(node.parent < 0 ? local : to_glm(nodes_[node.parent].matrix) * local);
  }
}

void PosedModel::add_primitive(const ModelPrimitive& primitive, const Mat4& placement, bool skinned,
                               std::span<const float> morph_weights) {
  const bool flat = primitive.normals.empty();
  const auto first_vertex = static_cast<std::uint32_t>(vertices_.size());
  const VertexMap rigid(to_glm(placement));
  VertexMap map = rigid;
  // A skin may fold a few vertices inside out, so the winding follows the majority.
  double handedness = 0;
  for (std::size_t i = 0; i < posed_vertex_count(primitive); ++i) {
    const std::size_t source = flat ? primitive.indices[i] : i;
    if (skinned) {
      map = skin_map(primitive, source, joint_matrices_.span(), rigid);
    }
    handedness += map.handedness;
    vertices_.push_reserved(pose_vertex(primitive, source, map, morph_weights));
  }

  std::uint32_t& next_triangle = cursors_[primitive.material].first_triangle;
  const std::span<std::uint32_t> indices(indices_.data() + 3 * std::size_t{next_triangle},
                                         primitive.indices.size());
  next_triangle += static_cast<std::uint32_t>(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = first_vertex + (flat ? static_cast<std::uint32_t>(i) : primitive.indices[i]);
  }
  for (std::size_t i = 0; handedness < 0 && i < indices.size(); i += 3) {
    std::swap(indices[i + 1], indices[i + 2]);
  }
  if (flat) {
    flatten_normals(indices, vertices_.span());
  }
}

Status PosedModel::measure() {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  bool finite = true;
  for (const std::uint32_t index : indices_) {
    const Vec3 position = vertices_[index].position;
    finite = finite && is_finite(position);
    low = glm::min(low, to_glm(position));
    high = glm::max(high, to_glm(position));
  }
  if (!finite) {
    vertices_.clear();
    indices_.clear();
    parts_.clear();
    return invalid_input("the nodes move a vertex out of the range of a float");
  }
  low_ = from_glm(low);
  high_ = from_glm(high);
  return {};
}

}  // namespace hariko
