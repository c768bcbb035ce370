#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/targets.h"
#include "io/file.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

TEST(Fuzzing, FindsNoFaultInTheInputsThatAreKept) {
  for (const fuzz::Target& target : fuzz::targets) {
    int count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_path("tests/fuzz/inputs/" + std::string(target.name)))) {
      EXPECT_EXIT((target.run(io::read_file(entry.path())), std::exit(0)), ::testing::ExitedWithCode(0), "")
          << entry.path();
      ++count;
    }
    EXPECT_GT(count, 0) << target.name;
  }
}

}  // namespace
}  // namespace hariko::testing
