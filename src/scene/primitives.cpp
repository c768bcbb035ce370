#include "scene/primitives.h"

#include <algorithm>

#include "core/runtime.h"

namespace hariko::scene {
namespace {

/// The cosine and sine of a share of a turn. A whole turn gives exactly what none does.
Vec2 turn(float share) {
  const double angle = 2 * pi * (share - std::floor(share));
  return {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
}

/// A point of a profile: its distance from the y axis and its height, and the same for its normal.
struct Profile {
  Vec2 position;
  Vec2 normal;
};

/// Turns a profile round the y axis. U is 0.5 at +z.
Geometry revolve(int segments, int rows, const std::function<Profile(float v)>& profile) {
  return sheet(segments, rows, [&](Vec2 uv) {
    const Vec2 round = -turn(uv.x);
    const auto place = [&](Vec2 p) { return Vec3{p.x * round.y, p.y, p.x * round.x}; };
    const Profile point = profile(uv.y);
    return SurfaceVertex{place(point.position), unit(place(point.normal)), uv};
  });
}

/// The coordinate of grid line `line` across a face: first a bevel, then the flat part, then a bevel.
float box_line(int line, float half, float bevel, int segments, int bevel_segments) {
  const int flat_line = std::clamp(line - bevel_segments, 0, segments);
  const float flat = (half - bevel) * (2.0F * flat_line / segments - 1);
  const int past = line - bevel_segments - flat_line;
  return past == 0 ? flat : flat + bevel * static_cast<float>(std::tan(pi / 4 * past / bevel_segments));
}

}  // namespace

Geometry sheet(int columns, int rows, const std::function<SurfaceVertex(Vec2 uv)>& at) {
  Geometry geometry;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const auto corner = static_cast<std::uint32_t>(geometry.vertices.size());
      const std::uint32_t above = corner + columns + 1;
      geometry.vertices.push_back(at({static_cast<float>(column) / columns, static_cast<float>(row) / rows}));
      if (row < rows && column < columns) {
        geometry.indices.insert(geometry.indices.end(),
                                {corner, corner + 1, above + 1, corner, above + 1, above});
      }
    }
  }
  return geometry;
}

Geometry plane(Vec2 size, int segments) {
  return sheet(segments, segments, [&](Vec2 uv) {
    return SurfaceVertex{{(uv.x - 0.5F) * size.x, 0, (0.5F - uv.y) * size.y}, {0, 1, 0}, uv};
  });
}

Geometry quad(Vec2 size, int segments) {
  return sheet(segments, segments, [&](Vec2 uv) {
    return SurfaceVertex{{(uv.x - 0.5F) * size.x, (uv.y - 0.5F) * size.y, 0}, {0, 0, 1}, uv};
  });
}

Geometry box(Vec3 size, int segments, float bevel, int bevel_segments) {
  struct Face {
    Vec3 right;
    Vec3 up;
  };
  constexpr Face faces[] = {{{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, -1}, {0, 1, 0}},
                            {{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}}};
  const Vec3 half = size / 2;
  const float radius = std::min({bevel, half.x, half.y, half.z});
  const Vec3 inner = half - Vec3{radius, radius, radius};
  const int rounded = radius > 0 ? bevel_segments : 0;
  const int lines = segments + 2 * rounded;
  Geometry geometry;
  for (const Face& face : faces) {
    const Vec3 out = cross(face.right, face.up);
    const Vec2 extent = {std::abs(dot(face.right, half)), std::abs(dot(face.up, half))};
    geometry.append(sheet(lines, lines, [&](Vec2 grid) {
      const float x =
          box_line(static_cast<int>(std::lround(grid.x * lines)), extent.x, radius, segments, rounded);
      const float y =
          box_line(static_cast<int>(std::lround(grid.y * lines)), extent.y, radius, segments, rounded);
      const Vec3 sharp = face.right * x + face.up * y + out * std::abs(dot(out, half));
      const Vec3 core = {std::clamp(sharp.x, -inner.x, inner.x), std::clamp(sharp.y, -inner.y, inner.y),
                         std::clamp(sharp.z, -inner.z, inner.z)};
      const Vec3 normal = radius > 0 ? unit(sharp - core) : out;
      return SurfaceVertex{core + normal * radius, normal, Vec2{x / extent.x + 1, y / extent.y + 1} / 2};
    }));
  }
  return geometry;
}

Geometry sphere(float radius, int segments) {
  return revolve(segments, std::max(segments / 2, 2), [&](float v) {
    const Vec2 polar = turn(v / 2);
    const Vec2 normal = {v < 1 ? polar.y : 0, -polar.x};
    return Profile{normal * radius, normal};
  });
}

Geometry cylinder(float bottom_radius, float top_radius, float height, int segments) {
  const Vec2 corners[] = {
      {0, -height / 2}, {bottom_radius, -height / 2}, {top_radius, height / 2}, {0, height / 2}};
  Geometry geometry;
  for (std::size_t i = 0; i + 1 < std::size(corners); ++i) {
    const Vec2 along = corners[i + 1] - corners[i];
    if (along != Vec2{}) {
      geometry.append(revolve(segments, 1, [&](float v) {
        return Profile{v > 0 ? corners[i + 1] : corners[i], -perpendicular(along)};
      }));
    }
  }
  const float widest = 2 * std::max(bottom_radius, top_radius);
  for (SurfaceVertex& vertex : geometry.vertices) {
    if (std::abs(vertex.normal.y) == 1) {
      vertex.uv = {0.5F + vertex.position.x / widest, 0.5F - vertex.normal.y * vertex.position.z / widest};
    }
  }
  return geometry;
}

Geometry torus(float radius, float tube_radius, int segments) {
  return revolve(segments, std::max(segments / 2, 3), [&](float v) {
    const Vec2 normal = -turn(v);
    return Profile{Vec2{radius, 0} + normal * tube_radius, normal};
  });
}

}  // namespace hariko::scene
