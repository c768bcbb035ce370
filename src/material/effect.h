// Effects, the parts of a material. Each is declared once, in the comments of its shader source.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hariko::material {

/// Up to four numbers. A colour is linear, with straight alpha.
using Value = std::array<float, 4>;

struct Parameter {
  std::string name;
  std::string description;
  /// 1 to 3, or 4 for a colour.
  int components = 1;
  Value initial{};
  /// The default as it is declared.
  std::string initial_text;
  /// Bounds each component.
  float low = 0;
  float high = 1;

  bool is_color() const { return components == 4; }
};

/// A texture that is not given is white.
struct TextureSlot {
  std::string name;
  std::string description;
  bool is_color = true;
  bool repeats = true;
  /// The parameter struct ends with `float has_NAME;`, which is 1 when the texture is given.
  bool has_flag = false;
};

/// Render state. A material's is the union of its effects'.
enum State : unsigned {
  lighting = 1U << 0,       ///< A lighting model: a material has one.
  blend = 1U << 1,          ///< Premultiplied blending, back to front, with no depth write.
  both_faces = 1U << 2,     ///< No culling.
  depth_prepass = 1U << 3,  ///< Depth is drawn before colour.
  depth_only = 1U << 4,     ///< No colour, and drawn before other objects.
  hull = 1U << 5,           ///< An outline pass.
  points = 1U << 6,         ///< Vertices in place of triangles.
  discards = 1U << 7,       ///< Fragments may be cut away.
};

/// In the order of the bits.
inline constexpr std::array<std::string_view, 8> state_names = {
    "lighting", "blend", "both_faces", "depth_prepass", "depth_only", "hull", "points", "discards"};

struct Effect {
  std::string name;
  std::string description;
  std::string source;
  /// In the order of the struct's fields.
  std::vector<Parameter> parameters;
  /// In the order in which the surface and light functions take them.
  std::vector<TextureSlot> textures;
  unsigned state = 0;
  /// The parameter that bounds how far the vertex stage moves a vertex, or "nothing". Empty if undeclared.
  std::string moves;
  bool has_vertex_stage = false;
  bool has_surface_stage = false;
  bool has_light_stage = false;

  bool moves_vertices() const { return has_vertex_stage && moves != "nothing"; }
};

/// Reads the declarations that docs/shaders.md describes. Throws std::invalid_argument, quoting the line.
Effect parse_effect(std::string_view source);

/// The effects under shaders/effects, by name.
std::span<const Effect> built_in_effects();

/// Ignores letter case. Throws std::invalid_argument with a message that lists the valid names.
const Effect& find_effect(std::string_view name);

}  // namespace hariko::material
