#include "material/shader_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace hariko::material {
namespace {

constexpr ShaderFile embedded[] = {
#include "shader_table.inc"
};

std::string_view text_of(std::string_view name) {
  const auto* found = std::ranges::find(embedded, name, &ShaderFile::name);
  if (found == std::end(embedded)) {
    throw std::invalid_argument(fmt::format("there is no shader file \"{}\"", name));
  }
  return found->text;
}

void append_expanded(std::string_view source, std::set<std::string_view>& included, std::string& out) {
  constexpr std::string_view directive = "#include \"";
  while (!source.empty()) {
    std::string_view line = take_line(source);
    if (!line.starts_with(directive)) {
      out.append(line).push_back('\n');
      continue;
    }
    line.remove_prefix(directive.size());
    const std::string_view name = line.substr(0, line.find('"'));
    if (included.insert(name).second) {
      append_expanded(text_of(name), included, out);
    }
  }
}

}  // namespace

std::span<const ShaderFile> shader_files() {
  return embedded;
}

std::string expand_shader(std::string_view source, Language language) {
  std::string out(text_of(language == Language::hlsl ? "prelude/hlsl.hlsl" : "prelude/glsl.glsl"));
  std::set<std::string_view> included;
  append_expanded(source, included, out);
  return out;
}

std::string glsl_stage(std::string_view expanded, Language language, bool fragment) {
  constexpr std::string_view es_version =
      "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
  return fmt::format("{}{}{}", language == Language::es300 ? es_version : "#version 330 core\n",
                     fragment ? "#define HK_FRAGMENT\n" : "", expanded);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

}  // namespace hariko::material
