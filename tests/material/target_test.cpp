// Every material compiles for every language, by Khronos's reference compiler.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "io/json.h"
#include "material/compose.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

using material::Language;

/// Each effect alone, and then all that can be together.
std::vector<material::Material> every_material() {
  std::vector<material::Material> materials;
  material::Material everything = {"toon"};
  for (const material::Effect& effect : material::built_in_effects()) {
    materials.push_back({effect.name});
    if ((effect.state & material::lighting) == 0) {
      everything[effect];
    }
  }
  materials.push_back(everything);
  return materials;
}

void expect_compiles(const Workspace& folder, const std::string& arguments) {
  const Outcome outcome = folder.shell("glslangValidator " + arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

/// Runs `write(name, source)` for every material, and for every pass of one.
template <class Write>
void for_each_source(Language language, Write write) {
  constexpr std::string_view passes[] = {"#define HK_PASS_HULL\n",
                                         "#define HK_PASS_CASTER\n",
                                         "#define HK_PASS_CASTER\n#define HK_DIRECT\n",
                                         "#define HK_PASS_SIDES\n",
                                         "#define HK_SHADOWS 2\n",
                                         "#define HK_SHADOWS 4\n#define HK_SOFT_SHADOWS\n"};
  int count = 0;
  for (const material::Material& material : every_material()) {
    write(fmt::format("m{}", count++), standalone_shader(material, language));
  }
  for (const std::string_view pass : passes) {
    write(fmt::format("m{}", count++),
          std::string(pass) + material::standalone_shader({"toon", "outline"}, language));
  }
}

TEST(Targets, EveryMaterialCompilesAsGlslAndGlslEs) {
  for (const Language language : {Language::glsl330, Language::es300}) {
    const Workspace folder;
    for_each_source(language, [&](const std::string& name, const std::string& source) {
      folder.write(name + ".vert", glsl_stage(source, language, false));
      folder.write(name + ".frag", glsl_stage(source, language, true));
    });
    expect_compiles(folder, "*.vert *.frag");
  }
}

TEST(Targets, EveryMaterialCompilesAsHlsl) {
  const Workspace folder;
  for_each_source(Language::hlsl, [&](const std::string& name, const std::string& source) {
    folder.write(name + ".hlsl", source);
  });
  for (const std::string& name : folder.listing()) {
    if (name.ends_with(".hlsl")) {
      expect_compiles(folder, "-D -V -Od -S vert -e vertex_main " + name);
      expect_compiles(folder, "-D -V -Od -S frag -e fragment_main " + name);
    }
  }
  EXPECT_TRUE(folder.has("frag.spv"));
}

TEST(Targets, TheImpostorFunctionsCompileAsHlsl) {
  const Workspace folder;
  folder.write("impostor.hlsl", material::expand_shader(R"(
#include "impostor.glsl"
HK_DECLARE_TEXTURE(map)
uniform hk_impostor plan;
float4 main(float3 to_eye : TEXCOORD0) : SV_Target {
    hk_impostor_surface s = hk_impostor_blend(plan, HK_TEXTURE(map), HK_TEXTURE(map),
        hk_views_around(plan.grid, to_eye), plan.center, to_eye, 0.0f, 0.0f);
    return float4(s.albedo, s.alpha);
})",
                                                        Language::hlsl));
  expect_compiles(folder, "-D -V -Od -S frag -e main impostor.hlsl");
}

// glslang accepts float3(1.0), and Direct3D's compilers do not.
TEST(Targets, SharedSourceHasNoOneArgumentVectorConstructor) {
  const std::regex lone_argument(R"(\bvec[234]\((?:[^(),]|\([^()]*\))*\))");
  const std::string source = standalone_shader(every_material().back(), Language::hlsl);
  for (std::string_view rest = source; !rest.empty();) {
    const std::string line(material::take_line(rest));
    EXPECT_FALSE(std::regex_search(line, lone_argument)) << line;
  }
}

TEST(MaterialCommand, WritesShadersThatCompileAndTheirParametersWithNoDriver) {
  const Workspace folder;
  const Outcome outcome =
      folder.hariko("material Toon dissolve snow --es -o a.vert -o a.frag -o a.hlsl -o a.json",
                    "__EGL_VENDOR_LIBRARY_FILENAMES=none");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  expect_compiles(folder, "-l a.vert a.frag");
  expect_compiles(folder, "-D -V -S frag -e fragment_main a.hlsl");
  const io::Json effects = io::Json::read(folder.path("a.json")).field("effects");
  ASSERT_EQ(effects.size(), 3);
  EXPECT_EQ(effects[1].field("state")[1].text(), "discards");
  for (const io::Json& effect : effects.elements()) {
    for (const io::Json& parameter : effect.field("parameters").elements()) {
      EXPECT_THAT(folder.read("a.hlsl"), ::testing::HasSubstr(" " + parameter.field("uniform").text() + ";"));
    }
  }
}

TEST(MaterialCommand, ListsTheValidNamesForAnUnknownOne) {
  const Workspace folder;
  expect_refusal(folder.hariko("material tune -o a.hlsl"), "tune", "texture, toon, transparent");
  EXPECT_FALSE(folder.has("a.hlsl"));
}

}  // namespace
}  // namespace hariko::testing
