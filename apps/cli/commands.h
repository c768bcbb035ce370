// The program's commands. Each is defined in a file of its own.
#pragma once

#include <memory>

#include "cli/command_line.h"

namespace hariko::cli {

std::unique_ptr<Command> frame_command();
std::unique_ptr<Command> stroke_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> impostor_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> shadow_command();
std::unique_ptr<Command> material_command();
std::unique_ptr<Command> gallery_command();
std::unique_ptr<Command> cut_command();
std::unique_ptr<Command> polygon_command();
std::unique_ptr<Command> demo_command();
/// In apps/studio, where that is built.
std::unique_ptr<Command> studio_command();

/// Fails with a message that names the build option.
std::unique_ptr<Command> left_out_command(std::string_view feature, std::string_view option);

}  // namespace hariko::cli
