#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "cli/gallery/samples.h"
#include "io/file.h"
#include "material/linear_color.h"
#include "material/material.h"
#include "support/data.h"

namespace hariko::material {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <class Action>
void expect_refused(Action action, const char* cause) {
  EXPECT_THAT(action, ThrowsMessage<std::invalid_argument>(HasSubstr(cause)));
}

TEST(Declarations, GiveParametersTexturesStateAndStages) {
  const Effect effect = parse_effect(
      "// @effect glow: Shines: brightly.\r\n// @state blend hull\n// @texture map data clamp: A map.\n"
      "struct hk_glow_params {\n  vec2 size; // 1 -2.5 [-3, 4]: Its size.\n  vec4 color; // #80ff0033: Its "
      "colour.\n"
      "  float has_map;\n};\nHK_FN hk_vertex hk_glow_vertex(hk_glow_params p, hk_vertex v, float time);");
  EXPECT_EQ(effect.description, "Shines: brightly.");
  EXPECT_EQ(effect.state, blend | hull);
  ASSERT_EQ(effect.parameters.size(), 2);
  EXPECT_THAT(effect.parameters[0].initial, ElementsAre(1, -2.5F, 0, 0));
  EXPECT_EQ(effect.parameters[0].low, -3);
  // 0x80 is 21.59% in linear light, and alpha is not converted.
  EXPECT_THAT(effect.parameters[1].initial,
              ElementsAre(FloatNear(0.2159F, 1e-4F), FloatNear(1, 1e-6F), 0, 0.2F));
  ASSERT_EQ(effect.textures.size(), 1);
  EXPECT_TRUE(effect.textures[0].has_flag && !effect.textures[0].is_color && !effect.textures[0].repeats);
  EXPECT_TRUE(effect.has_vertex_stage && !effect.has_surface_stage);
}

TEST(Declarations, ThatAreMalformedAreQuoted) {
  expect_refused([] { parse_effect("// @effect a: A.\n// @state shiny"); }, "@state shiny");
  expect_refused([] { parse_effect("// @effect a: A.\nstruct hk_a_params {\nfloat size;\n};"); }, "a number");
  expect_refused([] { parse_effect("float x;"); }, "@effect");
}

TEST(Declarations, KeepEveryDefaultInItsRange) {
  for (const Effect& effect : built_in_effects()) {
    Material material;
    for (const Parameter& parameter : effect.parameters) {
      EXPECT_NO_THROW(
          material[effect].set(parameter.name, std::span(parameter.initial).first(parameter.components)))
          << effect.name << "." << parameter.name;
    }
  }
}

TEST(Materials, RefuseWhatTheirEffectsDoNotDeclare) {
  Material material = {"toon"};
  expect_refused([&] { material["toon"].set("step", 2); }, "dark, bright, steps, softness");
  expect_refused([&] { material["toon"].set("steps", 1); }, "from 2 to 16");
  expect_refused([&] { material["toon"].set("steps", std::nanf("")); }, "from 2 to 16");
  expect_refused([&] { material["toon"].set("tint", 1); }, "takes a colour");
  expect_refused([&] { material["diffuse"]; }, "both lighting models");
  EXPECT_EQ(material.layers().size(), 1);
}

TEST(Colors, SurviveTheTripThroughLinearLight) {
  for (int byte = 0; byte < 256; ++byte) {
    const auto level = static_cast<std::uint8_t>(byte);
    EXPECT_TRUE(encoded(linear({level, 0, 255, level})) == (Color{level, 0, 255, level})) << byte;
  }
}

TEST(Gallery, ShowsEveryEffectAndItsPageIsCurrent) {
  const std::string page = io::read_file(testing::source_path("docs/gallery.md"));
  for (const Effect& effect : built_in_effects()) {
    EXPECT_EQ(std::ranges::count(gallery::samples(), effect.name, &gallery::Sample::name), 1) << effect.name;
    EXPECT_TRUE(page.find(effect.description) != std::string::npos) << "run hariko gallery -o docs";
    for (const Parameter& parameter : effect.parameters) {
      EXPECT_TRUE(page.find("`" + parameter.name + "` | `" + parameter.initial_text + "`") !=
                  std::string::npos)
          << effect.name << "." << parameter.name << ": run hariko gallery -o docs";
    }
  }
}

}  // namespace
}  // namespace hariko::material
