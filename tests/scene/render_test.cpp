// `hariko render`, as a user runs it.
#include "gl/scenes.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

constexpr const char* ball = R"({"size": [64, 48], "objects": [{"shape": "sphere", "color": "#f00"}]})";

class Render : public ::testing::Test {
 protected:
  Outcome render(const std::string& scene, const std::string& arguments = "-o out.png",
                 const std::string& environment = "") {
    folder.write("scene.json", scene);
    return folder.hariko("render scene.json " + arguments, environment);
  }

  io::Image picture(const std::string& name = "out.png") const { return io::read_image(folder.path(name)); }

  Workspace folder;
};

TEST_F(Render, FramesTheObjectsWithNoCameraGiven) {
  ASSERT_EQ(render(ball).status, 0);
  const io::Image image = picture();
  ASSERT_EQ(image.width, 64);
  EXPECT_GT(image.at(32, 24).r, 100);
  EXPECT_EQ(image.at(32, 0).a, 0);
  EXPECT_GT(image.at(32, 5).a, 0);
}

TEST(DefaultTable, TouchesTheObjectsHoweverEitherIsTurnedOrScaled) {
  const auto corner_of = [](const char* table) {
    return scene_of(fmt::format(R"("table": {{{}}},
        "objects": [{{"shape": "sphere", "position": [1, 2, 3], "rotation": [45, 0, 30]}}])",
                                table))
        .receiver.value_or(Receiver{})
        .corner;
  };
  EXPECT_NEAR(corner_of("").y, 1.5, 0.005);
  EXPECT_NEAR(corner_of(R"("scale": 2)").y, 1.5, 0.005);
  EXPECT_NEAR(corner_of(R"("rotation": [90, 0, 0])").z, 2.5, 0.005);
  EXPECT_NEAR(corner_of(R"("position": [0, -1, 0])").y, 0.5, 0.005);
}

TEST_F(Render, FindsFilesBesideTheSceneAndTakesKeysInAnyCase) {
  ASSERT_EQ(folder.shell("mkdir -p 'my scenes/art'").status, 0);
  folder.write("my scenes/art/葉.png", io::encode_png(io::Image(2, 2, green).view()));
  folder.write("my scenes/a.json",
               "\xef\xbb\xbf"
               R"({"Size": [8, 8], "Objects": [
      {"Shape": "Box", "texture": "art\\葉.png", "Material": {"Effect": "UNLIT"}}]})");
  const Outcome outcome = folder.hariko("render 'my scenes/a.json' -o out.PNG");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(picture("out.PNG").at(4, 4), is_about(green));
}

TEST_F(Render, WritesASequenceWhoseFramesMatchTheStills) {
  const char* scene =
      R"({"size": [48, 48], "objects": [{"shape": "box", "material": {"effect": "dissolve", "amount": 0, "speed": 1}}]})";
  ASSERT_EQ(render(scene, "-o f.png --frames 3 --fps 2").status, 0);
  ASSERT_EQ(render(scene, "-o still.png --time 0.5").status, 0);
  EXPECT_EQ(folder.read("f_0001.png"), folder.read("still.png"));
  EXPECT_GT(covered_area(picture("f_0000.png")), covered_area(picture("f_0001.png")));
  EXPECT_EQ(covered_area(picture("f_0002.png")), 0);
  EXPECT_FALSE(folder.has("f_0003.png"));
}

TEST_F(Render, CountsShadedPixelsInTheOverdrawViewAndDrawsEdgesInTheWireframe) {
  const char* scene =
      R"({"size": [40, 40], "camera": {"position": [0, 0, 3], "orthographic_height": 2}, "objects": [
      {"shape": "quad", "size": 2, "color": "#0f0"}, {"shape": "quad", "position": [0, 0, 1], "color": "#0f0"}]})";
  EXPECT_EQ(render(scene, "-o out.png --view overdraw").err, "shaded pixels: 2000\n");
  ASSERT_EQ(render(scene, "-o out.png --view wireframe").status, 0);
  EXPECT_GT(picture().at(5, 34).r, 150);
  EXPECT_EQ(picture().at(5, 20).r, 0);
}

TEST_F(Render, DrawsFramesAndStrokesUnlitWithTheirAreas) {
  folder.write("frame.json", R"({"closed": true, "color": "#00ff00", "pairs": [
      {"outer": [0, 0], "inner": [0.25, 0.25]}, {"outer": [1, 0], "inner": [0.75, 0.25]},
      {"outer": [1, 1], "inner": [0.75, 0.75]}, {"outer": [0, 1], "inner": [0.25, 0.75]}]})");
  folder.write("line.txt", "-30 -20\n30 -20\n");
  const Outcome outcome =
      render(R"({"size": [100, 100], "camera": {"position": [0, 0, 50], "orthographic_height": 100},
      "objects": [{"frame": "frame.json", "size": 40},
                  {"stroke": "line.txt", "width": 10, "cap": "square", "color": "#00f"}]})");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_pixels(picture(), [](Color c) { return c == green; }), 40 * 40 - 20 * 20);
  EXPECT_EQ(count_pixels(picture(), [](Color c) { return c == blue; }), 70 * 10);
}

TEST_F(Render, DrawsACutSpriteUpright) {
  const io::Image sprite = pattern_image(40, [](float, float v) { return v > 0.5F ? red : blue; });
  folder.write("sprite.png", io::encode_png(sprite.view()));
  folder.write("cuts.json", "[[[5, 5], [15, 5], [15, 15], [5, 15]]]");
  const Outcome outcome =
      render(R"({"size": [40, 40], "objects": [{"sprite": "sprite.png", "cuts": "cuts.json"}],
      "camera": {"position": [20, 20, 50], "target": [20, 20, 0], "orthographic_height": 40}})");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(covered_area(picture()), 40 * 40 - 10 * 10);
  EXPECT_EQ(picture().at(10, 30).a, 0);
  EXPECT_THAT(picture().at(10, 0), is_about(red));
}

TEST_F(Render, DrawsARealModelInToonWithItsShadowAndPlaysItsClip) {
  HARIKO_SKIP_WITHOUT_DATA();
  const std::string scene = fmt::format(R"({{"size": [160, 120], "table": {{"material": "unlit"}},
      "objects": [{{"model": {}, "clip": "run", "material": "toon"}}]}})",
                                        io::json_string(data_path("models/Fox.glb")));
  const Outcome outcome = render(scene, "-o fox.png --frames 2 --fps 4");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const io::Image fox = picture("fox_0000.png");
  EXPECT_GT(count_pixels(fox, [](Color c) { return c.r > 150 && c.b < 80; }), 500);
  EXPECT_GT(count_pixels(fox, [](Color c) { return color_distance(c, {160, 160, 160, 255}) < 4; }), 500);
  EXPECT_GT(count_differences(fox, picture("fox_0001.png")), 500);
}

TEST_F(Render, NamesTheFileAndTheCauseOfBadInputAndKeepsEarlierOutput) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"objects": [{"shape": "box", "material": "tune"}]})", "valid ones are: alpha_blend"},
      {R"({"objects": [{"shape": "box", "material": {"effect": "rim", "power": 2}}]})",
       "color, strength, width, hardness"},
      {R"({"objects": [{"shape": "box", "material": {"effect": "rim", "width": 2}}]})", "from 0.01 to 1"},
      {R"({"objects": [{"shape": "box", "material": {"effect": "rim", "color": "teal"}}]})",
       "takes a colour"},
      {R"({"objects": [{"shape": "box", "material": ["toon", "unlit"]}]})", "both lighting models"},
      {R"({"objects": [{"shape": "box", "radius": 1}]})", "radius"},
      {R"({"objects": [{"shape": "box", "scale": 0}]})", "scale"},
      {R"({"objects": [{"shape": "box", "size": 1e9, "scale": 1e9}]})", "reaches further"},
      {R"({"objects": [{"shape": "box", "material": {"toon": {}}}]})", "is written like"},
      {R"({"objects": [{"color": "#fff"}]})", "needs one of"},
      {R"({"objects": [], "lights": [{}, {}, {}, {}, {}]})", "at most 4"},
      {R"({"objects": [], "lights": [{"direction": [0, 0, 0]}]})", "must not be zero"},
      {R"({"objects": [], "camera": {"position": [0, 0, 0]}})", "is its target"},
      {R"({"objects": [], "camera": {"up": [0, 0, 0]}})", "must not be zero"},
      {R"({"objects": [], "table": {"shape": "quad"}})", "no top"},
      {R"({"objects": [], "table": {"material": "ghost"}, "shadows": {"mode": "direct"}})", "opaque table"},
      {R"({"objects": [], "size": [100000, 10]})", "8192"},
      {R"({"objects": [], "version": 2})", "version"},
      {R"({"objects": [)", ""},
      {"", "empty"},
  };
  folder.write("out.png", "earlier");
  for (const auto& [scene, cause] : cases) {
    expect_refusal(render(scene), "scene.json", cause);
  }
  expect_refusal(render(R"({"objects": [{"model": "gone.glb"}]})"), "gone.glb", "");
  expect_refusal(render(R"({"objects": [], "size": [8192, 8192], "supersample": 4})"), "out.png", "limit");
  EXPECT_EQ(folder.read("out.png"), "earlier");
  EXPECT_EQ(render(ball, "-o out.glb").status, 2);
  EXPECT_EQ(render(ball, "-o out.png --frames 0").status, 2);
}

TEST_F(Render, SaysInOneLineThatThereIsNoDriver) {
  for (const char* environment : {"__EGL_VENDOR_LIBRARY_FILENAMES=none", "LIBGL_DRIVERS_PATH=none"}) {
    expect_refusal(render(ball, "-o out.png", environment), "out.png", "cannot draw a picture");
  }
  // Files that are no libraries hide the real ones.
  folder.write("libOpenGL.so.0", "");
  folder.write("libGL.so.1", "");
  expect_refusal(render(ball, "-o out.png", "LD_LIBRARY_PATH=."), "out.png", "no OpenGL library");
  folder.write("libEGL.so.1", "");
  expect_refusal(render(ball, "-o out.png", "LD_LIBRARY_PATH=."), "out.png", "no EGL library");
  EXPECT_FALSE(folder.has("out.png"));
}

}  // namespace
}  // namespace hariko::testing
