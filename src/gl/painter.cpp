#include "gl/painter.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "material/compose.h"
#include "material/linear_color.h"

namespace hariko::gl {
namespace {

struct ShapeVertex {
  scene::SurfaceVertex surface;
  Vec3 smooth_normal;
};

Shape upload(const std::shared_ptr<const scene::Geometry>& geometry) {
  using scene::SurfaceVertex;
  const scene::Welding welding = scene::weld(*geometry);
  std::vector<ShapeVertex> vertices;
  vertices.reserve(geometry->vertices.size());
  for (const SurfaceVertex& vertex : geometry->vertices) {
    vertices.push_back({vertex, welding.smooth_normals[vertices.size()]});
  }
  Mesh mesh(std::span<const ShapeVertex>(vertices),
            {{0, 3, offsetof(SurfaceVertex, position)},
             {1, 4, offsetof(SurfaceVertex, color)},
             {2, 2, offsetof(SurfaceVertex, uv)},
             {3, 3, offsetof(SurfaceVertex, normal)},
             {4, 3, offsetof(ShapeVertex, smooth_normal)}},
            geometry->indices);
  return {geometry, std::move(mesh), geometry->bounds(), welding.is_closed};
}

void set_scene(Program& program, const scene::Scene& scene) {
  std::array<Vec4, scene::max_lights> positions;
  std::array<Vec4, scene::max_lights> colors;
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    const scene::Light& light = scene.lights[i];
    const Vec4 at = light.position;
    positions[i] = at.w == 0 ? at : Vec4{at.x / at.w, at.y / at.w, at.z / at.w, 1};
    colors[i] = {light.color.x, light.color.y, light.color.z, light.range};
  }
  program.set("hk_light_position", positions);
  program.set("hk_light_color", colors);
  program.set("hk_sky", scene.sky);
  program.set("hk_ground", scene.ground);
  program.set("hk_time", scene.time);
  program.set("hk_pixel_size", static_cast<float>(scene.supersample));
  program.set("hk_shadow_color", material::linear(scene.shadows.color));
}

void set_pass(Program& program, const Pass& pass) {
  program.set("hk_to_clip", pass.to_clip);
  program.set("hk_eye", pass.eye);
  program.set("hk_viewport", pass.viewport);
  program.set("hk_to_receiver", pass.to_receiver);
  program.set("hk_receiver_tolerance", pass.receiver_tolerance);
  program.set("hk_caster", pass.caster);
  program.set("hk_shadow_filter", pass.shadow_filter);
  for (std::size_t i = 0; i < pass.masks.size(); ++i) {
    program.set(fmt::format("hk_shadow_mask{}", i), *pass.masks[i]);
  }
}

/// A mirror reverses the winding, but an object's front stays its front.
void set_culling(Faces faces, bool is_mirrored) {
  glFrontFace(is_mirrored ? GL_CW : GL_CCW);
  if (faces == Faces::both) {
    glDisable(GL_CULL_FACE);
  } else {
    glEnable(GL_CULL_FACE);
    glCullFace(faces == Faces::front ? GL_BACK : GL_FRONT);
  }
}

}  // namespace

void Painter::draw(const scene::Scene& scene, const Pass& pass, const scene::Object& object,
                   const material::Material& material, Faces faces) {
  const Shape& shape = shape_of(object);
  Program& program = program_of(object, material, pass);
  program.use();
  set_scene(program, scene);
  set_pass(program, pass);
  program.set("hk_to_world", object.transform);
  program.set("hk_normal_to_world", scene::normal_transform(object.transform));
  program.set("hk_object_scale", scene::axis_scales(object.transform));
  for (const material::Layer& layer : material.layers()) {
    set_layer(program, layer);
  }
  program.set("hk_faded", object.faded);
  set_culling(faces, scene::is_mirrored(object.transform));
  if (object.crowd) {
    // A card has no back for an outline to use.
    if (faces != Faces::back) {
      crowds_.draw(scene, object, program, pass);
    }
  } else if (material.has(material::points)) {
    shape.mesh.draw_points();
  } else if (pass.edges_only) {
    shape.mesh.draw_edges(shape.source->indices);
  } else {
    shape.mesh.draw();
  }
}

void Painter::set_layer(Program& program, const material::Layer& layer) {
  const material::Effect& effect = *layer.effect;
  for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
    const material::Parameter& parameter = effect.parameters[i];
    program.set(material::uniform_name(effect, parameter.name),
                std::span(layer.values[i]).first(parameter.components));
  }
  for (std::size_t i = 0; i < effect.textures.size(); ++i) {
    const material::TextureSlot& slot = effect.textures[i];
    program.set(material::uniform_name(effect, slot.name), texture_of(layer.pictures[i], slot.is_color));
    if (slot.has_flag) {
      program.set(material::uniform_name(effect, "has_" + slot.name), layer.pictures[i].image ? 1.0F : 0.0F);
    }
  }
}

const Shape& Painter::shape_of(const scene::Object& object) {
  auto found = shapes_.find(object.geometry.get());
  if (found == shapes_.end()) {
    found = shapes_.emplace(object.geometry.get(), upload(object.geometry)).first;
  }
  return found->second;
}

Program& Painter::program_of(const scene::Object& object, const material::Material& material,
                             const Pass& pass) {
  ProgramKey key = {pass.switches, material.effects()};
  key.first += object.crowd       ? CrowdPainter::switches(*object.crowd)
               : object.faded > 0 ? "#define HK_FADES\n"
                                  : "";
  auto found = programs_.find(key);
  if (found == programs_.end()) {
    Program program(fmt::format("#define HK_PREMULTIPLIED_TEXTURES\n{}{}#include \"entry/{}.glsl\"",
                                key.first, material::compose(material),
                                object.crowd ? "impostor" : "material"));
    found = programs_.emplace(std::move(key), std::move(program)).first;
  }
  return found->second;
}

const Texture& Painter::texture_of(const material::Picture& picture, bool is_color) {
  if (!picture.image) {
    return white_;
  }
  Upload& upload = textures_[{picture.image.get(), is_color, picture.wrap_u, picture.wrap_v}];
  if (upload.source.expired()) {
    upload = {picture.image, Texture(picture.image->view(), {is_color, picture.wrap_u, picture.wrap_v})};
  }
  return upload.texture;
}

void Painter::release_unused() {
  crowds_.release_unused();
  std::erase_if(shapes_, [](const auto& entry) { return entry.second.source.use_count() == 1; });
  std::erase_if(textures_, [](const auto& entry) { return entry.second.source.expired(); });
}

}  // namespace hariko::gl
