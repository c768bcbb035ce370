// The files under shaders/, which are built into the program.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hariko::material {

enum class Language { glsl330, es300, hlsl };

struct ShaderFile {
  /// Relative to shaders/.
  std::string_view name;
  std::string_view text;
};

/// In the order of their names.
std::span<const ShaderFile> shader_files();

/// `source` after the language's prelude, with each `#include "name"` replaced by that file the first
/// time it is met. GLSL still needs its #version line. Throws std::invalid_argument for an unknown file.
std::string expand_shader(std::string_view source, Language language);

/// One stage of expanded GLSL, ready for the driver. The fragment stage defines HK_FRAGMENT.
std::string glsl_stage(std::string_view expanded, Language language, bool fragment);

/// Removes the first line from `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace hariko::material
