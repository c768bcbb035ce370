// The -o option of every command that makes a 2D mesh.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command_line.h"
#include "gl/picture.h"
#include "io/flat_mesh.h"

namespace hariko::cli {

class MeshOutput {
 public:
  MeshOutput() = default;
  /// For one file that is not named on the command line.
  explicit MeshOutput(const std::string& path) : paths_{path} {}

  void declare(Arguments& arguments);
  /// Throws UsageError for an extension that names no format. Call it before the work.
  void check() const;
  /// Writes every output or none. `more_json` is as in `io::mesh_json`.
  void write(const io::FlatMesh& mesh, std::string_view more_json = {}) const;

 private:
  std::vector<std::string> paths_;
  gl::PictureOptions picture_;
};

}  // namespace hariko::cli
