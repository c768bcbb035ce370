// The studio's real window, under a real mouse. Things are found on the screen by their colour.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "cli/demo/forest_art.h"
#include "io/frame_file.h"
#include "polygon/geos.h"
#include "scene/model_objects.h"
#include "scene/primitives.h"
#include "studio/desktop.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

constexpr Color magenta = {255, 0, 255};
constexpr Color accent = {255, 181, 61};
constexpr Box canvas = {{76, 48}, {676, 672}};
constexpr Box panel = {{676, 48}, {1000, 672}};

/// Its outer edge is the unit square, and its inner points are floats that round-off would disturb.
constexpr std::string_view frame_text = R"({"version": 1, "color": "#ff00ffff", "pairs": [
  {"outer": [0, 0], "inner": [0.1234567, 0.10000001]},
  {"outer": [1, 0], "inner": [0.87654322, 0.14285715], "inner_offset": [0.3, -0.7]},
  {"outer": [1, 1], "inner": [0.70710677, 0.6666667]},
  {"outer": [0, 1], "inner": [0.33333334, 0.9000001]}]})";

std::string studio(const std::string& arguments) {
  return fmt::format("'{}' studio --size 1000x700 {}", program_path(), arguments);
}

io::Json json_in(const Workspace& work, const std::string& name) {
  return io::Json::read(work.path(name));
}

std::vector<FramePair> pairs_in(const Workspace& work, const std::string& name) {
  const io::FrameDocument document = io::parse_frame(json_in(work, name));
  return {document.frame.shape().pairs.begin(), document.frame.shape().pairs.end()};
}

Point middle(const Box& box) {
  return (box.min + box.max) / 2;
}

/// Answers the file dialog that `keys` open.
void write_as(Desktop& desktop, std::initializer_list<const char*> keys, const std::string& name) {
  desktop.press(keys);
  desktop.enter(name);
  desktop.await_file(name);
}

double mesh_area(const io::Json& mesh) {
  const io::Json positions = mesh.field("positions");
  const io::Json indices = mesh.field("indices");
  const auto corner = [&](std::size_t i) {
    const auto vertex = static_cast<std::size_t>(indices[i].number());
    return Point{positions[2 * vertex].number(), positions[2 * vertex + 1].number()};
  };
  double area = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    area += cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)) / 2;
  }
  return area;
}

TEST(Studio, SaysThatThereIsNoDisplay) {
  const Workspace work;
  expect_refusal(work.hariko("studio", "env -u DISPLAY -u WAYLAND_DISPLAY"),
                 "hariko: ", "there is no display");
}

TEST(Studio, ADragMovesOnePointAndSurvivesUndoRedoAndReopening) {
  const Workspace work;
  work.write("frame.json", frame_text);
  const std::vector<FramePair> original = pairs_in(work, "frame.json");
  Desktop desktop(work, studio("frame.json"));
  const Box box = desktop.await(magenta, canvas);
  const Point top_right = {box.max.x, box.min.y};
  desktop.click(box.min);
  desktop.drag({top_right, top_right + Point{-20, 5}, top_right + Point{-50, 30}});
  desktop.await_title("frame.json *");
  desktop.press({"Control_L", "z"});
  desktop.await_title("frame.json -");
  write_as(desktop, {"Control_L", "Shift_L", "s"}, "undone.json");
  EXPECT_EQ(pairs_in(work, "undone.json"), original);

  desktop.press({"Control_L", "y"});
  write_as(desktop, {"Control_L", "Shift_L", "s"}, "dragged.json");
  std::vector<FramePair> dragged = pairs_in(work, "dragged.json");
  EXPECT_NEAR(dragged[2].outer.x, 1 - 50 / box.size().x, 0.002);
  EXPECT_NEAR(dragged[2].outer.y, 1 - 30 / box.size().y, 0.002);
  dragged[2].outer = original[2].outer;
  EXPECT_EQ(dragged, original);

  desktop.drop(work.write("copy.json", work.read("dragged.json")));
  desktop.await_title("copy.json -");
  write_as(desktop, {"Control_L", "Shift_L", "s"}, "reopened.json");
  EXPECT_EQ(work.read("reopened.json"), work.read("dragged.json"));
  EXPECT_EQ(work.read("frame.json"), frame_text);
}

TEST(Studio, AddsSnapsAndRemovesPairsAndExports) {
  const Workspace work;
  work.write("frame.json", frame_text);
  Desktop desktop(work, studio("frame.json"));
  const Box box = desktop.await(magenta, canvas);
  const Point bottom = {middle(box).x, box.max.y};
  desktop.hold("Control_L", true);
  desktop.drag({bottom, bottom + Point{33, 21}});
  desktop.hold("Control_L", false);
  desktop.click(box.min);
  desktop.press({"Delete"});
  write_as(desktop, {"Control_L", "e"}, "mesh.json");
  desktop.press({"Control_L", "s"});
  desktop.await_title("frame.json -");

  const std::vector<FramePair> pairs = pairs_in(work, "frame.json");
  ASSERT_EQ(pairs.size(), 4U);
  EXPECT_LT(pairs[1].outer.y, 0);
  EXPECT_NEAR(std::remainder(pairs[1].outer.x * 640, 16), 0, 1e-3);
  EXPECT_NEAR(std::remainder(pairs[1].outer.y * 480, 16), 0, 1e-3);
  EXPECT_EQ(pairs[3].outer, (Vec2{1, 1}));
  EXPECT_EQ(work.hariko("frame frame.json --size 640x480 -o -").out, work.read("mesh.json"));
}

TEST(Studio, KeepsUnsavedWorkThroughABadFileAndAClose) {
  const Workspace work;
  work.write("frame.json", frame_text);
  Desktop desktop(work, studio("frame.json"));
  const Box box = desktop.await(magenta, canvas);
  desktop.drag({box.min, box.min + Point{25, 25}});
  desktop.await_title("frame.json *");
  desktop.drop(work.write("broken.json", R"({"pairs": [{"outer": [0, 0], "inner": [0, 0]}]})"));
  desktop.await("a complaint", [&] { return desktop.output().find("broken.json") != std::string::npos; });
  EXPECT_THAT(desktop.output(), HasSubstr("at least two pairs"));
  EXPECT_THAT(desktop.title(), ::testing::StartsWith("frame.json *"));

  desktop.ask_to_close();
  desktop.press({"Escape"});
  write_as(desktop, {"Control_L", "e"}, "still-open.json");
  EXPECT_EQ(work.read("frame.json"), frame_text);
  desktop.ask_to_close();
  desktop.press({"Return"});
  EXPECT_EQ(desktop.await_exit(), 0);
  EXPECT_NEAR(pairs_in(work, "frame.json")[3].outer.x, 25 / box.size().x, 0.002);
}

TEST(Studio, PansZoomsAndScales) {
  const Workspace work;
  work.write("frame.json", frame_text);
  Desktop desktop(work, fmt::format("'{}' studio --size 1500x1050 --scale 1.5 frame.json", program_path()));
  constexpr Box scaled = {canvas.min * 1.5, canvas.max * 1.5};
  const Box box = desktop.await(magenta, scaled);
  EXPECT_NEAR(middle(box).x, middle(scaled).x, 1);
  desktop.turn_wheel(middle(box), -4);
  desktop.drag({middle(box), middle(box) + Point{90, 60}}, 3);
  desktop.await("half the size, moved", [&] {
    const Box now = desktop.find(magenta, scaled).value_or(Box{});
    const Point off = middle(now) - middle(box) - Point{90, 60};
    return std::abs(now.size().x - box.size().x / 2) < 6 && dot(off, off) < 9;
  });
  desktop.press({"o"});
  const Box shaded_once = desktop.await({44, 98, 214}, Box{{120, 80}, {1000, 900}});
  EXPECT_NEAR(shaded_once.size().x, box.size().x / 2, 6);
}

TEST(Studio, DrawsAStrokeWhereTheMouseWent) {
  const Workspace work;
  work.write("empty.json", R"({"version": 1, "strokes": []})");
  Desktop desktop(work, studio("empty.json"));
  constexpr Color ink = {29, 26, 36};
  constexpr Box paper = {{100, 100}, {650, 640}};
  desktop.await({246, 239, 223});
  EXPECT_FALSE(desktop.find(ink, paper));
  std::vector<Point> path;
  for (int x = 200; x <= 500; x += 10) {
    path.push_back({1.0 * x, 300});
  }
  desktop.drag(path);
  desktop.await_title("empty.json *");
  desktop.press({"Control_L", "s"});
  desktop.await_title("empty.json -");
  const io::Json strokes = json_in(work, "empty.json").field("strokes");
  ASSERT_EQ(strokes.size(), 1U);
  EXPECT_GE(strokes[0].field("samples").size(), path.size());

  write_as(desktop, {"Control_L", "e"}, "first.json");
  EXPECT_GT(mesh_area(json_in(work, "first.json")), 300);
  desktop.await("the ink", [&] {
    const Box drawn = desktop.find(ink, paper).value_or(Box{});
    return std::abs(drawn.min.x - 200) < 8 && drawn.max.x > 470 && drawn.max.x < 505 &&
           std::abs(middle(drawn).y - 300) < 2;
  });
  desktop.drop(work.write("copy.json", work.read("empty.json")));
  desktop.await_title("copy.json -");
  write_as(desktop, {"Control_L", "e"}, "second.json");
  EXPECT_EQ(work.read("second.json"), work.read("first.json"));
}

TEST(Studio, SlicesASpriteInTwoAndTheLoosePartFalls) {
  const Workspace work;
  work.write("slab.png", io::encode_png(io::Image(200, 100, magenta).view()));
  Desktop desktop(work, studio("slab.png"));
  const Box box = desktop.await(magenta, canvas);
  const double x = box.min.x + box.size().x / 4;
  desktop.drag({{x, box.min.y - 20}, {x, box.max.y + 20}});
  desktop.await("the fall", [&] { return desktop.find(magenta)->max.y > box.max.y + box.size().y / 2; });
  write_as(desktop, {"Control_L", "s"}, "cut.json");
  const io::Json pieces = json_in(work, "cut.json").field("pieces");
  ASSERT_EQ(pieces.size(), 2U);
  for (const io::Json& piece : pieces.elements()) {
    Points ring;
    for (const io::Json& corner : piece.field("rings")[0].elements()) {
      ring.push_back(corner.point());
    }
    EXPECT_NEAR(Geos::of(ring).area(), piece.field("loose").boolean() ? 5000 : 15000, 150);
  }

  desktop.press({"Control_L", "z"});
  desktop.await("the whole sprite", [&] { return desktop.find(magenta) == box; });
  desktop.press({"Control_L", "y"});
  desktop.await_title("cut.json -");
  desktop.drop(work.write("copy.json", work.read("cut.json")));
  desktop.await_title("copy.json -");
  write_as(desktop, {"Control_L", "e"}, "mesh.json");
  EXPECT_NEAR(mesh_area(json_in(work, "mesh.json")), 200 * 100, 2);
}

TEST(Studio, BakesWhatTheCommandLineBakes) {
  const Workspace work;
  work.write("box.glb", io::encode_glb(scene::model_of(scene::box({1, 2, 0.5F})).model));
  Desktop desktop(work, studio("box.glb"));
  desktop.await_title("box.glb -");
  desktop.click(middle(desktop.await(accent, panel)));
  desktop.await_title("box.glb *");
  desktop.press({"Control_L", "s"});
  desktop.enter("baked");
  desktop.await_title("baked -");
  ASSERT_EQ(work.hariko("impostor box.glb -o expected").status, 0);
  for (const std::string name : {"impostor.json", "albedo.png", "normal_depth.png"}) {
    EXPECT_TRUE(work.has("baked/" + name) && work.read("baked/" + name) == work.read("expected/" + name))
        << name;
  }
}

TEST(Studio, ALongBakeHoldsUpACloseAndCanBeCancelled) {
  const Workspace work;
  work.write("tree.glb", io::encode_glb(demo::leafy_tree().model));
  Desktop desktop(work, studio("tree.glb"));
  desktop.await_title("tree.glb -");
  const Box bake = desktop.await(accent, panel);
  // The largest atlas and the most views end the rows above, and Cancel takes the end of the button.
  const Point end = {bake.max.x - 20, middle(bake).y};
  desktop.click(end - Point{0, 32});
  desktop.click(end - Point{-15, 64});
  desktop.click(end);
  desktop.move(middle(canvas));
  desktop.await("the progress bar", [&] { return !desktop.find(accent, panel); });
  desktop.ask_to_close();
  desktop.press({"Escape"});
  desktop.click(end);
  desktop.move(middle(canvas));
  desktop.await(accent, panel);
  desktop.ask_to_close();
  EXPECT_EQ(desktop.await_exit(), 0);
}

TEST(Studio, AnswersWhileAFileIsSlowToOpen) {
  const Workspace work;
  // A pipe cannot be read until it is written.
  ASSERT_EQ(work.shell("mkfifo first.png second.png").status, 0);
  const std::string slab = io::encode_png(io::Image(200, 100, magenta).view());
  Desktop desktop(work, studio(""));
  desktop.press({"3"});
  desktop.await_title("star -");
  desktop.drop(work.path("first.png"));
  desktop.await_title("Opening first.png");
  desktop.press({"Escape"});
  desktop.await_title("star -");
  work.write("first.png", slab);
  desktop.drop(work.path("second.png"));
  desktop.await_title("Opening second.png");
  work.write("second.png", slab);
  desktop.await_title("second.png -");
  desktop.await(magenta, canvas);
  desktop.ask_to_close();
  EXPECT_EQ(desktop.await_exit(), 0);
}

TEST(Studio, ADraggedLightIsSavedInASceneThatRenders) {
  const Workspace work;
  work.write("scene.json",
             R"({"camera": {"position": [0, 5, 7]}, "lights": [{"position": [-1, 1.5, 0]}], "table": {},
    "objects": [{"shape": "sphere", "radius": 0.4, "material": [{"effect": "toon", "steps": 5}, "wave"]}]})");
  const std::string scene = work.read("scene.json");
  Desktop desktop(work, studio("scene.json"));
  desktop.await_title("scene.json -");
  const Point light = middle(desktop.await(accent, canvas));
  // The camera looks along the plane x = 0, so the mirror image on the canvas is the one in the world.
  desktop.drag({light, {2 * middle(canvas).x - light.x, light.y}});
  desktop.await_title("scene.json *");
  write_as(desktop, {"Control_L", "s"}, "look.json");
  const io::Json look = json_in(work, "look.json");
  EXPECT_THAT(look.field("lights")[0].field("position").numbers(4),
              ::testing::Pointwise(::testing::DoubleNear(0.03), {1.0, 1.5, 0.0, 1.0}));
  EXPECT_THAT(work.read("look.json"), HasSubstr(R"("steps": 5)"));
  EXPECT_EQ(work.read("scene.json"), scene);
  const Outcome render = work.hariko("render look.json -o look.png");
  EXPECT_EQ(render.status, 0) << render.err;
}

TEST(Studio, WritesNothingOverAnOpenDocumentAndClosesFromADialog) {
  const Workspace work;
  work.write("frame.json", frame_text);
  Desktop desktop(work, studio("frame.json"));
  desktop.await_title("frame.json -");
  const auto try_to_replace = [&](const char* key) {
    const std::size_t said = desktop.output().size();
    desktop.press({"Control_L", key});
    desktop.enter("frame.json");
    desktop.press({"Return"});
    desktop.await("a refusal",
                  [&] { return desktop.output().find("open in Frame", said) != std::string::npos; });
    desktop.press({"Escape"});
  };
  try_to_replace("e");
  desktop.press({"2"});
  try_to_replace("s");
  desktop.press({"Control_L", "o"});
  desktop.ask_to_close();
  EXPECT_EQ(desktop.await_exit(), 0);
  EXPECT_EQ(work.read("frame.json"), frame_text);
}

TEST(Studio, SavesLightsThatAreNotOnShowAndEveryMaterialOfAReplacedScene) {
  const Workspace work;
  work.write("scene.json",
             R"({"camera": {"position": [0, 5, 7]}, "lights": [{"position": [-1, 1.5, 0]}], "table": {},
    "objects": [{"shape": "sphere", "radius": 0.4}, {"shape": "box", "material": {"effect": "toon", "steps": 7}}]})");
  Desktop desktop(work, studio("scene.json"));
  desktop.await_title("scene.json -");
  const Point light = middle(desktop.await(accent, canvas));
  desktop.drag({light, {2 * middle(canvas).x - light.x, light.y}});
  desktop.await_title("scene.json *");
  // The Mahjong tab.
  desktop.click({middle(panel).x, 75});
  desktop.press({"Control_L", "s"});
  desktop.enter("scene.json");
  desktop.press({"Return"});
  desktop.await_title("scene.json -");
  EXPECT_THAT(work.read("scene.json"), HasSubstr(R"("steps": 7)"));
  EXPECT_NEAR(json_in(work, "scene.json.scene.json").field("lights")[0].field("position")[0].number(), 1,
              0.03);
}

TEST(Studio, ReadsADroppedTextureAnew) {
  const Workspace work;
  Desktop desktop(work, studio(""));
  desktop.press({"2"});
  desktop.await_title("sampler");
  for (const Color color : {Color{255, 255, 255, 0}, Color{}}) {
    desktop.drop(work.write("brush.png", io::encode_png(io::Image(8, 8, color).view())));
    write_as(desktop, {"Control_L", "e"}, fmt::format("{}.glb", color.a));
  }
  EXPECT_TRUE(work.read("0.glb") != work.read("255.glb"));
}

TEST(Studio, TellsJapaneseNamesApartInAWindowTooSmallForItsScale) {
  const Workspace work;
  Desktop desktop(work, studio("--scale 3"));
  // As question marks, or hidden by overlapping bars, the two would look the same.
  const auto toolbar = [&] {
    const io::Image picture = desktop.picture();
    return std::vector(picture.pixels.begin(), picture.pixels.begin() + std::ptrdiff_t{40} * picture.width);
  };
  desktop.drop(work.write("枠.json", frame_text));
  desktop.await(magenta, canvas);
  desktop.drop(work.write("縁.json", std::string(frame_text).replace(frame_text.find("#ff00"), 5, "#00ff")));
  desktop.await({0, 255, 255}, canvas);
  write_as(desktop, {"Control_L", "e"}, "settled.json");
  desktop.await({0, 255, 255}, canvas);
  const auto before = toolbar();
  desktop.drop(work.path("枠.json"));
  desktop.await("another name", [&] { return toolbar() != before; });
}

TEST(Studio, EveryScreenStartsWithASampleInEveryView) {
  const Workspace work;
  Desktop desktop(work, studio(""));
  const std::pair<const char*, const char*> screens[] = {
      {"2", "sampler"}, {"3", "star"}, {"4", "tree"}, {"5", "materials"}, {"1", "burst"}};
  for (const auto& [key, name] : screens) {
    desktop.press({key});
    desktop.await_title(name);
    desktop.press({"w"});
    desktop.await("the wireframe", [&] {
      return std::ranges::count_if(desktop.picture().pixels, [](Color c) {
               return c.r > 230 && c.g < 70 && c.b > 115 && c.b < 160;
             }) > 20;
    });
    desktop.press({"o"});
    desktop.await({44, 98, 214}, Box{canvas.min, canvas.max - Point{0, 80}});
  }
  desktop.ask_to_close();
  EXPECT_EQ(desktop.await_exit(), 0);
  EXPECT_EQ(desktop.output(), "");
}

}  // namespace
}  // namespace hariko::testing
