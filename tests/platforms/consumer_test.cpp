// Programs outside the checkout, built in each way that the manual gives.
#include <gmock/gmock.h>

#include "platforms/script.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

const std::string copy_programs =
    R"(cp "$SOURCE/examples/hello.cpp" "$SCENES"/scenes.[ch] "$SCENES/determinism.c" .
)";
/// The install is moved, so that a path that was fixed in it would show.
const std::string install = R"(cmake --install "$BUILD" --prefix first; mv first moved
)";
const std::string check_hashes = R"( --expect "$SCENES/hashes.txt"
)";

TEST(Consumer, InCppFindsTheInstalledPackage) {
  const Workspace folder;
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(game CXX)
find_package(hariko )" HARIKO_VERSION R"( REQUIRED)
add_executable(game hello.cpp)
target_link_libraries(game PRIVATE hariko::runtime))");
  run(folder,
      copy_programs + install + R"(cmake -G Ninja -B b -DCMAKE_PREFIX_PATH="$PWD/moved"; cmake --build b)");
  EXPECT_THAT(run(folder, "b/game"), HasSubstr("upload page"));
}

TEST(Consumer, InPlainCFindsTheStaticAndSharedLibraries) {
  const Workspace folder;
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(game C)
find_package(hariko REQUIRED)
foreach(kind static shared)
  add_executable(${kind} determinism.c scenes.c)
  target_link_libraries(${kind} PRIVATE hariko::${kind})
endforeach())");
  run(folder, copy_programs + install +
                  R"(cmake -G Ninja -B b -DCMAKE_PREFIX_PATH="$PWD/moved"; cmake --build b
)" + "b/shared" + check_hashes +
                  "rm -r moved; b/static" + check_hashes);
}

TEST(Consumer, BuildsWithPkgConfig) {
  const Workspace folder;
  run(folder, copy_programs + install + R"(export PKG_CONFIG_PATH=$(find moved -name pkgconfig)
cc -std=c99 determinism.c scenes.c $(pkg-config --cflags --libs hariko) -o shared
cc -std=c99 -static determinism.c scenes.c $(pkg-config --static --cflags --libs hariko) -o static
c++ -std=c++20 hello.cpp $(pkg-config --cflags --libs hariko++) -o hello
LD_LIBRARY_PATH=$(pkg-config --variable=libdir hariko) ./shared)" +
                  check_hashes + "./static" + check_hashes);
  EXPECT_THAT(run(folder, "./hello"), HasSubstr("upload page"));
}

TEST(Consumer, FetchesTheRuntimeWithNoneOfTheToolsDependencies) {
  const Workspace folder;
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(game CXX)
include(FetchContent)
FetchContent_Declare(hariko GIT_REPOSITORY "file://)" HARIKO_SOURCE R"(" GIT_TAG ${commit})
FetchContent_MakeAvailable(hariko)
add_executable(game hello.cpp)
target_link_libraries(game PRIVATE hariko::destructible))");
  run(folder, copy_programs + R"sh(cmake -G Ninja -B b -Dcommit="$(git -C "$SOURCE" rev-parse HEAD)" \
  -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
cmake --build b --target game)sh");
  EXPECT_THAT(run(folder, "b/game"), HasSubstr("upload page"));
}

}  // namespace
}  // namespace hariko::testing
