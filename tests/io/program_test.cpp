// What holds for every command of the program.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "io/file.h"
#include "io/image_file.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

TEST(Program, EveryCommandsHelpHasAnExample) {
  const Workspace work;
  for (const std::string command : {"frame", "stroke", "trace", "cut", "polygon", "impostor", "compare",
                                    "render", "shadow", "material", "gallery", "demo"}) {
    const Outcome help = work.hariko(command + " --help");
    EXPECT_EQ(help.status, 0) << command;
    EXPECT_THAT(help.out, HasSubstr("Example:\n  hariko " + command));
  }
  EXPECT_THAT(work.hariko("--version").out, ::testing::MatchesRegex("hariko [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST(Program, BadUsageExitsWithTwo) {
  const Workspace work;
  for (const std::string arguments :
       {"", "bake", "cut", "cut a.png -o a.tiff", "cut a.png --fringe nan -o -",
        "stroke a.txt --width 1 --join pointy -o -", "frame a.json --size 9x9 --morph 0.2 -o -"}) {
    const Outcome outcome = work.hariko(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_NE(outcome.err, "") << arguments;
  }
}

TEST(Program, EveryCommandRefusesAMissingEmptyTruncatedOrWrongFileInOneLine) {
  const Workspace work;
  const io::Bytes png = io::encode_png(io::Image(9, 9, Color{}).view());
  const std::vector<std::array<std::string, 4>> commands = {
      {"frame", ".json", " --size 9x9 -o out.json", R"({"version": 1, "pairs": [{"out)"},
      {"stroke", ".json", " --width 2 -o out.json", "[[0, 0], [1"},
      {"trace", ".png", " -o out.json", png.substr(0, 50)},
      {"cut", ".png", " -o out.json", png.substr(0, 50)},
      {"polygon union", ".json", " -o out.json", "[[[0, 0], [1"},
      {"impostor", ".glb", " -o out", std::string("glTF\2\0\0\0\0\1\0\0", 12)},
      {"render", ".json", " -o out.png", R"({"objects": [)"}};
  for (const auto& [command, extension, rest, truncated] : commands) {
    work.write("empty" + extension, "");
    work.write("truncated" + extension, truncated);
    work.write("wrong" + extension, extension == ".png" ? "some text\n" : png);
    for (const std::string name : {"missing", "empty", "truncated", "wrong"}) {
      const std::string file = name + extension;
      SCOPED_TRACE(::testing::Message() << command << " " << file);
      expect_refusal(work.hariko(fmt::format("{} {}{}", command, file, rest)), file,
                     name == "empty" ? "is empty" : ": ");
    }
  }
  EXPECT_FALSE(work.has("out.json") || work.has("out") || work.has("out.png"));
}

TEST(Program, EveryCommandThatReadsAModelPassesOnItsWarnings) {
  const Workspace work;
  work.write("a.obj", "v 0 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\nl 1 2\n");
  work.write("s.json", R"({"size": [8, 8], "table": {}, "objects": [{"model": "a.obj"}]})");
  for (const std::string command :
       {"impostor a.obj --views 2 --size 16 -o out", "compare a.obj out --pixels 8", "render s.json -o s.png",
        "shadow s.json -o s.glb"}) {
    const Outcome outcome = work.hariko(command);
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(": warning: points and lines are left out")) << command;
  }
}

TEST(Program, AFailedWriteLeavesEarlierOutputWhole) {
  const Workspace work;
  work.write("shape.json", "[[[0, 0], [9, 0], [0, 9]]]");
  work.write("cuts.json", R"([{"type": "circle", "center": [2, 2], "radius": 1, "sides": 500}])");
  work.write("out.json", "earlier");
  expect_refusal(work.hariko("cut shape.json --cuts cuts.json -o out.json", "trap '' XFSZ; ulimit -f 4;"),
                 "out.json", "cannot write");
  EXPECT_EQ(work.read("out.json"), "earlier");
  EXPECT_EQ(work.listing().size(), 3U);
}

TEST(Program, TheDemoWritesEveryTechniqueAndValidModels) {
  const Workspace work;
  const Outcome demo = work.hariko("demo -o out");
  ASSERT_EQ(demo.status, 0) << demo.err;
  for (const std::string technique : {"frame", "stroke", "cut", "impostor", "shadow"}) {
    EXPECT_THAT(demo.out, HasSubstr(technique + " "));
    EXPECT_EQ(io::read_image(work.path("out/" + technique + ".png")).width, 960);
  }
  EXPECT_TRUE(work.has("out/contact-sheet.png") && work.has("out/frame.glb") && work.has("out/stroke.glb") &&
              work.has("out/cut.glb"));
  EXPECT_EQ(work.gltf_complaints("$(find out -name '*.glb')"), "");
}

}  // namespace
}  // namespace hariko::testing
