#include "scene/model_objects.h"

#include <algorithm>
#include <unordered_map>

#include "io/error.h"

namespace hariko::scene {
namespace {

std::shared_ptr<const io::Image> copy_of(const ImageView& view) {
  auto image = std::make_shared<io::Image>(view.width, view.height);
  for (int y = 0; y < view.height; ++y) {
    std::copy_n(view.row(y), view.width, &image->at(0, y));
  }
  return image;
}

Geometry geometry_of(const PosedModel& posed, const PosedPart& part, const ModelTexture& texture) {
  Geometry geometry;
  std::unordered_map<std::uint32_t, std::uint32_t> renumbered;
  for (const std::uint32_t index :
       posed.indices().subspan(3 * part.first_triangle, 3 * part.triangle_count)) {
    const auto [entry, is_new] = renumbered.try_emplace(index, geometry.vertices.size());
    geometry.indices.push_back(entry->second);
    if (is_new) {
      const PosedVertex& vertex = posed.vertices()[index];
      const Vec2 stored = vertex.uvs[texture.uv_set];
      const Point uv = texture.uv_transform({stored.x, stored.y});
      geometry.vertices.push_back({vertex.position,
                                   vertex.normal,
                                   {static_cast<float>(uv.x), static_cast<float>(1 - uv.y)},
                                   vertex.color});
    }
  }
  return geometry;
}

float to_unit_range(float value) {
  return std::clamp(value, 0.0F, 1.0F);
}

}  // namespace

ModelObjects::ModelObjects(io::OwnedModel model, std::string name)
    : model_(std::move(model)), name_(std::move(name)), images_(model_.model.images.size()) {}

material::Material ModelObjects::material_of(const PosedPart& part) {
  const ModelMaterial& source = model_.model.materials[part.material];
  const ModelTexture& texture = source.base_color_texture;
  const Vec4 color = source.base_color;
  material::Material result;
  result["texture"].set("color", {to_unit_range(color.x), to_unit_range(color.y), to_unit_range(color.z),
                                  to_unit_range(color.w)});
  if (texture.present()) {
    std::shared_ptr<const io::Image>& image = images_[texture.image];
    image = image ? image : copy_of(model_.model.images[texture.image]);
    result["texture"].set("map", material::Picture{image, texture.wrap_u, texture.wrap_v});
  }
  if (part.has_colors) {
    result["vertex_color"];
  }
  if (source.alpha_mode == AlphaMode::mask) {
    result["alpha_mask"].set("cutoff", to_unit_range(source.alpha_cutoff));
  } else if (source.alpha_mode == AlphaMode::blend) {
    result["alpha_blend"];
  }
  if (source.double_sided) {
    result["double_sided"];
  }
  return result;
}

const std::vector<Object>& ModelObjects::at(Pose pose) {
  if (!objects_.empty() && pose.clip == pose_.clip && pose.seconds == pose_.seconds) {
    return objects_;
  }
  io::require(posed_.pose(model_.model, pose), name_);
  pose_ = pose;
  objects_.clear();
  for (const PosedPart& part : posed_.parts()) {
    const ModelTexture& texture = model_.model.materials[part.material].base_color_texture;
    objects_.push_back({std::make_shared<Geometry>(geometry_of(posed_, part, texture)), material_of(part)});
  }
  return objects_;
}

io::OwnedModel model_of(const Geometry& geometry, io::Image texture, ModelMaterial material) {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec4> colors;
  for (const SurfaceVertex& vertex : geometry.vertices) {
    positions.push_back(vertex.position);
    normals.push_back(vertex.normal);
    uvs.push_back({vertex.uv.x, 1 - vertex.uv.y});
    colors.push_back(vertex.color);
  }
  io::OwnedModel owned;
  ModelPrimitive primitive{owned.keep(std::move(positions)), owned.keep(geometry.indices)};
  primitive.normals = owned.keep(std::move(normals));
  primitive.uvs[0] = owned.keep(std::move(uvs));
  if (std::ranges::any_of(colors, [](Vec4 color) { return color != SurfaceVertex{}.color; })) {
    primitive.colors = owned.keep(std::move(colors));
  }
  if (!texture.pixels.empty()) {
    owned.model.images = owned.keep(std::vector{owned.keep(std::move(texture))});
    material.base_color_texture.image = 0;
  }
  owned.model.materials = owned.keep(std::vector{material});
  owned.model.nodes = owned.keep(std::vector{ModelNode{.primitives = owned.keep(std::vector{primitive})}});
  return owned;
}

}  // namespace hariko::scene
