// What the commands that draw have in common.
#pragma once

#include <functional>
#include <string>

#include "cli/command_line.h"
#include "gl/view.h"
#include "io/file.h"

namespace hariko::cli {

void declare_view(Arguments& arguments, gl::View& view);

/// Encodes what `draw` returns. A gl::Error becomes a FileError that names `path`.
io::Bytes png_of(const std::string& path, const std::function<io::Image()>& draw);

/// Goes with the overdraw view. It is on standard error, as standard output may hold a mesh.
void report_shaded_pixels(std::uint64_t count);

}  // namespace hariko::cli
