// What an alpha mask leaves of an object's triangles, as plain triangles.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.h"

namespace hariko::scene {

/// Three corners for each triangle, in the object's own space. With `alpha_mask`, they are cut along the
/// line where the alpha of the `texture` and `vertex_color` before it meets the cutoff. Throws FileError,
/// naming `file`, once these and `triangles_so_far` are more than one shadow takes.
std::vector<Vec3> masked_triangles(const Object& object, std::size_t triangles_so_far,
                                   const std::string& file);

}  // namespace hariko::scene
