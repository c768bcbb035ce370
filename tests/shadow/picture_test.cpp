// Planar shadows as they are drawn, in both forms.
#include <algorithm>

#include "gl/scenes.h"
#include "scene/primitives.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

constexpr int side = 160;
constexpr double pixels_per_unit = 20;
constexpr const char* sun = R"({"direction": [-1, 1, 0]})";
constexpr const char* white_table = R"("shape": "plane", "size": 8)";

/// A square of side 1, lying flat.
std::string tile(double x, double height, const std::string& more = "") {
  return fmt::format(R"({{"shape": "plane", "position": [{}, {}, 0]{}}})", x, height, more);
}

struct Layout {
  std::string objects;
  std::string lights = sun;
  std::string shadows;
  std::string table = white_table;
  std::string table_material = R"("unlit")";
};

/// Seen from straight above, with x from -4 to 4 across the picture and z from -4 to 4 down it.
scene::Scene from_above(const Layout& layout, const std::string& mode) {
  return scene_of(fmt::format(R"("size": [{0}, {0}],
      "camera": {{"position": [0, 20, 0], "orthographic_height": 8}}, "lights": [{1}],
      "shadows": {{"mode": "{2}", "color": "#000000cc"{3}}}, "table": {{{4}, "material": {6}}}, "objects": [{5}])",
                              side, layout.lights, mode, layout.shadows, layout.table, layout.objects,
                              layout.table_material));
}

Color pixel_at(const io::Image& image, double x, double z) {
  return image.at(static_cast<int>((x + 4) * pixels_per_unit), static_cast<int>((z + 4) * pixels_per_unit));
}

/// A white table under a shadow of this darkness, at a strength of 0.8.
auto is_shadow(double darkness) {
  const auto level = static_cast<std::uint8_t>(srgb_byte(1 - 0.8 * darkness));
  return is_about({level, level, level, 255});
}

bool is_shaded(Color color) {
  return color.a == 255 && color.r == color.b && color.r < srgb_byte(0.6);
}

/// The signed distance to a counter-clockwise convex outline's nearest edge line, positive inside.
double depth_inside(const std::vector<Point>& outline, Point p) {
  double depth = 1e9;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point edge = outline[(i + 1) % outline.size()] - outline[i];
    depth = std::min(depth, cross(edge, p - outline[i]) / std::hypot(edge.x, edge.y));
  }
  return depth;
}

class Shadow : public ::testing::TestWithParam<std::tuple<const char*, gl::Api>> {
 protected:
  const char* mode = std::get<0>(GetParam());
  gl::HeadlessContext context{std::get<1>(GetParam())};
  gl::Renderer renderer;

  io::Image draw(const Layout& layout) { return renderer.picture(from_above(layout, mode)); }

  /// Every pixel more than a pixel from the outline is on the right side of it, or shows the red caster.
  static void expect_outline(const io::Image& image, const std::vector<Point>& outline) {
    int shaded = 0;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const double depth = depth_inside(outline, Point{x + 0.5, y + 0.5} / pixels_per_unit - Point{4, 4});
        if (std::abs(depth) * pixels_per_unit > 1 && image.at(x, y).r == image.at(x, y).b) {
          ASSERT_THAT(image.at(x, y), is_shadow(depth > 0 ? 1 : 0)) << x << ", " << y;
          shaded += depth > 0 ? 1 : 0;
        }
      }
    }
    EXPECT_GT(shaded, 500);
  }
};

INSTANTIATE_TEST_SUITE_P(EachForm, Shadow,
                         ::testing::Values(std::tuple("mask", gl::Api::desktop),
                                           std::tuple("direct", gl::Api::desktop),
                                           std::tuple("mask", gl::Api::es),
                                           std::tuple("direct", gl::Api::es)));

TEST_P(Shadow, OfACubeMatchesItsAnalyticOutlineWithinAPixel) {
  const char* cube = R"({"shape": "box", "position": [0, 0.5, 0], "scale": [-1, 1, 1], "color": "#f00"})";
  // The top face moves by (2, 1) under this sun.
  expect_outline(draw({cube, R"({"direction": [-2, 1, -1]})"}),
                 {{-0.5, -0.5}, {0.5, -0.5}, {2.5, 0.5}, {2.5, 1.5}, {1.5, 1.5}, {-0.5, 0.5}});
  // Under a lamp at (-2, 2, 0) it doubles, about that point.
  expect_outline(draw({cube, R"({"position": [-1, 1, 0, 0.5]})"}),
                 {{-0.5, -0.5}, {1, -1}, {3, -1}, {3, 1}, {1, 1}, {-0.5, 0.5}});
}

TEST_P(Shadow, FadesWithHeightAndNeverBrightens) {
  const io::Image image =
      draw({tile(-3.5, 1.5) + "," + tile(-3.5, 3) + "," + tile(-3.5, 6), sun, R"(, "fade": 0.25)"});
  EXPECT_THAT(pixel_at(image, -2, 0), is_shadow(0.625));
  EXPECT_THAT(pixel_at(image, -0.5, 0), is_shadow(0.25));
  EXPECT_THAT(pixel_at(image, 2.5, 0), is_shadow(0));
}

TEST_P(Shadow, OfTwoOverlappingCastersIsThatOfTheDarkerInEitherOrder) {
  for (const std::string& pair : {tile(0, 2) + "," + tile(-1, 3), tile(-1, 3) + "," + tile(0, 2)}) {
    EXPECT_THAT(pixel_at(draw({pair, sun, R"(, "fade": 0.25)"}), 2, 0), is_shadow(0.5));
    EXPECT_THAT(pixel_at(draw({pair}), 2, 0), is_shadow(1));
  }
}

TEST_P(Shadow, IsNotThrownFromAboveAPointLight) {
  const char* lamp = R"({"position": [0, 2, 0]})";
  EXPECT_EQ(count_pixels(draw({tile(1, 4, R"(, "color": "#f00")"), lamp}), is_shaded), 0);
  // A post that passes the lamp's height shadows its own side only.
  const io::Image post =
      draw({R"({"shape": "box", "size": [0.5, 6, 0.5], "position": [1, 3, 0], "color": "#f00"})", lamp});
  EXPECT_THAT(pixel_at(post, 3.9, 0), is_shadow(1));
  for (double x = -3.95; x < 0.5; x += 0.05) {
    ASSERT_THAT(pixel_at(post, x, 0), is_shadow(0));
  }
}

TEST_P(Shadow, IsNotThrownFromBelowThePlane) {
  EXPECT_EQ(count_pixels(draw({tile(0, -1)}), is_shaded), 0);
  EXPECT_EQ(
      count_pixels(draw({tile(0, 1, R"(, "color": "#f00")"), R"({"position": [3, -2, 0]})"}), is_shaded), 0);
  const io::Image sunk = draw({R"({"shape": "box", "size": [1, 4, 1], "color": "#f00"})"});
  EXPECT_THAT(pixel_at(sunk, 0.55, 0), is_shadow(1));
  EXPECT_THAT(pixel_at(sunk, 2.4, 0), is_shadow(1));
  EXPECT_THAT(pixel_at(sunk, -1, 0), is_shadow(0));
}

TEST_P(Shadow, StaysOnTopOfARoundTable) {
  scene::Scene scene = from_above({tile(-3, 4, R"(, "scale": 40)"), sun, "",
                                   R"("shape": "cylinder", "radius": 2, "position": [0, -0.5, 0])"},
                                  mode);
  scene.camera = {{0, 3, 3}, {}, {0, 1, 0}, 30, 8};
  const io::Image image = renderer.picture(scene);
  // From 45 degrees the top is an ellipse, and the side a band below it.
  const double squash = std::sqrt(0.5);
  EXPECT_NEAR(count_pixels(image, is_shaded), 3.1416 * 40 * 40 * squash, 130);
  EXPECT_THAT(pixel_at(image, 0, 2.5 * squash), is_shadow(0));
  EXPECT_EQ(pixel_at(image, 3, 0).a, 0);
}

TEST_P(Shadow, DoesNotZFightAtAGrazingAngleFarFromTheOrigin) {
  scene::Scene scene = from_above(
      {R"({"shape": "plane", "size": 900, "position": [5000, 3050, 0], "rotation": [0, 0, 3]})", sun, "",
       R"("shape": "plane", "size": 400, "position": [5000, 3000, 0], "rotation": [0, 30, 3])"},
      mode);
  scene.camera = {{5000, 3002, 150}, {5000, 2998, 100}, {0, 1, 0}, 2};
  EXPECT_EQ(count_pixels(renderer.picture(scene), is_shaded), side * side);
}

TEST_P(Shadow, FallsOnAWall) {
  scene::Scene scene = from_above(
      {R"({"shape": "quad", "position": [-1, 0, 2], "color": "#f00"})", R"({"direction": [-1, 0.5, 1]})", "",
       std::string(white_table) + R"(, "rotation": [90, 0, 0], "scale": [-1, 1, 1])"},
      mode);
  scene.camera.position = {0, 0, 20};
  const io::Image image = renderer.picture(scene);
  EXPECT_THAT(pixel_at(image, 1, 1), is_shadow(1));
  EXPECT_NEAR(count_pixels(image, is_shaded), 400, 10);
}

TEST_P(Shadow, HasTheShapeThatTheMaterialLeaves) {
  const auto shadow_of = [&](const char* material) {
    return draw(
        {tile(-6, 6, fmt::format(R"(, "scale": 4, "texture": "ring.png", "material": {})", material))});
  };
  const io::Image masked = shadow_of(R"("alpha_mask")");
  EXPECT_NEAR(count_pixels(masked, is_shaded), 3.1416 * (40 * 40 - 20 * 20), 60);
  EXPECT_THAT(pixel_at(masked, 0, 0), is_shadow(0));
  EXPECT_THAT(pixel_at(shadow_of(R"("transparent")"), 1.5, 0), is_shadow(0.5));
  EXPECT_NEAR(count_pixels(shadow_of(R"("dissolve")"), is_shaded), 80 * 80 / 2.0, 400);
  // Snow raises the tile by 1, which moves its shadow by 1.
  EXPECT_THAT(pixel_at(shadow_of(R"({"effect": "snow", "thickness": 1})"), 2.8, 0), is_shadow(1));
}

TEST_P(Shadow, OfAnImpostorHasItsModelsShape) {
  const Workspace folder;
  folder.write("ring.glb", io::encode_glb(scene::model_of(scene::torus(1, 0.3F)).model));
  ASSERT_EQ(folder.hariko("impostor ring.glb --views 9 --size 1024 -o ring").status, 0);
  // The camera cannot see it, and the light sees it from 45 degrees.
  const auto shadow_of = [&](const char* kind, const char* name) {
    return draw(
        {fmt::format(R"({{"{}": {}, "position": [-6, 6, 0]}})", kind, io::json_string(folder.path(name)))});
  };
  const io::Image model = shadow_of("model", "ring.glb");
  const io::Image impostor = shadow_of("impostor", "ring");
  EXPECT_THAT(pixel_at(impostor, 0, 0), is_shadow(0));
  EXPECT_THAT(pixel_at(impostor, 0, 1), is_shadow(1));
  EXPECT_LT(count_differences(model, impostor, 80), count_pixels(model, is_shaded) / 20);
}

TEST_P(Shadow, OfEachLightDarkensOnceAndCanBeSwitchedOff) {
  const std::string tiles =
      tile(-2, 2) + "," + tile(2, 2) + "," + tile(0, 3, R"(, "shadow": false, "scale": 0.1)");
  const io::Image image =
      draw({tiles, R"({"direction": [-1, 1, 0]}, {"direction": [1, 1, 0]}, {"direction": [0, 1, 1]},
      {"direction": [0, 1, -1], "shadow": false})"});
  EXPECT_THAT(pixel_at(image, 0.3, 0.3), is_shadow((1 - 0.2 * 0.2) / 0.8));
  EXPECT_THAT(pixel_at(image, 2, -2), is_shadow(1));
  EXPECT_THAT(pixel_at(image, 2, 2), is_shadow(0));
  EXPECT_THAT(pixel_at(image, 3, 0), is_shadow(0));
}

TEST_P(Shadow, FallsOnATableThatItsMaterialMoves) {
  const io::Image image = draw(
      {tile(-2, 2), sun, "", white_table, R"(["unlit", {"effect": "wave", "pinned": 0, "wavelength": 7}])"});
  EXPECT_NEAR(count_pixels(image, is_shaded), 20 * 20, 10);
}

TEST_P(Shadow, LeavesACardThatLiesOnTheTableInSight) {
  const char* card =
      R"({"shape": "plane", "size": 3, "rotation": [0, 20, 0], "color": "#f00", "material": "unlit"})";
  for (const char* table : {R"("color": "#fff")", R"("shape": "box", "size": 8, "position": [0, -4, 0])"}) {
    for (const Vec3 eye : {Vec3{0, 20, 0}, Vec3{5, 6, 7}, Vec3{-3, 1, 9}}) {
      scene::Scene scene = from_above({card, sun, "", table}, mode);
      scene.camera = {eye};
      const auto is_red = [](Color color) { return color == red; };
      const int on_table = count_pixels(renderer.picture(scene), is_red);
      scene.objects.pop_back();
      const int alone = count_pixels(renderer.picture(scene), is_red);
      EXPECT_GT(alone, 300);
      EXPECT_EQ(on_table, alone);
    }
  }
}

TEST(FittedMask, StaysSharpOnAHugeTableWhenACasterPassesTheLamp) {
  const Layout layout = {R"({"shape": "box", "size": [1, 6, 1], "position": [-1.5, 3, 0], "color": "#f00"})",
                         R"({"position": [-4, 2, 0]})", "", R"("shape": "plane", "size": 2000)"};
  const io::Image image = gl::draw_scene(from_above(layout, "mask"));
  // The near face is 2 from the lamp and 0.5 to each side, so the edges are z = (x + 4) / 4 and its mirror.
  for (const double x : {0.0, 1.0, 2.0, 3.9}) {
    EXPECT_THAT(pixel_at(image, x, (x + 4) / 4 - 0.08), is_shadow(1));
    EXPECT_THAT(pixel_at(image, x, (x + 4) / 4 + 0.08), is_shadow(0));
  }
}

TEST(FittedMask, StaysSharpOnAHugeTableUnderADisplacedCaster) {
  const Layout layout = {tile(-6, 5, R"(, "material": {"effect": "snow", "thickness": 1})"), sun, "",
                         R"("shape": "plane", "size": 2000)"};
  const io::Image image = gl::draw_scene(from_above(layout, "mask"));
  EXPECT_THAT(pixel_at(image, 0.44, 0.44), is_shadow(1));
  EXPECT_THAT(pixel_at(image, 0.56, 0), is_shadow(0));
}

TEST(SoftShadow, HasAnEdgeThatWidensWithHeightAndKeepsItsInk) {
  const auto strip = [](double height, double z) {
    return fmt::format(R"({{"shape": "plane", "size": [2, 3], "position": [{}, {}, {}]}})", -6 * height,
                       height, z);
  };
  const io::Image image = gl::draw_scene(from_above(
      {strip(1, -2) + "," + strip(4, 2), R"({"direction": [-6, 1, 0]})", R"(, "softness": 0.1)"}, "mask"));
  const auto edge_width = [&](double z) {
    const Color* row = &image.pixels[static_cast<std::size_t>((z + 4) * pixels_per_unit) * side];
    // Between a tenth and nine tenths dark, over two edges.
    return std::count_if(row, row + side,
                         [](Color c) { return c.r < srgb_byte(0.92) && c.r > srgb_byte(0.28); }) /
           2.0;
  };
  // A disc's blur passes from a tenth to nine tenths in 1.37 radii.
  EXPECT_NEAR(edge_width(-2), 1.37 * 0.1 * pixels_per_unit, 1.5);
  EXPECT_NEAR(edge_width(2), 1.37 * 0.4 * pixels_per_unit, 3);
  EXPECT_THAT(pixel_at(image, 0, 2), is_shadow(1));
  EXPECT_NEAR(count_pixels(image, is_shaded), 2 * 40 * 60, 250);
}

}  // namespace
}  // namespace hariko::testing
