// What answers for the commands and pictures that this build leaves out.
#include "cli/commands.h"
#include "gl/picture.h"
#include "io/error.h"

namespace hariko::cli {
namespace {

class LeftOut : public Command {
 public:
  explicit LeftOut(std::string cause) : cause_(std::move(cause)) {}

  void declare(Arguments& arguments) override { arguments.accept_anything("Not in this build"); }
  void run() override { throw std::runtime_error(cause_); }

 private:
  std::string cause_;
};

}  // namespace

std::unique_ptr<Command> left_out_command(std::string_view feature, std::string_view option) {
  return std::make_unique<LeftOut>(io::left_out(feature, option));
}

}  // namespace hariko::cli

#if !HARIKO_WITH_GL
namespace hariko {

std::unique_ptr<cli::Command> cli::render_command() {
  return left_out_command("renderer", "HARIKO_WITH_GL");
}

std::unique_ptr<cli::Command> cli::gallery_command() {
  return render_command();
}

std::unique_ptr<cli::Command> cli::demo_command() {
  return render_command();
}

io::Image gl::draw_picture(const io::FlatMesh& /*mesh*/, const PictureOptions& /*options*/) {
  throw Error(io::left_out("renderer", "HARIKO_WITH_GL"));
}

std::uint64_t gl::count_shaded_pixels(const io::FlatMesh& /*mesh*/, const PictureOptions& /*options*/) {
  throw Error(io::left_out("renderer", "HARIKO_WITH_GL"));
}

}  // namespace hariko
#endif
