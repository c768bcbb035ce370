// Sutherland and Hodgman's clipping, in homogeneous coordinates.
#include "shadow/clipping.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace hariko::shadow {
namespace {

/// Keeps the light's own position, whose shadow is nowhere, out of the division.
constexpr double least_w = 1e-9;
constexpr std::size_t plane_count = 6;

struct Corners {
  std::array<Corner, Outline{}.points.size()> at;
  std::size_t size = 0;

  void add(const Corner& corner) {
    if (size < at.size()) {
      at[size++] = corner;
    }
  }
};

/// Not negative on the side that casts.
double side(const Corner& corner, std::size_t plane) {
  const std::array<double, plane_count> sides = {corner.z, corner.w - least_w,  corner.x,
                                                 corner.y, corner.w - corner.x, corner.w - corner.y};
  return sides[plane];
}

/// Always from the inside, so that it does not depend on which way the edge runs.
Corner crossing(const Corner& inside, const Corner& outside, std::size_t plane) {
  const double depth = side(inside, plane);
  return inside + (outside - inside) * (depth / (depth - side(outside, plane)));
}

Corners clipped(const Corners& corners, std::size_t plane) {
  Corners kept;
  for (std::size_t i = 0; i < corners.size; ++i) {
    const Corner& from = corners.at[i];
    const Corner& to = corners.at[(i + 1) % corners.size];
    const bool starts_inside = side(from, plane) >= 0;
    if (starts_inside) {
      kept.add(from);
    }
    if (starts_inside != (side(to, plane) >= 0)) {
      kept.add(starts_inside ? crossing(from, to, plane) : crossing(to, from, plane));
    }
  }
  return kept;
}

}  // namespace

glm::dmat4 corner_matrix(const Projection& projection) {
  glm::dmat4 matrix = projection.to_receiver * projection.to_plane;
  for (int column = 0; column < 4; ++column) {
    matrix[column].z = projection.to_receiver[column].z;
  }
  return matrix;
}

Outline shadow_of(const Corner& a, const Corner& b, const Corner& c) {
  Corners corners = {{a, b, c}, 3};
  for (std::size_t plane = 0; plane < plane_count; ++plane) {
    if (side(a, plane) < 0 || side(b, plane) < 0 || side(c, plane) < 0) {
      corners = clipped(corners, plane);
    }
  }
  Outline outline;
  outline.size = corners.size;
  double area = 0;
  for (std::size_t i = 0; i < corners.size; ++i) {
    const Corner& corner = corners.at[i];
    outline.points[i] = {std::clamp(corner.x / corner.w, 0.0, 1.0),
                         std::clamp(corner.y / corner.w, 0.0, 1.0)};
    area +=
        i < 2 ? 0 : cross(outline.points[i - 1] - outline.points[0], outline.points[i] - outline.points[0]);
  }
  if (area < 0) {
    std::reverse(outline.points.begin(), outline.points.begin() + outline.size);
  }
  outline.size = area == 0 ? 0 : outline.size;
  return outline;
}

}  // namespace hariko::shadow
