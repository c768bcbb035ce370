// The Windows and arm64 builds against the native one.
#include <gmock/gmock.h>

#include <optional>

#include "platforms/script.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

const std::string scenes = R"( -std=c99 -O1 "$SCENES/determinism.c" "$SCENES/scenes.c" )";

/// The program gives the pinned hashes, goes on from a native save, and writes one that the native
/// program goes on from.
void expect_same_scenes(const Workspace& folder, const std::string& program) {
  const std::string native = R"("$BUILD/tests/capi/determinism" --expect hashes.txt )";
  run(folder, R"(cp "$SCENES/hashes.txt" .; )" + native + "--save native.save");
  run(folder, program + " --expect hashes.txt --load native.save --save other.save");
  run(folder, native + "--load other.save; cmp native.save other.save");
}

TEST(Arm64, GivesTheSameBytes) {
  const Workspace folder;
  run(folder, "aarch64-linux-gnu-gcc" + scenes +
                  R"(-I "$SOURCE/include" "$SOURCE/build-arm64/lib/libhariko.a" -lm -static -o scenes)");
  expect_same_scenes(folder, "qemu-aarch64 scenes");
}

/// Everything comes from the zip that users get.
class Windows : public ::testing::Test {
 protected:
  void SetUp() override {
    run(folder, R"(cmake -E tar xf "$SOURCE"/build-windows/packages/hariko-)" HARIKO_VERSION
                "-*.zip; mv hariko-* unzipped");
  }
  static void SetUpTestSuite() { drive.emplace(); }
  static void TearDownTestSuite() {
    attempt({}, environment() + "wineserver --kill");
    drive.reset();
  }
  static std::string environment() {
    return "LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= WINEPREFIX='" +
           drive->path("wine") + "' ";
  }

  /// Outside the checkout, as it links to the root of the file system, and tools follow that link.
  static inline std::optional<Workspace> drive;
  const std::string exe = environment() + "wine unzipped/bin/hariko.exe ";
  const std::string native = R"("$BUILD/hariko" )";
  Workspace folder;
};

TEST_F(Windows, TheDllGivesTheSameBytes) {
  run(folder, "x86_64-w64-mingw32-gcc-posix" + scenes +
                  "-I unzipped/include -L unzipped/lib -lhariko_import -o unzipped/bin/scenes.exe");
  expect_same_scenes(folder, environment() + "wine unzipped/bin/scenes.exe");
}

TEST_F(Windows, ExportsTheSameMeshesOverOldOnesUnderJapaneseNames) {
  folder.write("線 1.csv", "x,y\r\n0,0\r\n80,120\r\n160,0\r\n");
  const std::string stroke = "stroke '線 1.csv' --width 16 --join round ";
  run(folder, native + stroke + "-o a.glb -o a.obj -o a.json");
  for (int round = 0; round < 2; ++round) {
    run(folder, exe + stroke + R"(-o '出力\b.glb' -o 出力/b.obj -o "Z:$PWD/出力/b.json")");
  }
  run(folder, "cmp a.glb 出力/b.glb; cmp a.obj 出力/b.obj; cmp a.json 出力/b.json");
}

TEST_F(Windows, BakesTheSameImpostorFromAGltfWithEmbeddedData) {
  // One triangle: (0, 0, 0), (1, 0, 0) and (0, 1, 0).
  folder.write("leaf.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36,
      "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  // The PNG files come from different compressors, and the DDS files hold the same pixels.
  const std::string bake = "impostor leaf.gltf --views 4 --size 128 --dds ";
  run(folder, native + bake + "-o a; " + exe + bake + "-o 葉");
  run(folder, "cmp a/impostor.json 葉/impostor.json; cmp a/albedo.dds 葉/albedo.dds");
  run(folder, exe + "compare leaf.gltf 葉 --pixels 32");
}

TEST_F(Windows, BakesTheSameFox) {
  HARIKO_SKIP_WITHOUT_DATA();
  const std::string fox = "'" + data_path("models/Fox.glb") + "' ";
  run(folder, "cp " + fox + ".; " + native + "impostor Fox.glb --size 512 -o a; " + exe +
                  "impostor Fox.glb --size 512 -o b");
  const std::string compare = native + "compare Fox.glb --json --pixels 32 ";
  EXPECT_EQ(run(folder, compare + "a"), run(folder, compare + "b"));
}

TEST_F(Windows, NamesWhatItWasBuiltWithout) {
  folder.write("a.csv", "0 0\n9 9\n");
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("a.webp", "RIFF....WEBPVP8 ");
  for (const auto& [arguments, option] : {std::pair("stroke a.csv --width 2 -o a.png", "GL"),
                                          {"demo -o out", "GL"},
                                          {"impostor a.obj -o out", "ASSIMP"},
                                          {"trace a.webp -o a.json", "WEBP"}}) {
    const Outcome outcome = attempt(folder, exe + arguments);
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(std::string("HARIKO_WITH_") + option + "=OFF"));
  }
}

}  // namespace
}  // namespace hariko::testing
