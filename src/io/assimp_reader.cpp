#include "io/assimp_reader.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <bit>
#include <map>

#include "io/error.h"
#include "io/json.h"
#include "io/obj_files.h"

namespace hariko::io {
namespace {

constexpr float metres_per_centimetre = 0.01F;
constexpr double default_ticks_per_second = 25;

Vec3 vec3_of(const aiVector3D& v) {
  return {v.x, v.y, v.z};
}

Vec4 vec4_of(const aiColor4D& c) {
  return {c.r, c.g, c.b, c.a};
}

Mat4 mat4_of(aiMatrix4x4 rows) {
  return std::bit_cast<Mat4>(rows.Transpose());
}

/// Turns an FBX file's own axes and unit into y up and metres.
Mat4 fbx_axes(const aiScene& scene) {
  Mat4 matrix;
  if (scene.mMetaData == nullptr || !scene.mRootNode->mTransformation.IsIdentity()) {
    return matrix;
  }
  float unit = 1;
  if (!scene.mMetaData->Get("UnitScaleFactor", unit)) {
    return matrix;
  }
  matrix.m = {};
  matrix.m.back() = 1;
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    std::int32_t axis = row;
    std::int32_t sign = 1;
    scene.mMetaData->Get(name, axis);
    scene.mMetaData->Get(name + "Sign", sign);
    matrix.m[4 * std::clamp(axis, 0, 2) + row++] = (sign < 0 ? -unit : unit) * metres_per_centimetre;
  }
  return matrix;
}

/// `mask` holds opacity in its alpha if it has any, and in its grey otherwise.
Image with_opacity(Image color, const Image& mask) {
  const bool has_alpha = std::ranges::any_of(mask.pixels, [](Color c) { return c.a != UINT8_MAX; });
  if (color.pixels.empty()) {
    color = Image(mask.width, mask.height, Color{});
  }
  for (int y = 0; y < color.height; ++y) {
    for (int x = 0; x < color.width; ++x) {
      const Color texel = mask.at(x * mask.width / color.width, y * mask.height / color.height);
      color.at(x, y).a = has_alpha ? texel.a : texel.g;
    }
  }
  return color;
}

class SceneReader {
 public:
  SceneReader(const aiScene& scene, ModelSources& sources, OwnedModel& owned)
      : scene_(scene), sources_(sources), owned_(owned) {}

  void read() {
    read_hierarchy();
    read_meshes();
    read_clips();
    owned_.model.nodes = owned_.keep(std::move(nodes_));
    owned_.model.skins = owned_.keep(std::move(skins_));
    owned_.model.materials = owned_.keep(std::move(materials_));
  }

 private:
  void read_hierarchy() {
    order_ = {scene_.mRootNode};
    nodes_ = {{.matrix = fbx_axes(scene_)}};
    for (std::size_t i = 0; i < order_.size(); ++i) {
      places_.try_emplace(order_[i]->mName.C_Str(), static_cast<int>(i));
      nodes_[i].matrix =
          i == 0 && nodes_[0].matrix != Mat4{} ? nodes_[0].matrix : mat4_of(order_[i]->mTransformation);
      for (const aiNode* child : std::span(order_[i]->mChildren, order_[i]->mNumChildren)) {
        order_.push_back(child);
        nodes_.push_back({.parent = static_cast<int>(i)});
      }
    }
  }

  int place_of(const aiString& name) const {
    const auto found = places_.find(name.C_Str());
    if (found == places_.end()) {
      fail(sources_.path(), "the bone {} does not exist", json_string(name.C_Str()));
    }
    return found->second;
  }

  /// Each mesh has bones of its own, so each use of one becomes a child node.
  void read_meshes() {
    std::vector<ModelNode> meshes;
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      ModelPrimitive primitive = read_primitive(*mesh);
      const int skin = mesh->HasBones() ? read_skin(*mesh, primitive) : -1;
      meshes.push_back({.primitives = owned_.keep(std::vector{primitive}), .skin = skin});
    }
    for (std::size_t i = 0; i < order_.size(); ++i) {
      for (const unsigned mesh : std::span(order_[i]->mMeshes, order_[i]->mNumMeshes)) {
        nodes_.emplace_back(meshes[mesh]).parent = static_cast<int>(i);
      }
    }
  }

  template <class From, class Convert>
  auto keep_converted(const From* values, std::size_t count, Convert convert) {
    std::vector<decltype(convert(*values))> converted(values == nullptr ? 0 : count);
    std::transform(values, values + converted.size(), converted.begin(), convert);
    return owned_.keep(std::move(converted));
  }

  ModelPrimitive read_primitive(const aiMesh& mesh) {
    ModelPrimitive out;
    out.material = use_material(mesh.mMaterialIndex);
    out.positions = keep_converted(mesh.mVertices, mesh.mNumVertices, vec3_of);
    out.normals = keep_converted(mesh.mNormals, mesh.mNumVertices, vec3_of);
    out.colors = keep_converted(mesh.mColors[0], mesh.mNumVertices, vec4_of);
    out.uvs[0] = keep_converted(mesh.mTextureCoords[0], mesh.mNumVertices,
                                [](const aiVector3D& uv) { return Vec2{uv.x, 1 - uv.y}; });
    std::vector<std::uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == 3) {
        indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
      } else {
        sources_.warn("points and lines are left out");
      }
    }
    out.indices = owned_.keep(std::move(indices));
    if (mesh.mNumAnimMeshes > 0) {
      sources_.warn("blend shapes are read only from glTF files");
    }
    return out;
  }

  int read_skin(const aiMesh& mesh, ModelPrimitive& primitive) {
    const std::span bones(mesh.mBones, mesh.mNumBones);
    std::vector<std::size_t> counts(mesh.mNumVertices);
    for (const aiBone* bone : bones) {
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        ++counts.at(weight.mVertexId);
      }
    }
    const std::size_t influences = std::ranges::max(counts);
    std::vector<std::uint16_t> joints(counts.size() * influences);
    std::vector<float> weights(joints.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
      for (const aiVertexWeight& weight : std::span(bones[i]->mWeights, bones[i]->mNumWeights)) {
        const std::size_t slot = weight.mVertexId * influences + --counts[weight.mVertexId];
        joints[slot] = static_cast<std::uint16_t>(i);
        weights[slot] = weight.mWeight;
      }
    }
    primitive.joints = owned_.keep(std::move(joints));
    primitive.joint_weights = owned_.keep(std::move(weights));
    skins_.push_back(
        {keep_converted(bones.data(), bones.size(), [&](aiBone* bone) { return place_of(bone->mName); }),
         keep_converted(bones.data(), bones.size(),
                        [](aiBone* bone) { return mat4_of(bone->mOffsetMatrix); })});
    return static_cast<int>(skins_.size()) - 1;
  }

  std::function<Image()> decoder(const std::string& name) {
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        embedded && embedded->mHeight == 0) {
      return sources_.decoder(Bytes(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth), name);
    }
    return sources_.decoder(sources_.read(name, "texture"), name);
  }

  ModelTexture read_texture(const aiMaterial& material, aiTextureType type,
                            aiTextureType mask_type = aiTextureType_NONE) {
    aiString name;
    aiString mask;
    std::array<aiTextureMapMode, 3> wraps{};
    material.GetTexture(type, 0, &name, nullptr, nullptr, nullptr, nullptr, wraps.data());
    material.GetTexture(mask_type, 0, &mask);
    ModelTexture out;
    if (name.length == 0 && mask.length == 0) {
      return out;
    }
    const auto [found, fresh] = images_.try_emplace({name.C_Str(), mask.C_Str()});
    if (fresh) {
      auto color = name.length == 0 ? [] { return Image(); } : decoder(name.C_Str());
      found->second = mask.length == 0 ? sources_.add_image(color)
                                       : sources_.add_image([color, opacity = decoder(mask.C_Str())] {
                                           return with_opacity(color(), opacity());
                                         });
    }
    out.image = found->second;
    out.wrap_u = wraps[0] == aiTextureMapMode_Clamp ? TextureWrap::clamp : TextureWrap::repeat;
    out.wrap_v = wraps[1] == aiTextureMapMode_Clamp ? TextureWrap::clamp : TextureWrap::repeat;
    if (aiUVTransform uv; material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv) == aiReturn_SUCCESS) {
      out.uv_transform = {
          {uv.mScaling.x, 0}, {0, uv.mScaling.y}, {uv.mTranslation.x, 1 - uv.mScaling.y - uv.mTranslation.y}};
    }
    return out;
  }

  int use_material(unsigned number) {
    const auto [found, fresh] = material_places_.try_emplace(number, static_cast<int>(materials_.size()));
    if (!fresh) {
      return found->second;
    }
    const aiMaterial& material = *scene_.mMaterials[number];
    // Neither format says which side is the front, so both are.
    ModelMaterial& out = materials_.emplace_back(ModelMaterial{.double_sided = true});
    out.base_color_texture = read_texture(material, aiTextureType_DIFFUSE, aiTextureType_OPACITY);
    out.normal_texture = read_texture(material, aiTextureType_NORMALS);
    out.emission_texture = read_texture(material, aiTextureType_EMISSIVE);
    // A texture replaces its colour, as in the programs that write these files.
    aiColor3D diffuse(1, 1, 1);
    aiColor3D emission;
    float opacity = 1;
    if (material.GetTextureCount(aiTextureType_DIFFUSE) == 0) {
      material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    }
    material.Get(AI_MATKEY_COLOR_EMISSIVE, emission);
    if (material.GetTextureCount(aiTextureType_OPACITY) == 0) {
      material.Get(AI_MATKEY_OPACITY, opacity);
    }
    out.base_color = {diffuse.r, diffuse.g, diffuse.b, opacity};
    out.emission = out.emission_texture.present() ? Vec3{1, 1, 1} : Vec3{emission.r, emission.g, emission.b};
    out.alpha_mode = opacity < 1 ? AlphaMode::blend : AlphaMode::mask;
    return found->second;
  }

  template <class Key>
  ModelChannel read_channel(int node, Animated property, std::span<Key> keys, double rate) {
    std::vector<float> times;
    std::vector<float> values;
    for (const Key& key : keys) {
      times.push_back(static_cast<float>(key.mTime / rate));
      values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
      if constexpr (std::is_same_v<Key, aiQuatKey>) {
        values.push_back(key.mValue.w);
      }
    }
    return {node, property, Interpolation::linear, owned_.keep(std::move(times)),
            owned_.keep(std::move(values))};
  }

  /// Keys replace a node's own transform, so it moves from the matrix to the parts that they set.
  void split_transform(int place) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D translation;
    order_[place]->mTransformation.Decompose(scale, rotation, translation);
    nodes_[place].matrix = {};
    nodes_[place].translation = vec3_of(translation);
    nodes_[place].rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
    nodes_[place].scale = vec3_of(scale);
  }

  void read_clips() {
    std::vector<ModelClip> clips;
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
      const double rate =
          animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : default_ticks_per_second;
      std::vector<ModelChannel> channels;
      for (const aiNodeAnim* keys : std::span(animation->mChannels, animation->mNumChannels)) {
        const auto found = places_.find(keys->mNodeName.C_Str());
        if (found == places_.end()) {
          continue;
        }
        const int node = found->second;
        split_transform(node);
        channels.push_back(read_channel(node, Animated::translation,
                                        std::span(keys->mPositionKeys, keys->mNumPositionKeys), rate));
        channels.push_back(read_channel(node, Animated::rotation,
                                        std::span(keys->mRotationKeys, keys->mNumRotationKeys), rate));
        channels.push_back(
            read_channel(node, Animated::scale, std::span(keys->mScalingKeys, keys->mNumScalingKeys), rate));
      }
      std::erase_if(channels, [](const ModelChannel& channel) { return channel.times.empty(); });
      clips.push_back({owned_.keep(animation->mName.C_Str()), owned_.keep(std::move(channels))});
    }
    owned_.model.clips = owned_.keep(std::move(clips));
  }

  const aiScene& scene_;
  ModelSources& sources_;
  OwnedModel& owned_;
  /// The file's nodes, in the order of `nodes_`.
  std::vector<const aiNode*> order_;
  std::map<std::string, int> places_;
  std::vector<ModelNode> nodes_;
  std::vector<ModelSkin> skins_;
  std::vector<ModelMaterial> materials_;
  std::map<unsigned, int> material_places_;
  /// By the names of the colour and of the opacity mask.
  std::map<std::pair<std::string, std::string>, int> images_;
};

}  // namespace

void read_with_assimp(ModelSources& sources, OwnedModel& owned) {
  Assimp::Importer importer;
  ObjFiles* obj_files = extension_of(sources.path()) == ".obj" ? new ObjFiles(sources) : nullptr;
  if (obj_files != nullptr) {
    importer.SetIOHandler(obj_files);  // Takes ownership.
  }
  const aiScene* scene =
      importer.ReadFile(sources.path(), aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                            aiProcess_ValidateDataStructure);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    fail(sources.path(), "the model is truncated, damaged or of another format: {}",
         json_string(importer.GetErrorString()));
  }
  if (obj_files != nullptr) {
    obj_files->check_materials(*scene);
  }
  SceneReader(*scene, sources, owned).read();
}

}  // namespace hariko::io
