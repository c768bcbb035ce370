// Simple shapes, centred on the origin. `segments` is the number of divisions along a side or round a circle.
#pragma once

#include <functional>

#include "scene/geometry.h"

namespace hariko::scene {

/// A grid of `columns` by `rows` cells whose vertex at each UV, from 0 to 1, is `at(uv)`.
Geometry sheet(int columns, int rows, const std::function<SurfaceVertex(Vec2 uv)>& at);

/// In the plane y = 0, facing up, with V along -z.
Geometry plane(Vec2 size, int segments = 1);
/// In the plane z = 0, facing +z.
Geometry quad(Vec2 size, int segments = 1);

/// Six faces of equally many vertices, in the order +z, -z, +x, -x, +y, -y, each with all of the UV
/// square. Edges are rounded by `bevel`, in `bevel_segments` on each of their two faces.
Geometry box(Vec3 size, int segments = 1, float bevel = 0, int bevel_segments = 3);

Geometry sphere(float radius, int segments = 48);
/// Along y. A top radius of 0 makes a cone. Each end shows the disc within the UV square.
Geometry cylinder(float bottom_radius, float top_radius, float height, int segments = 48);
/// Round the y axis. `radius` reaches the middle of the tube.
Geometry torus(float radius, float tube_radius, int segments = 48);

}  // namespace hariko::scene
