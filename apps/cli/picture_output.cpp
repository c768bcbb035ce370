#include "cli/picture_output.h"

#include "io/error.h"

namespace hariko::cli {

void declare_view(Arguments& arguments, gl::View& view) {
  arguments.choice("--view", view, {"shaded", "wireframe", "overdraw"}, "What a picture shows");
}

io::Bytes png_of(const std::string& path, const std::function<io::Image()>& draw) {
  try {
    return io::encode_png(draw().view());
  } catch (const gl::Error& error) {
    io::fail(path, "{}", error.what());
  }
}

void report_shaded_pixels(std::uint64_t count) {
  fmt::print(stderr, "shaded pixels: {}\n", count);
}

}  // namespace hariko::cli
