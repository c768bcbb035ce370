// What CPack makes.
#include <gmock/gmock.h>

#include "io/image_file.h"
#include "platforms/script.h"

namespace hariko::testing {
namespace {

using ::testing::HasSubstr;

const std::string deb = R"("$BUILD"/packages/hariko_)" HARIKO_VERSION "_*.deb";

TEST(Package, HoldsAProgramThatRunsItsDemoFromAnyFolder) {
  const Workspace folder;
  run(folder,
      "dpkg-deb -x " + deb + " root; mkdir elsewhere; cd elsewhere; ../root/usr/bin/hariko demo -o out");
  EXPECT_GT(io::read_image(folder.path("elsewhere/out/contact-sheet.png")).width, 1000);
  EXPECT_EQ(attempt(folder, R"(grep -qF "$SOURCE/shaders" root/usr/bin/hariko)").status, 1);
}

TEST(Package, DependsOnItsLibrariesAndOnADriver) {
  const std::string depends = run({}, "dpkg-deb -f " + deb + " Depends");
  EXPECT_THAT(depends, HasSubstr("libassimp"));
  EXPECT_THAT(depends, HasSubstr("libegl-mesa0"));
}

TEST(Package, AsAnArchiveHoldsTheSameFiles) {
  run({}, "dpkg-deb -x " + deb + R"( root; tar xf "$BUILD"/packages/hariko-)" HARIKO_VERSION R"(-*.tar.gz
diff -r root/usr hariko-*)");
}

}  // namespace
}  // namespace hariko::testing
