// Normals for outlines and displacement, which must not crack a mesh at its hard edges.
#pragma once

#include <cstdint>
#include <span>

#include "hariko/buffer.h"
#include "hariko/status.h"
#include "hariko/vector.h"

namespace hariko {

/// Gives each vertex the unit sum of the normals at its position, or zero where they cancel. Positions
/// within about 2^-15 of the mesh's radius are one. The three spans have one length. `firsts` becomes,
/// for each vertex, the number of the first vertex at its position.
Status smooth_normals(std::span<const Vec3> positions, std::span<const Vec3> normals, std::span<Vec3> smooth,
                      Buffer<std::uint32_t>& firsts);

}  // namespace hariko
