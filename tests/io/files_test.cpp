// Images, JSON documents, mesh export and whole-or-nothing output.
#include <gmock/gmock.h>

#include <filesystem>

#include "core/random.h"
#include "io/color_text.h"
#include "io/error.h"
#include "io/image_file.h"
#include "io/json.h"
#include "io/mesh_export.h"
#include "io/output_files.h"
#include "support/data.h"
#include "support/program.h"

namespace hariko::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

io::Image noise(int width, int height) {
  io::Image image(width, height);
  Random random(1);
  for (Color& pixel : image.pixels) {
    const auto level = [&] { return static_cast<std::uint8_t>(random.next()); };
    pixel = {level(), level(), level(), level()};
  }
  return image;
}

TEST(ImageFile, OurPngReadsBackThroughAnotherDecoder) {
  const io::Image image = noise(37, 11);
  EXPECT_EQ(io::decode_image(io::encode_png(image.view()), "noise.png").pixels, image.pixels);
}

TEST(ImageFile, ReadsPaletteGreyAndWebp) {
  HARIKO_SKIP_WITHOUT_DATA();
  EXPECT_EQ(io::read_image(data_path("sprites/panel-border-010.png")).at(48, 48).a, 0);
  EXPECT_EQ(io::read_image(data_path("sprites/splat.png")).width, 256);
  EXPECT_EQ(io::read_image(data_path("sprites/robot.webp")).at(0, 0).a, 0);
}

TEST(ImageFile, RefusesEveryTruncationThatLosesPixels) {
  const io::Bytes png = io::encode_png(noise(8, 8).view());
  constexpr std::size_t trailer = 20;
  for (std::size_t size = 1; size < png.size() - trailer; ++size) {
    EXPECT_THROW(io::decode_image(png.substr(0, size), "cut.png"), io::FileError) << size;
  }
}

TEST(ImageFile, RefusesAHugeImageFromItsHeader) {
  io::Bytes png = io::encode_png(noise(1, 1).view());
  png[18] = 0x50;  // The width's third byte.
  EXPECT_THAT([&] { io::decode_image(png, "wide.png"); },
              ThrowsMessage<io::FileError>(HasSubstr("20481x1, over the limit")));
}

TEST(ColorText, ReadsEveryLength) {
  EXPECT_EQ(io::parse_color("#F80"), (Color{255, 136, 0, 255}));
  EXPECT_EQ(io::parse_color("1a2B3c4d"), (Color{0x1a, 0x2b, 0x3c, 0x4d}));
  EXPECT_FALSE(io::parse_color("#12345"));
  EXPECT_FALSE(io::parse_color("#12345g"));
}

TEST(Json, TakesWhatEditorsSaveAndNamesTheFieldAtFault) {
  const io::Json document =
      io::Json::parse("\xef\xbb\xbf// a note\r\n{\"Pairs\": [{\"outer\": [1, true]}]}\r\n", "a.json");
  EXPECT_THAT([&] { document.field("pairs")[0].field("outer").point(); },
              ThrowsMessage<io::FileError>("a.json: Pairs[0].outer[1]: expected a number, found true"));
}

TEST(Json, SurvivesDeepNesting) {
  const std::string deep = std::string(100000, '[') + std::string(100000, ']');
  EXPECT_THROW(io::Json::parse(deep, "deep.json")[0][0].point(), io::FileError);
}

TEST(MeshExport, WritesPositionsFarFromZeroExactly) {
  const io::FlatMesh mesh = {
      {1e9, 0}, {{{0.125F, 0}, {1, 2, 3, 4}, {0, 1}}, {{1, 0}, {}, {}}, {{0, 0.1F}, {}, {}}}, {0, 1, 2}};
  const io::Json written = io::Json::parse(io::mesh_json(mesh), "mesh");
  EXPECT_THAT(written.field("positions").numbers(6),
              ElementsAre(1000000000.125, 0, 1000000001, 0, 1e9, double{0.1F}));
  EXPECT_EQ(written.field("colors")[3].number(), 4);
  EXPECT_THAT(io::mesh_obj(mesh), HasSubstr("v 1000000000.125 0 0\nvt 0 1\n"));
  EXPECT_THAT(io::mesh_obj(mesh), HasSubstr("f 1/1 2/2 3/3\n"));
}

TEST(OutputFiles, LeavesNothingBehindWithoutACommit) {
  const Workspace work;
  work.write("old.txt", "earlier");
  {
    io::OutputFiles files;
    files.add(work.path("old.txt"), "later");
    files.add(work.path("new/deeper/file.txt"), "later");
    EXPECT_THROW(files.add(work.path("old.txt/under-a-file"), "later"), io::FileError);
  }
  EXPECT_THAT(work.listing(), ElementsAre("old.txt"));
  EXPECT_EQ(work.read("old.txt"), "earlier");
}

TEST(OutputFiles, WritesThroughALinkAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const Workspace work;
  fs::permissions(work.write("real.txt", "earlier"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.txt", work.path("link.txt"));
  io::OutputFiles files;
  files.add(work.path("link.txt"), "later");
  files.commit();
  EXPECT_EQ(work.read("real.txt"), "later");
  EXPECT_TRUE(fs::is_symlink(work.path("link.txt")));
  EXPECT_EQ(fs::status(work.path("real.txt")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

}  // namespace
}  // namespace hariko::testing
