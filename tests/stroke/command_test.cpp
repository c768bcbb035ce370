#include <gtest/gtest.h>

#include "io/image_file.h"
#include "io/json.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

TEST(StrokeCommand, WritesEveryFormatInTheInputsCoordinates) {
  const Workspace here;
  here.write("far.txt", "5000000.25 10\n5000100.25 10\n");
  here.write("brush.png", io::encode_png(io::Image(8, 4, {}).view()));
  const Outcome outcome =
      here.hariko("stroke far.txt --width 4 --fringe 0 --texture brush.png -o - -o s.glb -o s.obj -o s.png");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const io::Json mesh = io::Json::parse(outcome.out, "output");
  EXPECT_EQ(mesh.field("positions").numbers(8),
            (std::vector<double>{5000000.25, 12, 5000000.25, 8, 5000100.25, 12, 5000100.25, 8}));
  EXPECT_EQ(mesh.field("uvs")[4].number(), 12.5) << "tiles of 8 by 4 keep their shape";
  EXPECT_EQ(here.gltf_complaints("s.glb"), "");
}

TEST(StrokeCommand, ReadsPointsAsPeopleSaveThem) {
  const Workspace here;
  const auto mesh_from = [&](const std::string& text) {
    here.write("points", text);
    const Outcome outcome = here.hariko("stroke points --width 4 --width-from pressure -o -");
    return outcome.out + outcome.err;
  };
  const std::string expected = mesh_from("1.5 2 0.5\n30 -4.25 1\n");
  ASSERT_TRUE(expected.starts_with('{')) << expected;
  for (const char* text :
       {"1.5,2,0.5\r\n\r\n30, -4.25, 1", "\xef\xbb\xbfPressure,Y,X\n0.5,2,1.5\n1,-4.25,30\n,,\n",
        "My stroke, take 2\nX;Y;Pressure\n1,5;2;0,5\n30;-4,25;1\n",
        "# x y\n1.5\t2\t0.5\t0\r30\t-4.25\t1\t8\r",
        "id,\"x (px)\",\"y (px)\",note,pressure\n1,\"1.5\",2,\"a, b\",.5\n2,+3e1,-4.25,,1\n",
        "[[1.5, 2, 0.5], [30, -4.25, 1]]",
        R"({"points": [{"X": 1.5, "y": 2, "pressure": 0.5}, {"x": 30, "y": -4.25, "pressure": 1}]})"}) {
    EXPECT_EQ(mesh_from(text), expected) << text;
  }
}

TEST(StrokeCommand, NamesTheLineOrFieldAtFaultAndKeepsEarlierOutput) {
  const Workspace here;
  here.write("out.json", "earlier");
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"0 0\n\nnan 1\n", "line 3: x is not finite"},
      {"nan nan\n1 1\n", "line 1: x is not finite"},
      {"0 0\n1 1e999\n", "line 2: y is not finite"},
      {"0,0\n1,abc\n", "line 2: y is not a number"},
      {"x,y\n#N/A,1\n2,2\n", "line 2: x is not a number"},
      {"0 0\n7", "line 2: y is missing"},
      {"x,y,width\n0,0,1\n1,1,-2\n", "line 3: width is negative"},
      {"a,b,c\n1,2,3\n", "does not name columns x and y"},
      {"[[0, 0], [1]]", "[1]"},
      {"[]", "no points"},
      {"only words\n", "no points"},
      {"", "empty"},
      {std::string("\x89PNG\0\0", 6), "not UTF-8 text"}};
  for (const auto& [text, cause] : faults) {
    here.write("bad.txt", text);
    expect_refusal(here.hariko("stroke bad.txt --width 2 -o out.json"), "bad.txt", cause);
  }
  here.write("good.txt", "0 0\n9 9\n");
  expect_refusal(here.hariko("stroke good.txt --width -2 -o out.json"), "--width", "negative");
  expect_refusal(here.hariko("stroke good.txt --width 2 --width-from speed -o out.json"), "good.txt", "time");
  EXPECT_EQ(here.read("out.json"), "earlier");
}

}  // namespace
}  // namespace hariko::testing
