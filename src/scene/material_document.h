// A material as a scene document writes it: "toon", {"effect": "toon", "steps": 2}, or an array of those.
#pragma once

#include <functional>
#include <memory>

#include "io/json.h"
#include "material/material.h"

namespace hariko::scene {

/// Finds the image that a document's text names.
using ImageSource = std::function<std::shared_ptr<const io::Image>(const io::Json& name)>;

/// Adds the effects to `material`. Throws FileError, listing the valid names for an unknown one.
void read_material(const io::Json& description, const ImageSource& images, material::Material& material);

}  // namespace hariko::scene
