// Generates the shader that applies a material's effects in order.
#pragma once

#include <array>
#include <string>

#include "material/material.h"
#include "material/shader_source.h"

namespace hariko::material {

/// The uniform or texture that carries one of an effect's parameters: "toon_steps".
std::string uniform_name(const Effect& effect, std::string_view parameter);

/// A composed shader is these joints, with each effect's first piece between the first two, each one's
/// second piece between the next two, and so on. The catalogue lists both, so that an engine can compose
/// materials at run time by joining strings.
extern const std::array<std::string_view, 5> joints;
std::array<std::string, 4> pieces_of(const Effect& effect);

/// The effects' sources and uniforms, and hk_material_vertex, hk_material_surface and
/// hk_material_light, for any language. Parameter values play no part. With no lighting model the
/// material is unlit.
std::string compose(const Material& material);

/// A whole shader that includes nothing: `compose`, with the language's prelude and entry points.
/// GLSL holds both stages, and still needs `glsl_stage`.
std::string standalone_shader(const Material& material, Language language);

}  // namespace hariko::material
