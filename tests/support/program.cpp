#include "support/program.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/data.h"

namespace hariko::testing {

namespace fs = std::filesystem;

Workspace::Workspace() : root_((fs::temp_directory_path() / "hariko-test-XXXXXX").string()) {
  EXPECT_NE(mkdtemp(root_.data()), nullptr);
  fs::create_directory(root_ + "/work");
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Workspace::path(const std::string& name) const {
  return root_ + "/work/" + name;
}

std::string Workspace::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string Workspace::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
  return bytes.str();
}

bool Workspace::has(const std::string& name) const {
  return fs::exists(path(name));
}

std::vector<std::string> Workspace::listing() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(path(""))) {
    names.push_back(entry.path().lexically_relative(path("")).string());
  }
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::shell(const std::string& command) const {
  const int ended =
      std::system(fmt::format("cd '{}' && ({}) >../out 2>../err </dev/null", path(""), command).c_str());
  return {WIFEXITED(ended) ? WEXITSTATUS(ended) : -1, read("../out"), read("../err")};
}

Outcome Workspace::hariko(const std::string& arguments, const std::string& environment) const {
  return shell(fmt::format("{} '{}' {}", environment, HARIKO_PROGRAM, arguments));
}

std::string Workspace::gltf_complaints(const std::string& names) const {
  const Outcome outcome =
      shell(fmt::format("node '{}' {}", source_path("tests/support/validate_gltf.js"), names));
  return outcome.status == 0 ? "" : "rejected: " + outcome.err;
}

std::string program_path() {
  return HARIKO_PROGRAM;
}

void expect_refusal(const Outcome& outcome, const std::string& file, const std::string& cause) {
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  EXPECT_NE(outcome.err.find(file), std::string::npos) << outcome.err;
  EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
}

}  // namespace hariko::testing
