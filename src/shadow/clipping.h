// The shadow of one triangle.
#pragma once

#include <array>
#include <span>

#include "shadow/projection.h"

namespace hariko::shadow {

/// A corner of a caster: its shadow's U and V, each times w, then its own height, then w.
using Corner = glm::dvec4;

/// From the world to a Corner.
glm::dmat4 corner_matrix(const Projection& projection);

/// A convex outline in the receiver's U and V.
struct Outline {
  /// A triangle gains a corner from each clipping plane, and perhaps more from round-off.
  std::array<Point, 16> points;
  std::size_t size = 0;
};

/// The shadow of the part that is above the plane and below the light, within the receiver; it is
/// counter-clockwise, or empty. Triangles that share an edge get the very same points along it.
Outline shadow_of(const Corner& a, const Corner& b, const Corner& c);

}  // namespace hariko::shadow
