// What each effect means, measured in pictures.
#include <map>
#include <set>

#include "gl/scenes.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

constexpr int side = 128;
constexpr int middle = side / 2;
constexpr int pixel_count = side * side;
/// Both fill the view.
constexpr const char* quad = R"("shape": "quad", "size": 2)";
constexpr const char* sphere = R"("shape": "sphere", "radius": 1, "segments": 128)";
constexpr const char* turned_quad = R"("shape": "quad", "size": 2, "rotation": [0, 180, 0])";
constexpr const char* small_sphere = R"("shape": "sphere", "radius": 0.5, "segments": 128)";

std::string object(const std::string& subject, const std::string& material) {
  return fmt::format(R"({{{}, "material": [{}]}})", subject, material);
}

/// Where the middle of a pixel is, from -1 to 1.
double coordinate(int column) {
  return (column + 0.5) / middle - 1;
}

bool is_drawn(Color color) {
  return color.a > 0;
}

class Meaning : public ::testing::Test {
 protected:
  /// The square from -1 to 1, seen from +z under one white light from the eye, with no ambient light.
  static scene::Scene stage(const std::string& objects) {
    return scene_of(fmt::format(R"("size": [{0}, {0}], "samples": 1, "ambient": "#000",
        "camera": {{"position": [0, 0, 5], "orthographic_height": 2}},
        "lights": [{{"direction": [0, 0, 1], "intensity": 1}}], "objects": [{1}])",
                                side, objects));
  }

  io::Image draw_all(const std::string& objects, float time = 0) {
    scene::Scene scene = stage(objects);
    scene.time = time;
    return renderer.picture(scene);
  }

  io::Image draw(const std::string& subject, const std::string& material, float time = 0) {
    return draw_all(object(subject, material), time);
  }

  io::Image draw_unlit(const std::string& subject, const std::string& material, float time = 0) {
    return draw(subject, material + R"(, "unlit")", time);
  }

  /// The mean change from one pixel to the next along a row.
  static double roughness(const io::Image& image) {
    double sum = 0;
    for (std::size_t i = 1; i < image.pixels.size(); ++i) {
      sum += i % side == 0 ? 0 : std::abs(image.pixels[i].g - image.pixels[i - 1].g);
    }
    return sum / pixel_count;
  }

  gl::HeadlessContext context;
  gl::Renderer renderer;
};

TEST_F(Meaning, TextureTilesOffsetsAndTints) {
  const io::Image image = draw_unlit(
      quad,
      R"({"effect": "texture", "map": "split.png", "tiling": [2, 1], "offset": [0.5, 0], "color": "#80ffff"})");
  EXPECT_THAT(image.at(16, 9), is_about(blue));
  EXPECT_THAT(image.at(48, 9), is_about({128, 0, 0, 255}));
  EXPECT_THAT(image.at(80, 9), is_about(blue));
}

TEST_F(Meaning, VertexColoursBlendInLinearLight) {
  scene::Scene scene = stage(object(quad, R"("vertex_color", "unlit")"));
  scene::Geometry geometry = *scene.objects[0].geometry;
  for (scene::SurfaceVertex& vertex : geometry.vertices) {
    vertex.color = {vertex.uv.x, 0, 0, 1};
  }
  scene.objects[0].geometry = std::make_shared<scene::Geometry>(geometry);
  EXPECT_NEAR(renderer.picture(scene).at(32, 9).r, srgb_byte(32.5 / side), 2);
}

TEST_F(Meaning, DiffuseFollowsTheCosineInLinearLight) {
  const io::Image image = draw(sphere, R"("diffuse")");
  for (const int column : {64, 90, 110, 122}) {
    EXPECT_NEAR(image.at(column, middle).r, srgb_byte(std::sqrt(1 - std::pow(coordinate(column), 2))), 2);
  }
}

TEST_F(Meaning, APointLightHasHalfItsStrengthAtItsRange) {
  scene::Scene scene = stage(object(quad, ""));
  scene.lights = {{{0, 0, -6, -2}, {1, 1, 1}, 3}};
  EXPECT_NEAR(renderer.picture(scene).at(middle, middle).r, srgb_byte(0.5), 2);
}

TEST_F(Meaning, ToonWithARampIsThePublishedFormula) {
  scene::Scene scene = stage(object(sphere, R"({"effect": "texture", "color": "#bcbcbc"},
      {"effect": "toon", "ramp": "split.png", "tint": "#ffffbc"})"));
  scene.lights = {{{1, 0, 0, 0}, {0.3F, 0.3F, 0.3F}}};
  const io::Image image = renderer.picture(scene);
  // Albedo 0.503, light 0.3, ramp 1, doubled; the tint halves blue.
  EXPECT_NEAR(image.at(30, middle).r, srgb_byte(0.503 * 0.3 * 2), 2);
  EXPECT_NEAR(image.at(100, middle).b, srgb_byte(0.503 * 0.3 * 2 * 0.503), 2);
  EXPECT_EQ(image.at(100, middle).r, 0);
}

TEST_F(Meaning, ToonStepsAreFlatWithEdgesAPixelWide) {
  scene::Scene scene = stage(object(sphere, R"({"effect": "toon", "steps": 4, "dark": "#000"})"));
  scene.lights = {{{1, 0.4F, 0, 0}, {1, 1, 1}}};
  const io::Image image = renderer.picture(scene);
  int on_steps = 0;
  for (const double level : {0.0, 1 / 3.0, 2 / 3.0, 1.0}) {
    const int count =
        count_pixels(image, [&](Color c) { return c.a > 0 && std::abs(c.g - srgb_byte(level)) <= 2; });
    EXPECT_GT(count, 2000);
    on_steps += count;
  }
  // Three edges, which are 128 pixels long at most.
  const int between = count_pixels(image, is_drawn) - on_steps;
  EXPECT_GT(between, 250);
  EXPECT_LT(between, 520);
}

TEST_F(Meaning, TableFadeIsLinearInHeightAndClampedAtBothEnds) {
  const io::Image image = draw_unlit(quad, R"({"effect": "table_fade", "color": "#000", "height": 0.5})");
  EXPECT_THAT(image.at(9, 100), is_about(black));
  EXPECT_NEAR(image.at(9, 47).g, srgb_byte(-coordinate(47) / 0.5), 2);
  const io::Image grey = draw_unlit(quad, R"({"effect": "texture", "color": "#808080"}, "table_fade")");
  EXPECT_THAT(grey.at(9, 2), is_about({128, 128, 128, 255}));
}

TEST_F(Meaning, RimLightsTheSilhouetteOnly) {
  const io::Image image =
      draw_unlit(sphere, R"({"effect": "texture", "color": "#000"}, {"effect": "rim", "color": "#f00"})");
  EXPECT_THAT(image.at(middle, middle), is_about(black));
  EXPECT_GT(image.at(127, middle).r, 200);
}

TEST_F(Meaning, AnOutlineHasItsWidthInPixelsAndNoCracksOnHardEdges) {
  const char* outline = R"({"effect": "outline", "color": "#f00", "width": 5})";
  const auto is_red = [](Color color) { return color == red; };
  EXPECT_NEAR(count_pixels(draw_unlit(small_sphere, outline), is_red), 3.1416 * (37 * 37 - 32 * 32), 30);
  // A cube's corners move 5 pixels along their diagonals.
  EXPECT_NEAR(count_pixels(draw_unlit(R"("shape": "box")", outline), is_red), 72 * 72 - 64 * 64, 10);
}

TEST_F(Meaning, TwoSidedShowsTheSecondTextureOnTheBackUnderMirrorsToo) {
  const char* material = R"({"effect": "two_sided", "front": "green.png", "back": "split.png"})";
  EXPECT_THAT(draw(quad, material).at(30, 9), is_about(green));
  EXPECT_THAT(draw(turned_quad, material).at(30, 9), is_about(red));
  EXPECT_THAT(draw(turned_quad, material).at(100, 9), is_about(blue));
  EXPECT_THAT(draw(std::string(quad) + R"(, "scale": [-1, 1, 1])", material).at(30, 9), is_about(green));
  EXPECT_EQ(draw(std::string(quad) + R"(, "scale": [1, 1, -1])", material).at(30, 9).g, 0);
}

TEST_F(Meaning, DoubleSidedLightsABackThatIsOtherwiseCulled) {
  EXPECT_EQ(count_pixels(draw(turned_quad, ""), is_drawn), 0);
  EXPECT_THAT(draw(turned_quad, R"("double_sided")").at(9, 9), is_about(white));
}

TEST_F(Meaning, AlphaIsIgnoredUnlessItMasksOrBlends) {
  const std::string ring = R"({"effect": "texture", "map": "ring.png", "color": "#ffffffcc"})";
  const double area = 3.1416 * (64 * 64 - 32 * 32);
  EXPECT_EQ(covered_area(draw(quad, ring)), pixel_count);
  EXPECT_NEAR(covered_area(draw(quad, ring + R"(, "alpha_mask")")), area, 0.02 * area);
  EXPECT_NEAR(covered_area(draw(quad, ring + R"(, "alpha_blend")")), 0.8 * area, 0.01 * area);
}

TEST_F(Meaning, TransparentObjectsBlendBackToFrontWhateverTheirOrder) {
  const std::string near =
      object(std::string(quad) + R"(, "position": [0, 0, 1], "color": "#f00")", R"("transparent")");
  const std::string far = object(std::string(quad) + R"(, "color": "#00f")", R"("transparent")");
  const Color pixel = draw_all(near + "," + far).at(9, 9);
  EXPECT_NEAR(pixel.a, 0.75 * 255, 2);
  EXPECT_NEAR(pixel.r, srgb_byte(0.5 / 0.75), 2);
  EXPECT_NEAR(pixel.b, srgb_byte(0.25 / 0.75), 2);
}

TEST_F(Meaning, AGhostHidesItsOwnInside) {
  // Seen edge on, a torus has its far half behind its near one.
  const char* torus = R"("shape": "torus")";
  const auto is_doubled = [](Color color) { return color.a > 135; };
  EXPECT_GT(count_pixels(draw(torus, R"("transparent")"), is_doubled), 100);
  const io::Image ghost = draw(torus, R"("ghost")");
  EXPECT_EQ(count_pixels(ghost, is_doubled), 0);
  EXPECT_NEAR(ghost.at(middle, middle).a, 128, 2);
}

TEST_F(Meaning, ACutoutRemovesWhatItOverlapsAndShowsTheTable) {
  scene::Scene scene = stage(
      object(quad, R"("unlit")") + "," + object(small_sphere, R"("cutout")") + "," +
      object(
          R"("shape": "plane", "size": 2, "rotation": [90, 0, 0], "position": [0, 0, -2], "color": "#0f0")",
          R"("unlit")"));
  scene.objects.back().is_table = true;
  EXPECT_NEAR(count_pixels(renderer.picture(scene), [](Color c) { return c == green; }), 3.1416 * 32 * 32,
              20);
}

TEST_F(Meaning, IceIsClearInTheMiddleAndFrostedAtTheEdge) {
  const io::Image image = draw_unlit(sphere, R"({"effect": "ice", "cracks": 0})");
  EXPECT_NEAR(image.at(middle, middle).a, 0.55 * 255, 4);
  EXPECT_GT(image.at(127, middle).a, 215);
  EXPECT_GT(count_differences(image, draw_unlit(sphere, R"("ice")"), 20), 200);
}

TEST_F(Meaning, StainedGlassHasOpaqueLeadsAndSeeThroughPanesWarmAndCool) {
  const io::Image image = draw_unlit(quad, R"({"effect": "stained_glass", "lead": "#000", "opacity": 0.6})");
  EXPECT_GT(count_pixels(image, [](Color c) { return c == black; }), pixel_count / 10);
  EXPECT_GT(count_pixels(image, [](Color c) { return std::abs(c.a - 153) < 3; }), pixel_count / 2);
  for (const auto channel : {&Color::r, &Color::b}) {
    EXPECT_GT(count_pixels(image, [&](Color c) { return 2 * c.*channel > c.r + c.g + c.b; }),
              pixel_count / 25);
  }
}

TEST_F(Meaning, WaterCarriesItsPictureAtTheSpeedOfItsFlow) {
  const char* water =
      R"({"effect": "water", "map": "split.png", "flow": [0.25, 0], "deep": "#fff", "shallow": "#fff", "foam": "#fff"})";
  EXPECT_THAT(draw_unlit(quad, water).at(80, 9), is_about(blue));
  const io::Image later = draw_unlit(quad, water, 1);
  EXPECT_THAT(later.at(92, 9), is_about(red));
  EXPECT_THAT(later.at(100, 9), is_about(blue));
}

TEST_F(Meaning, TerrainFollowsHeightAndSlopeOrItsMask) {
  const std::string terrain =
      R"({"effect": "terrain", "low": "red.png", "middle": "green.png", "high": "blue.png",
      "low_color": "#fff", "middle_color": "#fff", "high_color": "#fff", "steep_color": "#000", "blend": 0.01, )";
  const io::Image dome = draw_unlit(sphere, terrain + R"("slope": 72, "levels": [0.5, 0.8]})");
  EXPECT_THAT(dome.at(middle, 4), is_about(blue));
  EXPECT_THAT(dome.at(middle, 22), is_about(green));
  EXPECT_THAT(dome.at(middle, 38), is_about(red));
  EXPECT_THAT(dome.at(middle, 60), is_about(black));
  const io::Image painted = draw_unlit(quad, terrain + R"("mask": "split.png"})");
  EXPECT_THAT(painted.at(30, 9), is_about(red));
  EXPECT_THAT(painted.at(100, 9), is_about(blue));
}

TEST_F(Meaning, RingsTravelOutwardsOneSpacingASecond) {
  const char* rings = R"({"effect": "texture", "color": "#000"},
      {"effect": "rings", "color": "#fff", "spacing": 0.25, "width": 0.2, "radius": 100})";
  EXPECT_GT(draw_unlit(quad, rings).at(middle + 32, middle).r, 240);
  const io::Image later = draw_unlit(quad, rings, 0.5F);
  EXPECT_EQ(later.at(middle + 32, middle).r, 0);
  EXPECT_GT(later.at(middle + 48, middle).r, 240);
  EXPECT_EQ(draw_unlit(quad, rings, 0.25F).at(middle + 24, middle).r, 0);
}

TEST_F(Meaning, EachNoiseIsCentredOnAHalfAndHasItsOwnGrain) {
  std::map<std::string, io::Image> noise;
  for (const char* kind : {"white", "block", "value", "perlin", "fbm"}) {
    const std::string effect =
        fmt::format(R"({{"effect": "{}_noise", "speed": 1, "scale": {}}})", kind, kind[0] == 'w' ? side : 4);
    noise[kind] = draw_unlit(quad, effect);
    EXPECT_NEAR(count_pixels(noise[kind], [](Color c) { return c.g > srgb_byte(0.5); }), pixel_count / 2.0,
                0.15 * pixel_count)
        << kind;
    EXPECT_GT(count_differences(noise[kind], draw_unlit(quad, effect, 1.5F)), pixel_count / 2) << kind;
  }
  std::set<int> levels;
  for (const Color pixel : noise["block"].pixels) {
    levels.insert(pixel.g);
  }
  EXPECT_LE(levels.size(), 9 * 9);
  EXPECT_GT(roughness(noise["white"]), 40);
  EXPECT_LT(roughness(noise["value"]), 5);
  EXPECT_GT(roughness(noise["fbm"]), 1.5 * roughness(noise["perlin"]));
  // Gradient noise is a half at every corner of its grid.
  for (int corner = 16; corner < side; corner += 16) {
    EXPECT_NEAR(noise["perlin"].at(corner, corner).g, srgb_byte(0.5), 8);
  }
}

TEST_F(Meaning, LiquidCreepsDownAndSwellsTheSurface) {
  // A lump is 1 / (5 * 0.4) units tall, so half a lump a second is 16 pixels.
  const char* liquid = R"({"effect": "liquid", "scale": 5, "speed": 0.5, "thickness": 0})";
  const io::Image before = draw_unlit(quad, liquid);
  const io::Image after = draw_unlit(quad, liquid, 1);
  EXPECT_GT(count_differences(before, after), pixel_count / 2);
  for (int x = 0; x < side; ++x) {
    ASSERT_THAT(after.at(x, 56), is_about(before.at(x, 40)));
  }
  const double swollen = covered_area(draw_unlit(small_sphere, R"({"effect": "liquid", "thickness": 0.25})"));
  EXPECT_NEAR(std::sqrt(swollen / 3.1416), 32 + 8, 3);
}

TEST_F(Meaning, AWaveIsASineThatIsStillAtThePole) {
  const char* flag = R"("shape": "plane", "size": [2, 0.1], "segments": 128)";
  const char* wave = R"({"effect": "wave", "direction": [1, 0, 0], "amplitude": 0.5, "wavelength": 1},
      {"effect": "points", "size": 2})";
  const io::Image image = draw_unlit(flag, wave, 0.25F);
  for (const int column : {0, 32, 64, 96, 112}) {
    const double x = column / double{middle} - 1;
    const double y = 0.5 * (x + 1) / 2 * std::sin(6.2832 * (x - 0.25));
    EXPECT_TRUE(is_drawn(image.at(column, static_cast<int>(std::lround(middle * (1 - y)))))) << column;
  }
  EXPECT_LT(count_pixels(image, is_drawn), 600);
}

TEST_F(Meaning, DissolveRemovesTheShareThatItsAmountSays) {
  for (const double amount : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const io::Image image =
        draw_unlit(quad, fmt::format(R"({{"effect": "dissolve", "scale": 8, "amount": {}}})", amount));
    EXPECT_NEAR(1 - covered_area(image) / pixel_count, amount, amount == 0 || amount == 1 ? 0 : 0.05);
  }
  EXPECT_EQ(covered_area(draw_unlit(quad, R"({"effect": "dissolve", "amount": 0, "speed": 0.5})", 2)), 0);
}

TEST_F(Meaning, SnowLiesOnlyOnUpwardFaces) {
  const auto is_snow = [](Color color) { return color.g > 0; };
  int covered = -1;
  for (const double amount : {0.0, 0.3, 0.5, 0.8, 1.0}) {
    io::Image image = draw_unlit(sphere, fmt::format(R"({{"effect": "texture", "color": "#f00"}},
        {{"effect": "snow", "thickness": 0, "amount": {}}})",
                                                     amount));
    const int snow = count_pixels(image, is_snow);
    EXPECT_GT(snow, covered);
    EXPECT_EQ(snow == 0, amount == 0);
    EXPECT_TRUE(std::none_of(&image.at(0, middle), &image.pixels.back(), is_snow)) << amount;
    covered = snow;
  }
  EXPECT_NEAR(covered, 3.1416 * middle * middle / 2, 250);
}

TEST_F(Meaning, PointsAreOneDiscAVertex) {
  const io::Image image =
      draw_unlit(R"("shape": "quad", "segments": 2)", R"({"effect": "points", "size": 16})");
  EXPECT_NEAR(covered_area(image), 9 * 3.1416 * 64, 80);
  EXPECT_FALSE(is_drawn(image.at(48, 48)));
}

TEST_F(Meaning, SpikesStandOutNoFurtherThanTheirHeightAndPulse) {
  const char* spikes = R"({"effect": "spikes", "height": 0.4})";
  const io::Image image = draw_unlit(small_sphere, spikes);
  double reach = 0;
  for (int i = 0; i < pixel_count; ++i) {
    reach = std::max(reach,
                     is_drawn(image.pixels[i]) ? std::hypot(coordinate(i % side), coordinate(i / side)) : 0);
  }
  EXPECT_GT(reach, 0.7);
  EXPECT_LE(reach, 0.9);
  EXPECT_LT(covered_area(image), 0.75 * 3.1416 * std::pow(reach * middle, 2));
  EXPECT_GT(count_differences(image, draw_unlit(small_sphere, spikes, 1)), 200);
}

TEST_F(Meaning, TheManualsOwnEffectLoadsAtRunTimeAndPulses) {
  const std::string page = io::read_file(source_path("docs/shaders.md"));
  const std::size_t start = page.find("// @effect pulse");
  const material::Effect pulse = material::parse_effect(page.substr(start, page.find("```", start) - start));
  scene::Scene scene = stage(object(std::string(quad) + R"(, "color": "#000")", R"("unlit")"));
  scene.objects[0].material[pulse].set("color", green);
  scene.time = 0.25F;
  EXPECT_THAT(renderer.picture(scene).at(9, 9), is_about(green));
  scene.time = 0.75F;
  EXPECT_THAT(renderer.picture(scene).at(9, 9), is_about(black));
}

TEST_F(Meaning, ToonSnowAndDissolveComposeAndAgreeOnOpenGlEs) {
  const scene::Scene scene = stage(object(
      R"("shape": "plane", "size": [2, 4], "rotation": [30, 0, 0], "color": "#f00")",
      R"("toon", {"effect": "snow", "amount": 0.15, "thickness": 0}, {"effect": "dissolve", "scale": 8})"));
  const io::Image image = renderer.picture(scene);
  EXPECT_NEAR(covered_area(image) / pixel_count, 0.5, 0.06);
  EXPECT_GT(count_pixels(image, [](Color c) { return c.b > 200; }), 500);
  EXPECT_GT(count_pixels(image, [](Color c) { return c.r > 200 && c.g == 0; }), 500);
  const gl::HeadlessContext es(gl::Api::es);
  EXPECT_LT(count_differences(image, gl::Renderer().picture(scene)), 10);
}

}  // namespace
}  // namespace hariko::testing
