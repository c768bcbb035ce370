// Runs the hariko program as a user would, in a folder of its own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hariko::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder, removed with the object. Names are relative to it.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::string path(const std::string& name) const;
  /// Returns the file's full path.
  std::string write(const std::string& name, std::string_view bytes) const;
  /// Empty for a missing file.
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const;
  /// Every file and folder, sorted.
  std::vector<std::string> listing() const;

  Outcome shell(const std::string& command) const;
  /// `arguments` and `environment` ("NAME=value ...") are shell text.
  Outcome hariko(const std::string& arguments, const std::string& environment = "") const;
  /// What the Khronos validator holds against the files that the shell text names: empty when valid.
  std::string gltf_complaints(const std::string& names) const;

 private:
  std::string root_;
};

/// For shell text that runs the program in some other way.
std::string program_path();

/// Expects exit status 1 and one line on standard error that holds both `file` and `cause`.
void expect_refusal(const Outcome& outcome, const std::string& file, const std::string& cause);

}  // namespace hariko::testing
