#include "baked.h"

namespace hariko::testing {
namespace {

constexpr Color clear = {0, 0, 0, 0};
/// Half of full light, in sRGB.
constexpr std::uint8_t half = 188;

TEST(Material, ShowsATextureUprightAndUnmirrored) {
  TestModel source;
  const std::array<Color, 4> quarters = {red, green, blue, Color{17, 99, 203}};
  const auto texel = [&](int x, int y) { return quarters[y / 16 * 2 + x / 16]; };
  source.add(source.square(), {.base_color_texture = source.texture(32, 32, texel)});
  const Baked baked(source.model());
  EXPECT_EQ(baked.at(front, {-0.5F, 0.5F, 0}), quarters[0]);
  EXPECT_EQ(baked.at(front, {0.5F, 0.5F, 0}), quarters[1]);
  EXPECT_EQ(baked.at(front, {0.5F, -0.5F, 0}), quarters[3]);
}

TEST(Material, KeepsEverySrgbCodeExactly) {
  for (int code = 0; code < 256; code += 3) {
    TestModel source;
    const auto byte = [&](int offset) { return static_cast<std::uint8_t>(std::min(code + offset, 255)); };
    const Color color = {byte(0), byte(1), byte(2)};
    source.add(source.square(), {.base_color_texture = source.texture(color)});
    EXPECT_EQ(Baked(source.model(), {ViewLayout::latlong, 4, 3, 32}).at(front, {}), color);
  }
}

TEST(Material, MultipliesFactorAndVertexColourInLinearLight) {
  TestModel source;
  ModelPrimitive square = source.square();
  square.colors = source.memory.keep(std::vector<Vec4>(4, {1, 0.5F, 0.5F, 1}));
  source.add(square, {.base_color = {0.5F, 1, 0.5F, 1}});
  EXPECT_THAT(Baked(source.model()).at(front, {}), is_about({half, half, 137}, 1));
}

TEST(Material, AveragesFineTexelsAndSamplesInLinearLight) {
  TestModel checked;
  const auto check = [](int x, int y) { return (x + y) % 2 == 0 ? black : white; };
  checked.add(checked.square(), {.base_color_texture = checked.texture(1024, 600, check)});
  EXPECT_THAT(Baked(checked.model()).at(front, {0.3F, 0.2F, 0}), is_about({half, half, half}, 1));

  // An odd tile has a column of pixels that the two squares share.
  TestModel split;
  split.add(split.square(), {.base_color = {0, 0, 0, 1}}).translation.x = -1;
  split.add(split.square()).translation.x = 1;
  for (const int samples : {4, 16}) {
    const Baked baked(split.model(), {ViewLayout::latlong, 4, 3, 4 * 15, samples});
    EXPECT_THAT(baked.tile(front).at(7, 7), is_about({half, half, half}, 1));
  }
}

TEST(Material, WrapsAndTransformsUvs) {
  const std::tuple<TextureWrap, Color, Color> cases[] = {
      {TextureWrap::repeat, red, blue}, {TextureWrap::clamp, blue, blue}, {TextureWrap::mirror, blue, red}};
  for (const auto& [wrap, left, right] : cases) {
    TestModel source;
    ModelTexture texture = source.texture(32, 1, [](int x, int) { return x < 16 ? red : blue; });
    texture.wrap_u = wrap;
    texture.uv_transform.offset = {1, 0};
    source.add(source.square(), {.base_color_texture = texture});
    const Baked baked(source.model());
    EXPECT_EQ(baked.at(front, {-0.5F, 0, 0}), left);
    EXPECT_EQ(baked.at(front, {0.5F, 0, 0}), right);
  }
}

TEST(Material, KeepsPixelArtSharpAndReadsTheSecondUvSet) {
  TestModel source;
  ModelTexture texture = source.texture(2, 1, [](int x, int) { return x == 0 ? red : blue; });
  texture.nearest = true;
  texture.uv_set = 1;
  ModelPrimitive square = source.square();
  std::swap(square.uvs[0], square.uvs[1]);
  source.add(square, {.base_color_texture = texture});
  const Baked baked(source.model());
  EXPECT_EQ(baked.at(front, {-0.1F, 0, 0}), red);
  EXPECT_EQ(baked.at(front, {0.1F, 0, 0}), blue);
}

TEST(Material, HasABackOnlyIfDoubleSidedAndTurnsItsNormal) {
  TestModel source;
  source.add(source.square());
  EXPECT_EQ(Baked(source.model()).at(back, {}).a, 0);
  source.materials[0].double_sided = true;
  const Baked baked(source.model());
  EXPECT_EQ(baked.at(back, {}).a, 255);
  EXPECT_THAT(baked.normal_at(back, {}), is_near({0, 0, -1}, 0.01F));
  EXPECT_THAT(baked.normal_at(front, {}), is_near({0, 0, 1}, 0.01F));
}

TEST(Material, MasksAtItsCutoffAndIgnoresAlphaIfOpaque) {
  TestModel source;
  const auto texel = [](int x, int) { return Color{0, 255, 0, static_cast<std::uint8_t>(x < 32 ? 70 : 90)}; };
  source.add(source.square(), {.base_color_texture = source.texture(64, 64, texel), .alpha_cutoff = 0.3F});
  source.add(source.square(), {.base_color = {1, 0, 0, 1}}).translation.z = -0.1F;
  EXPECT_EQ(Baked(source.model()).at(front, {-0.5F, 0, 0}), green);
  source.materials[0].alpha_mode = AlphaMode::mask;
  const Baked baked(source.model());
  EXPECT_EQ(baked.at(front, {-0.5F, 0, 0}), red);
  EXPECT_EQ(baked.at(front, {0.5F, 0, 0}), green);
}

TEST(Material, KeepsTheCoverageAndColourOfNeedlesFinerThanASample) {
  TestModel source;
  const auto needles = [](int x, int y) { return (x * 7 + y * y) % 10 < 3 ? green : clear; };
  source.add(source.square(),
             {.base_color_texture = source.texture(1024, 1024, needles), .alpha_mode = AlphaMode::mask});
  const Baked baked(source.model());
  double coverage = 0;
  each_pixel(baked.tile(front), [&](Color pixel, int, int) {
    coverage += pixel.a / 255.0;
    EXPECT_GE(pixel.g, 254);
  });
  const double square_pixels = std::pow(static_cast<float>(baked.plan.tile) / baked.plan.extent, 2);
  EXPECT_NEAR(coverage / square_pixels, 0.3, 0.015);
}

TEST(Material, BlendsLayersByDepthWhateverTheirOrder) {
  for (const float red_depth : {0.2F, -0.2F}) {
    TestModel source;
    source.add(source.square(), {.base_color = {1, 0, 0, 0.5F}, .alpha_mode = AlphaMode::blend})
        .translation.z = red_depth;
    source.add(source.square(), {.base_color = {0, 0, 1, 0.5F}, .alpha_mode = AlphaMode::blend});
    // The front layer gives a half and the back one a quarter: thirds of 0.75, which are 213 and 156.
    const Color expected = red_depth > 0 ? Color{213, 0, 156, 191} : Color{156, 0, 213, 191};
    EXPECT_THAT(Baked(source.model()).at(front, {0.3F, 0, 0}), is_about(expected, 1));
    source.add(source.square(), {.base_color = {0, 1, 0, 1}}).translation.z = -0.1F;
    EXPECT_THAT(Baked(source.model()).at(front, {0.3F, 0, 0}),
                is_about(red_depth > 0 ? Color{half, 137, 137} : Color{0, half, half}, 1));
  }
}

TEST(Material, BendsNormalsRightForRedAndUpForGreenWithOrWithoutTangents) {
  for (const float mirror : {1.0F, -1.0F}) {
    for (const bool tangents : {false, true}) {
      TestModel source;
      ModelPrimitive square = source.square();
      square.normals = source.memory.keep(std::vector<Vec3>(4, {0, 0, 1}));
      square.tangents = source.memory.keep(std::vector<Vec4>(tangents ? 4 : 0, {1, 0, 0, 1}));
      // (0.48, 0.6, 0.64).
      source.add(square, {.normal_texture = source.texture({189, 204, 209})}).scale.x = mirror;
      EXPECT_THAT(Baked(source.model()).normal_at(front, {}), is_near({0.48F * mirror, 0.6F, 0.64F}, 0.015F));
    }
  }
}

TEST(Material, BakesOrmAndEmissionOnlyWhereTheModelHasThem) {
  TestModel source;
  source.add(source.square(), {.roughness = 0.25F});
  const Baked plain(source.model());
  EXPECT_TRUE(plain.page[ImpostorMap::orm].empty() && plain.page[ImpostorMap::emission].empty());
  EXPECT_EQ(plain.plan.roughness, 0.25F);

  source.materials[0] = {.occlusion_texture = source.texture({55, 0, 0}),
                         .occlusion_strength = 0.5F,
                         .roughness = 0.5F,
                         .metallic = 1,
                         .roughness_metal_texture = source.texture({0, 200, 40}),
                         .emission = {4, 2, 4},
                         .emission_texture = source.texture({255, 255, 60})};
  const Baked rich(source.model());
  EXPECT_THAT(rich.at(front, {}, ImpostorMap::orm), is_about({155, 100, 40}, 1));
  EXPECT_THAT(rich.at(front, {}, ImpostorMap::emission), is_about({255, half, 60}, 1));
  EXPECT_EQ(rich.plan.emission_scale, 4);
}

TEST(Material, SurvivesUvsFarOutOfRange) {
  TestModel source;
  ModelPrimitive square = source.square();
  square.uvs[0] = source.keep<Vec2>({{3e38F, 1}, {-3e38F, 1e20F}, {1, -3e38F}, {0, 0}});
  ModelTexture texture = source.texture(5, 3, [](int, int) { return Color{0, 255, 0, 200}; });
  texture.uv_transform.x_axis = {1e30, 0};
  source.add(square,
             {.base_color_texture = texture, .alpha_mode = AlphaMode::mask, .normal_texture = texture});
  EXPECT_EQ(Baked(source.model()).at(front, {0.3F, 0, 0}), green);
}

}  // namespace
}  // namespace hariko::testing
