// Judges meshes against the area that their true shape covers in each pixel.
#pragma once

#include <vector>

#include "hariko/paged_mesh.h"
#include "io/flat_mesh.h"

namespace hariko::testing {

/// The union of polygons, each filled even-odd from its rings.
using Ring = std::vector<Point>;
using Outline = std::vector<Ring>;
using TrueShape = std::vector<Outline>;

/// A value for each pixel of an area with whole-number corners.
struct Plane {
  explicit Plane(const Box& around);

  double& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
  double sum() const;

  Point origin;
  int width = 0;
  int height = 0;
  std::vector<double> values;
};

Box bounds_of(const TrueShape& shape);

struct Reference {
  /// Exact along 64 lines through each row of pixels.
  Plane coverage;
  /// What a perfect one-pixel ramp, centred on the shape's boundary, gives at each pixel's centre.
  Plane ramp;
};
Reference reference_of(const TrueShape& shape);

struct Raster {
  /// Blended in order.
  Plane alpha;
  /// How many triangles hold each pixel's centre.
  Plane hits;
};
/// Vertices are snapped to 1 / `subpixels`, as on a GPU, and a centre on an edge belongs to one side.
Raster rasterise(const io::FlatMesh& mesh, const Box& area, double subpixels = 65536);

/// Over the edge pixels: those that are partly covered, or that are drawn wrong.
struct EdgeError {
  double sum = 0;
  double worst = 0;
  std::size_t pixels = 0;
  std::size_t over_a_quarter = 0;

  double mean() const { return sum / static_cast<double>(pixels); }
  void operator+=(const EdgeError& other);
};
EdgeError edge_error(const Plane& drawn, const Plane& coverage);

io::FlatMesh flat(const Mesh& mesh);
/// The integral of alpha over the triangles.
double ink_of(const io::FlatMesh& mesh);
/// Counts flipped triangles, vertices that are not finite and indices that are out of their page.
std::size_t count_faults(const Mesh& mesh);
/// Whether two meshes have the same pages, vertices and indices.
bool are_equal(const Mesh& a, const Mesh& b);
/// Of the vertices and indices.
std::uint64_t hash_of(const Mesh& mesh);
/// The colour and UV at a point of the first triangle that holds it, or no alpha if none does.
Vertex sample(const io::FlatMesh& mesh, Point point);

}  // namespace hariko::testing
