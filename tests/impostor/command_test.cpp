#include <epoxy/gl.h>

#include <filesystem>

#include "baked.h"
#include "cli/demo/forest_art.h"
#include "gl/texture.h"
#include "io/json.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

const std::string small = "impostor --views 4 --size 128 ";

class ImpostorCommand : public ::testing::Test {
 protected:
  ImpostorCommand() { folder.write("walker.glb", io::encode_glb(demo::toadstool().model)); }

  std::string succeed(const std::string& arguments) const {
    const Outcome outcome = folder.hariko(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

  Workspace folder;
};

TEST_F(ImpostorCommand, WritesEveryListedFileAndAValidCardTheSameOnAnyThreads) {
  succeed(small + "walker.glb --clip walk --frames 2 --threads 1 -o a");
  succeed(small + "walker.glb --clip walk --frames 2 --threads 5 -o b");
  EXPECT_EQ(folder.shell("diff -r a b").status, 0);
  const io::Json description = io::Json::read(folder.path("a/impostor.json"));
  EXPECT_EQ(description.field("version").number(), 1);
  EXPECT_EQ(description.field("views").size(), 16U);
  EXPECT_EQ(description.field("frames")[0].field("albedo")[0].text(), "albedo.png");
  const io::Json levels = description.field("frames")[1].field("normal_depth");
  ASSERT_EQ(levels.size(), 3U);
  EXPECT_EQ(io::read_image(folder.path("a/" + levels[2].text())).width, 32);
  EXPECT_EQ(folder.gltf_complaints("a/card.glb"), "");
}

TEST_F(ImpostorCommand, BakesTheRestAfterABadModelAndFailsTheRun) {
  folder.write("bad.glb", "glTF");
  const Outcome outcome = folder.hariko(small + "bad.glb walker.glb --depfile all.d -o out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "hariko: bad.glb: the file is truncated\nhariko: 1 of 2 models failed\n");
  EXPECT_TRUE(folder.has("out/walker/albedo.png"));
  EXPECT_FALSE(folder.has("out/bad") || folder.has("all.d"));
}

TEST_F(ImpostorCommand, RefusesBadInputInOneLineAndKeepsEarlierOutput) {
  succeed(small + "walker.glb -o out");
  const std::string before = folder.read("out/albedo.png");
  folder.write("empty.glb", "");
  folder.write("picture.glb", before);
  folder.write("words.obj", "nothing here is a model, however long it goes on for");
  folder.write("cut.fbx", "Kaydara FBX Binary  ");
  const std::vector<std::string> files = folder.listing();
  for (const auto& [name, cause] : {std::pair("gone.glb", "No such file"),
                                    {"empty.glb", "empty"},
                                    {"picture.glb", "not a binary glTF"},
                                    {"words.obj", "model"},
                                    {"cut.fbx", "truncated"},
                                    {"out/albedo.png", "not a model"}}) {
    expect_refusal(folder.hariko(small + name + " -o out"), name, cause);
  }
  expect_refusal(folder.hariko(small + "walker.glb --clip run -o out"), "walker.glb", "\"walk\"");
  expect_refusal(folder.hariko("impostor walker.glb --size 256 --depfile out -o out"), "out", "folder");
  EXPECT_EQ(folder.read("out/albedo.png"), before);
  EXPECT_EQ(folder.listing(), files);
}

TEST_F(ImpostorCommand, ClearsAwayAnEarlierBakeAndNothingElse) {
  const std::string larger = small + "walker.glb --clip 0 --frames 2 --dds --view-images -o out";
  succeed(small + "walker.glb --no-mipmaps -o fresh");
  succeed(larger);
  succeed(small + "walker.glb --no-mipmaps -o out");
  EXPECT_EQ(folder.shell("diff -r fresh out").out, "");

  succeed(larger);
  folder.write("out/albedo_mine.png", "mine");
  folder.write("albedo.png", "mine");
  folder.shell("sed -i 's|albedo.mip2.png|../albedo.png|' out/impostor.json && rm out/albedo.mip2.png");
  succeed(small + "walker.glb --no-mipmaps -o out");
  EXPECT_EQ(folder.shell("rmdir out/views; diff -r fresh out").out, "Only in out: albedo_mine.png\n");
  EXPECT_TRUE(folder.has("albedo.png"));
}

TEST_F(ImpostorCommand, RefusesToWriteOverAFileThatNoBakeWrote) {
  const auto expect_kept = [&](const std::string& file, const std::string& options) {
    folder.write("out/" + file, "mine");
    const std::vector<std::string> files = folder.listing();
    expect_refusal(folder.hariko(small + "walker.glb -o out " + options), file, "in the way");
    EXPECT_EQ(folder.read("out/" + file), "mine");
    EXPECT_EQ(folder.listing(), files);
    folder.shell("rm out/" + file);
  };
  for (const std::string file : {"albedo.png", "card.glb", "impostor.json"}) {
    expect_kept(file, "");
  }
  succeed(small + "walker.glb --plan -o out");
  expect_kept("albedo.png", "");
  folder.write("out/albedo.mip1.png", "mine");
  succeed(small + "walker.glb --no-mipmaps -o out");
  EXPECT_EQ(folder.read("out/albedo.mip1.png"), "mine");
  expect_kept("albedo.dds", "--dds");
  expect_kept("views/albedo_000.png", "--view-images");
}

TEST_F(ImpostorCommand, NeverWritesOverWhatItReads) {
  succeed(small + "walker.glb -o out");
  folder.write("out/a.mtl", "newmtl bark\nmap_Kd albedo.png\n");
  folder.write("out/a.obj", "mtllib a.mtl\nusemtl bark\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  folder.shell("cp -r out earlier");
  expect_refusal(folder.hariko(small + "out/a.obj -o out"), "albedo.png", "reads it");
  expect_refusal(folder.hariko(small + "out/card.glb -o out"), "card.glb", "reads it");
  expect_refusal(folder.hariko(small + "walker.glb --depfile walker.glb -o out"), "walker.glb", "reads it");
  for (const std::string file : {"impostor.json", "albedo.png"}) {
    expect_refusal(folder.hariko((small + "walker.glb -o out --depfile out/").append(file)), file,
                   "needs that name");
  }
  EXPECT_EQ(folder.shell("diff -r earlier out").status, 0);
}

TEST_F(ImpostorCommand, BakesAgainAfterABuildSystemHasRemovedItsTarget) {
  succeed(small + "walker.glb -o out");
  folder.shell("cp -r out earlier && rm out/impostor.json");
  succeed(small + "walker.glb --no-mipmaps -o out");
  succeed(small + "walker.glb -o out");
  EXPECT_EQ(folder.shell("diff -r earlier out").status, 0);
}

TEST_F(ImpostorCommand, LeavesNoEarlierMapsUnderANewPlan) {
  succeed(small + "walker.glb -o out");
  succeed(small + "walker.glb --layout hemi --plan -o out");
  EXPECT_EQ(folder.shell("ls out").out, "impostor.json\n");
}

TEST_F(ImpostorCommand, KeepsTheModeOfASharedFolder) {
  succeed(small + "walker.glb -o out");
  folder.shell("chmod 2777 out");
  succeed(small + "walker.glb -o out");
  EXPECT_EQ(folder.shell("stat -c %a out").out, "2777\n");
}

TEST_F(ImpostorCommand, KeepsTheViewImagesThatItAssembles) {
  succeed(small + "walker.glb --view-images -o out");
  succeed(small + "walker.glb --assemble out/views -o out");
  EXPECT_TRUE(folder.has("out/views/albedo_003.png"));
}

TEST_F(ImpostorCommand, LeavesTheEarlierBakeWholeWhenTheDiskFillsOrItIsKilled) {
  succeed(small + "walker.glb -o out");
  folder.shell("cp -r out earlier");
  const std::string again = "impostor walker.glb --views 8 --size 256 -o out";
  expect_refusal(folder.hariko(again, "trap '' XFSZ; ulimit -f 8;"), "albedo.png", "cannot write");
  EXPECT_EQ(folder.shell("diff -r earlier out").out, "");

  // Without the trap, passing the size limit kills the program in the middle of a write.
  const auto kill_it = [&] { EXPECT_NE(folder.hariko(again, "ulimit -c 0; ulimit -f 8;").status, 0); };
  kill_it();
  const std::size_t files = folder.listing().size();
  kill_it();
  EXPECT_EQ(folder.listing().size(), files);
  EXPECT_EQ(folder.shell("diff -r -x '.hariko-*' earlier out").out, "");
  succeed(small + "walker.glb -o out");
  EXPECT_EQ(folder.shell("diff -r earlier out").out, "");
}

TEST_F(ImpostorCommand, BakesIntoTheFolderThatItRunsIn) {
  succeed(small + "walker.glb -o out");
  EXPECT_EQ(
      folder.shell("cd out && '" + program_path() + "' " + small + "../walker.glb -o . && test -f card.glb")
          .status,
      0);
}

TEST_F(ImpostorCommand, TakesSpacesJapaneseCapitalsAndMovedTextures) {
  folder.write("森 の 木/textures/樹皮 1.PNG", io::encode_png(io::Image(1, 1, red).view()));
  folder.write("森 の 木/木.mtl", "newmtl 幹\nmap_Kd D:\\作業\\樹皮 1.png\n");
  folder.write("森 の 木/木 1.OBJ",
               "mtllib 木.mtl\nusemtl 幹\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  succeed(small + "'森 の 木/木 1.OBJ' walker.glb -o '出 力'");
  EXPECT_EQ(io::read_image(folder.path("出 力/木 1/albedo.png")).at(48, 48).r, 255);
}

TEST_F(ImpostorCommand, KeepsAModelNamedWithDotsInsideTheOutputFolder) {
  folder.write("...glb", folder.read("walker.glb"));
  succeed(small + "./...glb walker.glb -o deep/out");
  EXPECT_FALSE(folder.has("deep/impostor.json"));
}

TEST_F(ImpostorCommand, CallsBadOptionsBadUsage) {
  for (const std::string options : {"--views 0", "--views 65", "--size 16", "--frames 4", "--layout cube",
                                    "--threads -1", "walker.glb"}) {
    EXPECT_EQ(folder.hariko("impostor walker.glb -o out " + options).status, 2) << options;
  }
  EXPECT_FALSE(folder.has("out"));
}

TEST_F(ImpostorCommand, LetsNinjaSkipABakeUntilATextureChanges) {
  folder.write("old bark.png", io::encode_png(io::Image(1, 1, red).view()));
  folder.write("a.mtl", "newmtl bark\nmap_Kd old bark.png\n");
  folder.write("a.obj", "mtllib a.mtl\nusemtl bark\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  succeed(small + "a.obj --depfile a.d -o out");
  folder.write(
      "build.ninja",
      "rule bake\n  command = true\n  depfile = a.d\n  generator = 1\nbuild out/impostor.json: bake a.obj\n");
  EXPECT_THAT(folder.shell("ninja -n").out, HasSubstr("no work to do"));
  EXPECT_THAT(folder.shell("touch -d tomorrow 'old bark.png' && ninja -n").out, HasSubstr("[1/1]"));
  EXPECT_THAT(folder.read("a.d"), HasSubstr("\nold\\ bark.png:\n"))
      << "Make needs a rule for a file that has gone";
}

TEST_F(ImpostorCommand, ShowsProgressOnATerminal) {
  const Outcome outcome =
      folder.shell("script -qec '" + program_path() + " " + small + "walker.glb -o out' /dev/null");
  EXPECT_THAT(outcome.out, HasSubstr("% walker.glb"));
}

TEST_F(ImpostorCommand, AssemblesViewImagesIntoTheSameAtlas) {
  succeed(small + "walker.glb --plan -o planned");
  succeed(small + "walker.glb --view-images -o baked");
  succeed(small + "walker.glb -o plain");
  EXPECT_EQ(folder.read("planned/impostor.json"), folder.read("plain/impostor.json"));
  EXPECT_FALSE(folder.has("planned/albedo.png"));
  succeed(small + "walker.glb --assemble baked/views -o planned");
  EXPECT_EQ(folder.shell("diff -r planned plain").status, 0);
  folder.write("baked/views/albedo_003.png", folder.read("baked/albedo.png"));
  expect_refusal(folder.hariko(small + "walker.glb --assemble baked/views -o planned"), "albedo_003.png",
                 "32x32");
}

TEST_F(ImpostorCommand, WritesACompressedTextureThatOpenGlDecodesToEachLevel) {
  constexpr std::size_t header = 128;
  succeed(small + "walker.glb --dds -o out");
  const std::string dds = folder.read("out/albedo.dds");
  ASSERT_EQ(dds.size(), header + 128 * 128 + 64 * 64 + 32 * 32);
  EXPECT_EQ(dds.substr(0, 4) + dds.substr(84, 4), "DDS DXT5");
  gl::require_context();
  const gl::Texture bound(1, 1, gl::Format::rgba8);
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 64, 64, 0, 64 * 64,
                         &dds[header + 128 * 128]);
  io::Image decoded(64, 64);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, decoded.pixels.data());
  double error = 0;
  each_pixel(io::read_image(folder.path("out/albedo.mip1.png")).view(),
             [&](Color pixel, int x, int y) { error += color_distance(pixel, decoded.at(x, y)); });
  EXPECT_LT(error / (64 * 64), 12);
}

TEST_F(ImpostorCommand, ComparesAClipWithNoGlDriver) {
  succeed("impostor walker.glb --clip 0 --frames 4 --size 256 -o out");
  const Outcome outcome = folder.hariko("compare walker.glb out --pixels 24 --json -o pairs.png",
                                        "__EGL_VENDOR_LIBRARY_FILENAMES=none");
  const io::Json figures = io::Json::parse(outcome.out, "the output");
  EXPECT_GT(figures.field("psnr_db").number(), 28);
  EXPECT_GT(figures.field("silhouette_iou").number(), 0.9);
  EXPECT_EQ(io::read_image(folder.path("pairs.png")).width, 16 * 24);
  folder.write("out/albedo.frame2.png", folder.read("pairs.png"));
  expect_refusal(folder.hariko("compare walker.glb out --pixels 8"), "albedo.frame2.png", "256x256");
  expect_refusal(folder.hariko("compare walker.glb nowhere"), "impostor.json", "No such file");
}

TEST_F(ImpostorCommand, PlacesItsOutputInAScene) {
  succeed(small + "walker.glb -o out");
  const auto area_of = [&](const std::string& object) {
    folder.write("s.json",
                 R"({"size": [96, 96], "camera": {"position": [0, 1, 9]}, "objects": [)" + object + "]}");
    succeed("render s.json -o s.png");
    return covered_area(io::read_image(folder.path("s.png")));
  };
  const double mesh = area_of(R"({"model": "walker.glb"})");
  EXPECT_NEAR(
      area_of(R"({"impostor": "out", "instances": [{"position": [-1, 0, 0]}, {"position": [1, 0, 0]}]})"),
      2 * mesh, 0.15 * mesh);
  EXPECT_EQ(area_of(R"({"impostor": "out", "model": "walker.glb", "switch_distance": 50})"), mesh);
}

TEST_F(ImpostorCommand, BakesEveryPublicModel) {
  HARIKO_SKIP_WITHOUT_DATA();
  succeed(small + "'" + data_path("models") + "'/*.gl* '" + data_path("models") + "'/*.fbx '" +
          data_path("models") + "'/*/*.gltf '" + data_path("models/spider_obj/spider.obj") + "' -o out");
  int baked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path("out"))) {
    EXPECT_GT(covered_area(io::read_image(entry.path() / "albedo.png")), 100) << entry.path();
    ++baked;
  }
  EXPECT_EQ(baked, 14);
}

}  // namespace
}  // namespace hariko::testing
