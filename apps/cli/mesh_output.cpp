#include "cli/mesh_output.h"

#include <fmt/core.h>

#include "cli/picture_output.h"
#include "io/mesh_export.h"
#include "io/output_files.h"

namespace hariko::cli {
namespace {

enum class Format { json, glb, obj, png };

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
  if (extension == ".png") {
    return Format::png;
  }
  throw UsageError(fmt::format("{}: the output's extension must be .json, .glb, .obj or .png", path));
}

io::Image picture_of(const io::FlatMesh& mesh, const gl::PictureOptions& options) {
  if (options.view == gl::View::overdraw) {
    report_shaded_pixels(gl::count_shaded_pixels(mesh, options));
  }
  return gl::draw_picture(mesh, options);
}

}  // namespace

void MeshOutput::declare(Arguments& arguments) {
  arguments
      .add("-o,--output", paths_,
           "A .json, .glb, .obj or .png file, or - for JSON on standard output; may repeat")
      .value_name("OUT")
      .required();
  declare_view(arguments, picture_.view);
  arguments.add("--background", picture_.background, "A picture's background");
  arguments.add("--pixels-per-unit", picture_.pixels_per_unit,
                "A picture's scale; 0 means 1, unless the mesh is tiny or huge");
}

void MeshOutput::check() const {
  for (const std::string& path : paths_) {
    format_of(path);
  }
  if (picture_.pixels_per_unit < 0) {
    throw UsageError("--pixels-per-unit must not be negative");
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
      case Format::png:
        files.add(path, png_of(path, [&] { return picture_of(mesh, picture_); }));
        break;
    }
  }
  files.commit();
}

}  // namespace hariko::cli
