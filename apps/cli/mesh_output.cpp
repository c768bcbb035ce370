#include "cli/mesh_output.h"

#include <fmt/core.h>

#include "io/mesh_export.h"
#include "io/output_files.h"

namespace hariko::cli {
namespace {

enum class Format { json, glb, obj };

Format format_of(const std::string& path) {
  const std::string extension = io::extension_of(path);
  if (path == "-" || extension == ".json") {
    return Format::json;
  }
  if (extension == ".glb") {
    return Format::glb;
  }
  if (extension == ".obj") {
    return Format::obj;
  }
  throw UsageError(fmt::format("{}: the output's extension must be .json, .glb, .obj or .png", path));
}

}  // namespace

void MeshOutput::declare(Arguments& arguments) {
  arguments
      .add("-o,--output", paths_,
           "A .json, .glb, .obj or .png file, or - for JSON on standard output; may repeat")
      .value_name("OUT")
      .required();
}

void MeshOutput::check() const {
  for (const std::string& path : paths_) {
    format_of(path);
  }
}

void MeshOutput::write(const io::FlatMesh& mesh, std::string_view more_json) const {
  io::OutputFiles files;
  for (const std::string& path : paths_) {
    switch (format_of(path)) {
      case Format::json:
        files.add(path, io::mesh_json(mesh, more_json));
        break;
      case Format::glb:
        files.add(path, io::mesh_glb(mesh));
        break;
      case Format::obj:
        files.add(path, io::mesh_obj(mesh));
        break;
    }
  }
  files.commit();
}

}  // namespace hariko::cli
