// The effects' declarations as JSON, from which engine wrappers and editor controls are made.
#pragma once

#include <string>

#include "material/material.h"

namespace hariko::material {

/// Every built-in effect. docs/shaders.md describes the fields.
std::string catalogue_json();

/// The effects of one material, in order.
std::string catalogue_json(const Material& material);

}  // namespace hariko::material
