// Every shading function gives the same values as C++ and on the GL driver.
#include <epoxy/gl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <random>

#include "gl/mesh.h"
#include "gl/program.h"
#include "gl/target.h"
#include "io/file.h"
#include "material/compose.h"
#include "prelude/cpp.h"
#include "support/data.h"

namespace hariko::shader {
#include "effect_sources.inc"
#include "probes.glsl"
}  // namespace hariko::shader

namespace hariko::testing {
namespace {

using shader::probe_input;
using shader::vec4;

constexpr float tolerance = 1e-4F;
constexpr int sample_count = 96;
constexpr int map_side = 4;

/// A probe's result, from the numbers of an effect's parameter struct.
using Stage = std::function<vec4(const std::vector<float>& parameters, probe_input input, int part)>;

vec4 texel(int x, int y) {
  return {0.1F + 0.2F * x, 0.05F + 0.1F * y, 0.9F - 0.1F * x, 0.4F + 0.15F * y};
}

shader::hk_texture map() {
  static const std::function<vec4(shader::vec2, float)> nearest = [](shader::vec2 uv, float /*lod*/) {
    const glm::ivec2 at(glm::clamp(uv * float{map_side}, 0.0F, map_side - 0.5F));
    return texel(at.x, at.y);
  };
  return nearest;
}

template <class Parameters>
Parameters unpack(const std::vector<float>& numbers) {
  Parameters parameters{};
  EXPECT_EQ(sizeof(parameters), numbers.size() * sizeof(float)) << "the declarations miss a field";
  std::memcpy(static_cast<void*>(&parameters), numbers.data(),
              std::min(sizeof(parameters), numbers.size() * sizeof(float)));
  return parameters;
}

template <class P>
Stage stage_of(shader::hk_vertex (*function)(P, shader::hk_vertex, float)) {
  return [=](const std::vector<float>& numbers, probe_input i, int part) {
    return probe_vertex_part(function(unpack<P>(numbers), probe_vertex(i), probe_fragment(i).time), part);
  };
}

template <class P, class... Maps>
Stage stage_of(shader::hk_surface (*function)(P, shader::hk_surface, shader::hk_fragment, Maps...)) {
  return [=](const std::vector<float>& numbers, probe_input i, int part) {
    return probe_surface_part(
        function(unpack<P>(numbers), probe_surface(i), probe_fragment(i), static_cast<Maps>(map())...), part);
  };
}

template <class P, class... Maps>
Stage stage_of(shader::vec3 (*function)(P, shader::hk_surface, shader::hk_fragment, shader::hk_light,
                                        Maps...)) {
  return [=](const std::vector<float>& numbers, probe_input i, int /*part*/) {
    return vec4(function(unpack<P>(numbers), probe_surface(i), probe_fragment(i), probe_light(i),
                         static_cast<Maps>(map())...),
                0);
  };
}

/// Evaluates one GLSL expression of `i` and `part` for one sample at a time.
class Driver {
 public:
  Driver(const std::string& declarations, const std::string& expression)
      : program(fmt::format(R"({}
{}
#ifdef HK_FRAGMENT
uniform vec4 numbers[4];
uniform sampler2D map;
out vec4 result;
void main() {{
    probe_input i = probe_input(numbers[0], numbers[1], numbers[2], numbers[3]);
    int part = int(gl_FragCoord.x);
    result = {};
}}
#else
#include "entry/fill.glsl"
#endif)",
                            declarations, io::read_file(source_path("tests/material/probes/probes.glsl")),
                            expression)) {
    std::vector<vec4> texels(map_side * map_side);
    for (int i = 0; i < map_side * map_side; ++i) {
      texels[i] = texel(i % map_side, i / map_side);
    }
    texture = gl::Texture(map_side, map_side, gl::Format::rgba32f);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, map_side, map_side, GL_RGBA, GL_FLOAT, texels.data());
    program.use();
    program.set("map", texture);
  }

  std::vector<Vec4> evaluate(const probe_input& input) {
    program.set("numbers", std::span(reinterpret_cast<const Vec4*>(&input), 4));
    target_.clear();
    nothing_.draw_unindexed(3);
    return target_.read_floats();
  }

  gl::Program program;
  gl::Texture texture;

 private:
  gl::Target target_{PROBE_LIBRARY_PARTS, 1, {.format = gl::Format::rgba32f}};
  gl::Mesh nothing_;
};

class Parity : public ::testing::Test {
 protected:
  float random() { return static_cast<float>(engine_() >> 8) / (1 << 24); }

  probe_input random_input() {
    const auto four = [&] { return vec4{random(), random(), random(), random()}; };
    return {four(), four(), four(), four()};
  }

  /// Values near the defaults, but never 0, which would switch a feature off. Sets the uniforms too.
  std::vector<float> random_parameters(const material::Effect& effect, Driver& driver) {
    std::vector<float> numbers;
    for (const material::Parameter& parameter : effect.parameters) {
      for (int i = 0; i < parameter.components; ++i) {
        const float varied = parameter.initial[i] * (0.6F + 0.4F * random());
        numbers.push_back(std::clamp(varied == 0 ? random() : varied, parameter.low, parameter.high));
      }
      driver.program.set(uniform_name(effect, parameter.name),
                         std::span<const float>(numbers).last(parameter.components));
    }
    for (const material::TextureSlot& slot : effect.textures) {
      driver.program.set(uniform_name(effect, slot.name), driver.texture);
      if (slot.has_flag) {
        numbers.push_back(std::round(random()));
        driver.program.set(uniform_name(effect, "has_" + slot.name), numbers.back());
      }
    }
    return numbers;
  }

  static float difference(vec4 a, Vec4 b) {
    const vec4 apart = glm::abs(a - vec4(b.x, b.y, b.z, b.w));
    return glm::any(glm::isnan(apart)) ? 1 : std::max({apart.x, apart.y, apart.z, apart.w});
  }

 private:
  gl::HeadlessContext context_;
  std::mt19937 engine_{7};
};

TEST_F(Parity, TheLibraryAgreesAsCppAndOnTheDriver) {
  Driver driver("", "probe_library_part(i, part, map)");
  for (int sample = 0; sample < sample_count; ++sample) {
    const probe_input input = random_input();
    const std::vector<Vec4> drawn = driver.evaluate(input);
    for (int part = 0; part < PROBE_LIBRARY_PARTS; ++part) {
      ASSERT_LE(difference(probe_library_part(input, part, map()), drawn[part]), tolerance)
          << "part " << part;
    }
  }
}

TEST_F(Parity, EveryEffectAgreesAsCppAndOnTheDriver) {
  const std::map<std::string, Stage> stages = {
#include "effect_stages.inc"
  };
  // The stage of each pixel of the driver's result, and its part of that stage's result.
  constexpr std::pair<const char*, int> pixels[] = {{"surface", 0}, {"surface", 1}, {"surface", 2},
                                                    {"surface", 3}, {"vertex", 0},  {"vertex", 1},
                                                    {"light", 0}};
  constexpr const char* expression = R"(
      part < 4 ? probe_surface_part(hk_material_surface(probe_surface(i), probe_fragment(i)), part) :
      part < 6 ? probe_vertex_part(hk_material_vertex(probe_vertex(i), probe_fragment(i).time), part - 4) :
      vec4(hk_material_light(probe_surface(i), probe_fragment(i), probe_light(i)), 0.0))";
  std::size_t compared = 0;
  for (const material::Effect& effect : material::built_in_effects()) {
    compared += effect.has_vertex_stage + effect.has_surface_stage + effect.has_light_stage;
    Driver driver(material::compose({effect.name}), expression);
    float worst = 0;
    for (int sample = 0; sample < sample_count; ++sample) {
      const std::vector<float> parameters = random_parameters(effect, driver);
      const probe_input input = random_input();
      const std::vector<Vec4> drawn = driver.evaluate(input);
      for (std::size_t i = 0; i < std::size(pixels); ++i) {
        const auto stage = stages.find(fmt::format("hk_{}_{}", effect.name, pixels[i].first));
        if (stage != stages.end()) {
          worst = std::max(worst, difference(stage->second(parameters, input, pixels[i].second), drawn[i]));
        }
      }
    }
    EXPECT_LE(worst, tolerance) << effect.name;
    RecordProperty(effect.name, fmt::format("{:.1e}", worst));
  }
  EXPECT_EQ(compared, stages.size());
}

}  // namespace
}  // namespace hariko::testing
