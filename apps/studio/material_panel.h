// Controls for a material, made from its effects' declarations, and the file that keeps the result.
#pragma once

#include <span>

#include "io/output_files.h"
#include "scene/scene.h"
#include "studio/file_dialog.h"

namespace hariko::studio {

/// Sets `is_edited` when the material changes. An image is chosen later, so both must outlast the dialog.
void show_material(material::Material& material, bool& is_edited, FileDialog& files);

/// Writes a scene with a ball of each material, under the lights and shadows of `lit`. Its textures go
/// beside it.
void write_look(std::span<const material::Material* const> materials, const scene::Scene& lit,
                const std::string& file, io::OutputFiles& files);

}  // namespace hariko::studio
