#include "gl/program.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <array>

#include "material/shader_source.h"

namespace hariko::gl {
namespace {

[[noreturn]] void refuse(const char* what, PFNGLGETSHADERINFOLOGPROC get_log, GLuint object) {
  std::array<char, 2048> log{};
  get_log(object, log.size(), nullptr, log.data());
  std::string_view lines = log.data();
  throw Error(fmt::format("the driver refused {}: {}", what, material::take_line(lines)));
}

Handle compile(GLenum stage, const std::string& source) {
  Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    refuse(stage == GL_VERTEX_SHADER ? "a vertex shader" : "a fragment shader", glGetShaderInfoLog,
           shader.id());
  }
  return shader;
}

}  // namespace

Program::Program(std::string_view source)
    : handle_(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  using material::Language;
  const Language language = epoxy_is_desktop_gl() ? Language::glsl330 : Language::es300;
  const std::string expanded = material::expand_shader(source, language);
  const Handle vertex = compile(GL_VERTEX_SHADER, material::glsl_stage(expanded, language, false));
  const Handle fragment = compile(GL_FRAGMENT_SHADER, material::glsl_stage(expanded, language, true));
  glAttachShader(handle_.id(), vertex.id());
  glAttachShader(handle_.id(), fragment.id());
  glLinkProgram(handle_.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(handle_.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    refuse("a shader program", glGetProgramInfoLog, handle_.id());
  }
}

Program::Uniform& Program::uniform(std::string_view name) {
  auto found = uniforms_.find(name);
  if (found == uniforms_.end()) {
    found = uniforms_.emplace(name, Uniform{}).first;
    found->second.location = glGetUniformLocation(handle_.id(), found->first.c_str());
  }
  return found->second;
}

void Program::use() const {
  glUseProgram(handle_.id());
}

void Program::set(std::string_view name, int value) {
  glUniform1i(uniform(name).location, value);
}

void Program::set(std::string_view name, float value) {
  glUniform1f(uniform(name).location, value);
}

void Program::set(std::string_view name, Vec2 value) {
  glUniform2f(uniform(name).location, value.x, value.y);
}

void Program::set(std::string_view name, Vec3 value) {
  glUniform3f(uniform(name).location, value.x, value.y, value.z);
}

void Program::set(std::string_view name, Vec4 value) {
  glUniform4f(uniform(name).location, value.x, value.y, value.z, value.w);
}

void Program::set(std::string_view name, std::span<const float> components) {
  const std::array setters = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  setters.at(components.size() - 1)(uniform(name).location, 1, components.data());
}

void Program::set(std::string_view name, std::span<const Vec4> values) {
  glUniform4fv(uniform(name).location, static_cast<GLsizei>(values.size()),
               reinterpret_cast<const float*>(values.data()));
}

void Program::set(std::string_view name, const Mat4& value) {
  glUniformMatrix4fv(uniform(name).location, 1, GL_FALSE, value.m.data());
}

void Program::set(std::string_view name, const Texture& texture) {
  Uniform& sampler = uniform(name);
  if (sampler.location < 0) {
    return;
  }
  if (sampler.texture_unit == 0) {
    sampler.texture_unit = ++texture_units_;
    glUniform1i(sampler.location, sampler.texture_unit);
  }
  glActiveTexture(GL_TEXTURE0 + sampler.texture_unit);
  glBindTexture(GL_TEXTURE_2D, texture.id());
}

}  // namespace hariko::gl
