#include "material/compose.h"

#include <fmt/core.h>

#include <algorithm>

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

std::string switches(const Material& material) {
  const auto lights = [](const Layer& layer) { return layer.effect->has_light_stage; };
  std::string text;
  text += std::ranges::any_of(material.layers(), lights) ? "" : "#define HK_UNLIT\n";
  text += material.has(blend) ? "#define HK_BLEND\n" : "";
  text += material.has(discards) ? "#define HK_DISCARDS\n" : "";
  text += material.has(points) ? "#define HK_POINTS\n" : "";
  return text;
}

}  // namespace

std::string uniform_name(const Effect& effect, std::string_view parameter) {
  return (effect.name + '_').append(parameter);
}

std::string compose(const Material& material) {
  std::string sources = switches(material) + "#include \"lighting.glsl\"\n";
  std::string vertex;
  std::string surface;
  std::string light = "s.albedo";
  for (const Layer& layer : material.layers()) {
    const Effect& effect = *layer.effect;
    sources += fmt::format("\n{}\n{}", effect.source, declarations(effect));
    if (effect.has_vertex_stage) {
      vertex += fmt::format("    v = {};\n", call(effect, "vertex", "v, time"));
    }
    if (effect.has_surface_stage) {
      surface += fmt::format("    s = {};\n", call(effect, "surface", "s, f"));
    }
    if (effect.has_light_stage) {
      light = call(effect, "light", "s, f, light");
    }
  }
  return fmt::format(R"({}
hk_vertex hk_material_vertex(hk_vertex v, float time) {{
{}    return v;
}}

hk_surface hk_material_surface(hk_surface s, hk_fragment f) {{
{}    return s;
}}

vec3 hk_material_light(hk_surface s, hk_fragment f, hk_light light) {{
    return {};
}}

)",
                     sources, vertex, surface, light);
}

std::string standalone_shader(const Material& material, Language language) {
  const char* entry = language == Language::hlsl ? "entry/material.hlsl" : "entry/material.glsl";
  return expand_shader(fmt::format("{}#include \"{}\"", compose(material.lit()), entry), language);
}

}  // namespace hariko::material
