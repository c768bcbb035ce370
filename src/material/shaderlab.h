// A material as a Unity shader, for the built-in pipeline and URP. It includes its library and its
// entry points from the Unity package.
#pragma once

#include <string>

#include "material/material.h"

namespace hariko::material {

/// What the shader draws.
enum class Subject { mesh, impostor };

/// Its name is "Hariko/" and the effects. Throws std::invalid_argument for an effect that Unity, or an
/// impostor, cannot draw.
std::string shaderlab(const Material& material, Subject subject);

}  // namespace hariko::material
