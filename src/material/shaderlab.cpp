#include "material/shaderlab.h"

#include <fmt/format.h>

#include <bit>
#include <sstream>
#include <stdexcept>

#include "material/compose.h"
#include "material/linear_color.h"

namespace hariko::material {
namespace {

constexpr std::string_view folder = "Packages/com.hariko.unity/Shaders";

/// What bindings/unity/package/Shaders/Impostor.hlsl reads. The importer and the baker set them.
constexpr std::string_view impostor_properties = R"(    [NoScaleOffset] hk_albedo ("Albedo", 2D) = "white" {}
    [NoScaleOffset] hk_normal_depth ("Normal and depth", 2D) = "gray" {}
    [NoScaleOffset] hk_emission ("Emission", 2D) = "black" {}
    hk_sphere ("Centre and extent", Vector) = (0, 0, 0, 1)
    hk_grid ("Layout, columns, rows and tile", Vector) = (0, 16, 16, 128)
    hk_sheet ("Frames across and down, levels, emission", Vector) = (1, 1, 1, 0)
    hk_clip ("Frames, seconds a frame, and looping", Vector) = (1, 0, 1, 0)
)";
constexpr std::string_view impostor_uniforms =
    "float4 hk_sphere;\nfloat4 hk_grid;\nfloat4 hk_sheet;\nfloat4 hk_clip;\n";

std::string property(const Effect& effect, const Parameter& parameter) {
  // A slider over a wider range than this is too coarse to use.
  constexpr float widest_slider = 100;
  std::string type = "Vector";
  std::string value = fmt::format("({})", fmt::join(parameter.initial, ", "));
  if (parameter.is_color()) {
    // Unity takes a colour in sRGB, and makes it linear itself.
    const Color color = encoded(std::bit_cast<Vec4>(parameter.initial));
    type = "Color";
    value = fmt::format("({:.4f}, {:.4f}, {:.4f}, {:.4f})", color.r / 255.0, color.g / 255.0, color.b / 255.0,
                        color.a / 255.0);
  } else if (parameter.components == 1) {
    const bool slides = parameter.high - parameter.low <= widest_slider;
    type = slides ? fmt::format("Range({:f}, {:f})", parameter.low, parameter.high) : "Float";
    value = fmt::format("{:f}", parameter.initial[0]);
  }
  return fmt::format("    {} (\"{} {}\", {}) = {}\n", uniform_name(effect, parameter.name), effect.name,
                     parameter.name, type, value);
}

std::string properties(const Material& material) {
  std::string text;
  for (const Effect* effect : material.effects()) {
    for (const Parameter& parameter : effect->parameters) {
      text += property(*effect, parameter);
    }
    for (const TextureSlot& slot : effect->textures) {
      text += fmt::format("    [NoScaleOffset] {} (\"{} {}\", 2D) = \"white\" {{}}\n",
                          uniform_name(*effect, slot.name), effect->name, slot.name);
      if (slot.has_flag) {
        text += fmt::format("    [ToggleUI] {} (\"{} uses its {}\", Float) = 0\n",
                            uniform_name(*effect, "has_" + slot.name), effect->name, slot.name);
      }
    }
  }
  return text;
}

/// The composed source, with its uniforms in the one buffer that URP's batcher wants.
std::string shared_source(const Material& material, Subject subject) {
  constexpr std::string_view uniform = "uniform ";
  constexpr std::string_view include = "#include \"";
  std::string uniforms(subject == Subject::impostor ? impostor_uniforms : "");
  std::string code;
  std::istringstream lines(compose(material));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(uniform)) {
      uniforms += line.substr(uniform.size()) + '\n';
    } else if (line.starts_with(include)) {
      const std::string stem = line.substr(include.size(), line.rfind('.') - include.size());
      code += fmt::format("#include \"{}/Library/{}.hlsl\"\n", folder, stem);
    } else if (!line.starts_with("// @")) {
      code += line + '\n';
    }
  }
  return fmt::format("CBUFFER_START(UnityPerMaterial)\n{}CBUFFER_END\n{}", uniforms, code);
}

struct Pass {
  std::string_view name;
  /// The LightMode in the built-in pipeline and in URP. Empty where that pipeline has no such pass.
  std::string_view built_in;
  std::string_view universal;
  std::string state;
  std::string_view define;
};

std::vector<Pass> passes(const Material& material, Subject subject) {
  const std::string cull =
      material.has(both_faces | depth_only) || subject == Subject::impostor ? "Cull Off" : "Cull Back";
  const std::string blending = material.has(blend) ? " ZWrite Off Blend One OneMinusSrcAlpha" : "";
  // A hull would show through a blended object, unless that hides it in depth.
  const bool prepass =
      material.has(depth_only | depth_prepass) || (material.has(blend) && material.has(hull));
  std::vector<Pass> list;
  // URP draws one pass for each of its three modes, in the order in which they are used here.
  if (prepass) {
    list.push_back({"Depth", "Always", "SRPDefaultUnlit", cull + " ColorMask 0", "HK_PASS_DEPTH"});
  }
  if (material.has(depth_only)) {
    return list;
  }
  if (material.has(hull)) {
    list.push_back({"Outline", "Always", prepass ? "UniversalForward" : "SRPDefaultUnlit",
                    "Cull Front" + blending, "HK_PASS_HULL"});
  }
  list.push_back({"Color", "ForwardBase", "UniversalForwardOnly", cull + blending, "HK_PASS_COLOR"});
  if (!material.has(blend)) {
    list.push_back({"ShadowCaster", "ShadowCaster", "ShadowCaster", cull + " ColorMask 0", "HK_PASS_SHADOW"});
    list.push_back({"DepthOnly", "", "DepthOnly", cull + " ColorMask 0", "HK_PASS_DEPTH"});
    list.push_back({"DepthNormals", "", "DepthNormalsOnly", cull, "HK_PASS_NORMALS"});
  }
  return list;
}

std::string subshader(const Material& material, Subject subject, bool universal) {
  const char* queue = material.has(depth_only)                                 ? "Geometry-1"
                      : material.has(blend)                                    ? "Transparent"
                      : material.has(discards) || subject == Subject::impostor ? "AlphaTest"
                                                                               : "Geometry";
  // Batching would move vertices to the world's space, and patterns are fixed to the object's.
  std::string text =
      fmt::format(R"(  SubShader {{
{}    Tags {{ {}"Queue" = "{}" "DisableBatching" = "True" }}
HLSLINCLUDE
#include "{}/{}.hlsl"
{}ENDHLSL
)",
                  universal ? "    PackageRequirements { \"com.unity.render-pipelines.universal\" }\n" : "",
                  universal ? R"("RenderPipeline" = "UniversalPipeline" )" : "", queue, folder,
                  universal ? "Universal" : "BuiltIn", shared_source(material, subject));
  for (const Pass& pass : passes(material, subject)) {
    if (const std::string_view mode = universal ? pass.universal : pass.built_in; !mode.empty()) {
      const bool punctual = universal && mode == "ShadowCaster";
      text += fmt::format(R"(    Pass {{
      Name "{}"
      Tags {{ "LightMode" = "{}" }}
      {}
HLSLPROGRAM
#pragma target 3.5
#pragma vertex vertex_main
#pragma fragment fragment_main
#pragma multi_compile_instancing
#pragma multi_compile _ LOD_FADE_CROSSFADE
{}#define {}
#include "{}/{}.hlsl"
ENDHLSL
    }}
)",
                          pass.name, mode, pass.state,
                          punctual ? "#pragma multi_compile _ _CASTING_PUNCTUAL_LIGHT_SHADOW\n" : "",
                          pass.define, folder, subject == Subject::impostor ? "Impostor" : "Mesh");
    }
  }
  return text + "  }\n";
}

}  // namespace

std::string shaderlab(const Material& material, Subject subject) {
  if (material.has(points)) {
    throw std::invalid_argument("a Unity shader cannot turn triangles into points");
  }
  std::vector<std::string> names;
  for (const Effect* effect : material.effects()) {
    if (subject == Subject::impostor && effect->has_vertex_stage) {
      throw std::invalid_argument(effect->name + " works on vertices, so an impostor cannot have it");
    }
    names.push_back(effect->name);
  }
  const Material lit = material.lit();
  return fmt::format(
      "// Written by `hariko material`.\nShader \"Hariko/{}{}\" {{\n  Properties {{\n{}{}  }}\n{}{}}}\n",
      subject == Subject::impostor ? "Impostor/" : "",
      names.empty() ? "diffuse" : fmt::format("{}", fmt::join(names, " ")),
      subject == Subject::impostor ? impostor_properties : "", properties(lit), subshader(lit, subject, true),
      subshader(lit, subject, false));
}

}  // namespace hariko::material
