#include "gl/picture.h"

#include "gl/pixels.h"

namespace hariko::testing {
namespace {

io::FlatMesh rectangle(Vec2 low, Vec2 high, Color color = white) {
  io::FlatMesh mesh;
  mesh.vertices = {{low, color, {0, 0}},
                   {{high.x, low.y}, color, {1, 0}},
                   {high, color, {1, 1}},
                   {{low.x, high.y}, color, {0, 1}}};
  mesh.indices = {0, 1, 2, 0, 2, 3};
  return mesh;
}

class Picture : public ::testing::TestWithParam<gl::Api> {
  gl::HeadlessContext context_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(OnBothApis, Picture, ::testing::Values(gl::Api::desktop, gl::Api::es));

TEST_P(Picture, ShowsATextureUprightAndUnchangedFarFromTheOrigin) {
  io::Image texture(40, 50);
  for (int y = 0; y < texture.height; ++y) {
    for (int x = 0; x < texture.width; ++x) {
      texture.at(x, y) = {static_cast<std::uint8_t>(x * 6), static_cast<std::uint8_t>(y * 5), 77, 255};
    }
  }
  io::FlatMesh mesh = rectangle({0, 0}, {40, 50});
  mesh.origin = {1e9, -1e9};
  mesh.texture = texture.view();
  const io::Image picture = gl::draw_picture(mesh);
  ASSERT_EQ(picture.width, 40);
  ASSERT_EQ(picture.height, 50);
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    ASSERT_THAT(picture.pixels[i], is_about(texture.pixels[i]));
  }
}

TEST_P(Picture, BlendsInLinearLightAndWritesStraightAlpha) {
  const io::FlatMesh half_white = rectangle({0, 0}, {32, 32}, {255, 255, 255, 128});
  // Half of white is 188 in sRGB.
  EXPECT_THAT(gl::draw_picture(half_white, {.background = black}).at(9, 5), is_about({188, 188, 188, 255}));
  const Color orange = {240, 120, 30, 128};
  EXPECT_THAT(gl::draw_picture(rectangle({0, 0}, {32, 32}, orange)).at(9, 5), is_about(orange));
}

TEST_P(Picture, MagnifiedTexturesHaveNoDarkFringe) {
  io::Image texture(2, 1);
  texture.at(0, 0) = red;
  io::FlatMesh mesh = rectangle({0, 0}, {64, 32});
  mesh.texture = texture.view();
  EXPECT_THAT(gl::draw_picture(mesh).at(32, 9), is_about({255, 0, 0, 124}, 4));
}

TEST_P(Picture, AlphaSumsToATrianglesArea) {
  io::FlatMesh mesh = rectangle({0, 0}, {100, 70});
  mesh.indices.resize(3);
  EXPECT_NEAR(covered_area(gl::draw_picture(mesh)), 3500, 5);
}

TEST_P(Picture, SmoothedEdgesKeepTheirColour) {
  io::FlatMesh mesh = rectangle({0, 0}, {100, 70});
  mesh.indices.resize(3);
  int edge_pixels = 0;
  for (const Color pixel : gl::draw_picture(mesh).pixels) {
    edge_pixels += pixel.a > 0 && pixel.a < 255 ? 1 : 0;
    ASSERT_TRUE(pixel.a == 0 || pixel.r > 250) << io::color_text(pixel);
  }
  EXPECT_GT(edge_pixels, 70);
}

TEST_P(Picture, CountsEveryLayerAndShowsThemAsHeat) {
  const io::FlatMesh meshes[] = {rectangle({0, 0}, {40, 40}, {0, 0, 0, 0}), rectangle({20, 20}, {50, 60})};
  EXPECT_EQ(gl::count_shaded_pixels(meshes), 40 * 40 + 30 * 40);
  const io::Image heat = gl::draw_picture(meshes, {.view = gl::View::overdraw});
  EXPECT_EQ(heat.at(5, 5).a, 0);
  EXPECT_GT(heat.at(5, 55).b, heat.at(5, 55).g);
  EXPECT_GT(heat.at(30, 30).g, heat.at(30, 30).b);
}

TEST_P(Picture, WireframeDrawsTheDiagonal) {
  const io::Image picture =
      gl::draw_picture(rectangle({0, 0}, {40, 40}, green), {.view = gl::View::wireframe});
  EXPECT_GT(picture.at(20, 19).r, 150);
  EXPECT_THAT(picture.at(10, 10), is_about(green));
}

TEST_P(Picture, ScalesTinyAndHugeMeshesAndRefusesHugePictures) {
  EXPECT_EQ(gl::draw_picture(rectangle({-1, -1}, {1, 1})).width, 512);
  EXPECT_EQ(gl::draw_picture(rectangle({0, 0}, {16384, 8})).width, 4096);
  EXPECT_EQ(gl::draw_picture(io::FlatMesh{}).pixels.size(), 1);
  EXPECT_THROW(gl::draw_picture(rectangle({0, 0}, {99, 99}), {.pixels_per_unit = 1e9}), gl::Error);
}

}  // namespace
}  // namespace hariko::testing
