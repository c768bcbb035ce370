#include "material/compose.h"

#include <fmt/core.h>

namespace hariko::material {
namespace {

/// The uniforms, and a function that gathers them into the effect's parameter struct.
std::string declarations(const Effect& effect) {
  constexpr std::string_view types[] = {"float", "vec2", "vec3", "vec4"};
  std::string text;
  std::string fields;
  const auto declare = [&](std::string_view type, std::string_view name) {
    text += fmt::format("uniform {} {};\n", type, uniform_name(effect, name));
    fields += fmt::format("    p.{} = {};\n", name, uniform_name(effect, name));
  };
  for (const Parameter& parameter : effect.parameters) {
    declare(types[parameter.components - 1], parameter.name);
  }
  for (const TextureSlot& slot : effect.textures) {
    text += fmt::format("HK_DECLARE_TEXTURE({})\n", uniform_name(effect, slot.name));
    if (slot.has_flag) {
      declare("float", "has_" + slot.name);
    }
  }
  if (fields.empty()) {
    return text;
  }
  return text +
         fmt::format("hk_{0}_params hk_{0}_uniforms() {{\n    hk_{0}_params p;\n{1}    return p;\n}}\n",
                     effect.name, fields);
}

std::string call(const Effect& effect, std::string_view stage, std::string arguments) {
  if (stage != "vertex") {
    for (const TextureSlot& slot : effect.textures) {
      arguments += fmt::format(", HK_TEXTURE({})", uniform_name(effect, slot.name));
    }
  }
  return fmt::format("hk_{0}_{1}(hk_{0}_uniforms(), {2})", effect.name, stage, arguments);
}

/// Two effects may define the same switch.
std::string switches(const Effect& effect) {
  std::string text;
  text += effect.has_light_stage ? "#define HK_LIT\n" : "";
  text += (effect.state & blend) != 0 ? "#define HK_BLEND\n" : "";
  text += (effect.state & discards) != 0 ? "#define HK_DISCARDS\n" : "";
  text += (effect.state & points) != 0 ? "#define HK_POINTS\n" : "";
  return text;
}

}  // namespace

std::string uniform_name(const Effect& effect, std::string_view parameter) {
  return (effect.name + '_').append(parameter);
}

const std::array<std::string_view, 5> joints = {"#include \"lighting.glsl\"\n", R"(
#ifndef HK_LIT
#define HK_UNLIT
#endif

hk_vertex hk_material_vertex(hk_vertex v, float time) {
)",
                                                R"(    return v;
}

hk_surface hk_material_surface(hk_surface s, hk_fragment f) {
)",
                                                R"(    return s;
}

vec3 hk_material_light(hk_surface s, hk_fragment f, hk_light light) {
    vec3 color = s.albedo;
)",
                                                "    return color;\n}\n\n"};

std::array<std::string, 4> pieces_of(const Effect& effect) {
  const auto statement = [&](bool has_stage, std::string_view target, std::string_view stage,
                             const char* arguments) {
    return has_stage ? fmt::format("    {} = {};\n", target, call(effect, stage, arguments)) : "";
  };
  return {fmt::format("\n{}{}\n{}", switches(effect), effect.source, declarations(effect)),
          statement(effect.has_vertex_stage, "v", "vertex", "v, time"),
          statement(effect.has_surface_stage, "s", "surface", "s, f"),
          statement(effect.has_light_stage, "color", "light", "s, f, light")};
}

std::string compose(const Material& material) {
  std::vector<std::array<std::string, 4>> effects;
  for (const Layer& layer : material.layers()) {
    effects.push_back(pieces_of(*layer.effect));
  }
  std::string text(joints[0]);
  for (std::size_t gap = 0; gap + 1 < joints.size(); ++gap) {
    for (const auto& pieces : effects) {
      text += pieces[gap];
    }
    text += joints[gap + 1];
  }
  return text;
}

std::string standalone_shader(const Material& material, Language language) {
  const char* entry = language == Language::hlsl ? "entry/material.hlsl" : "entry/material.glsl";
  return expand_shader(fmt::format("{}#include \"{}\"", compose(material.lit()), entry), language);
}

}  // namespace hariko::material
