#include "support/coverage.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/runtime.h"

namespace hariko::testing {
namespace {

constexpr int lines_per_pixel = 64;
constexpr double margin = 3;

using Interval = std::pair<double, double>;

/// For each scan line, the disjoint intervals that the shape covers, relative to `origin`.
std::vector<std::vector<Interval>> scan(const TrueShape& shape, Point origin, int rows, bool transposed) {
  std::vector<std::vector<Interval>> lines(static_cast<std::size_t>(rows) * lines_per_pixel);
  const auto local = [&](Point p) { return transposed ? Point{p.y - origin.y, p.x - origin.x} : p - origin; };
  std::vector<std::vector<double>> crossings(lines.size());
  std::vector<int> crossed;
  for (const Outline& outline : shape) {
    for (const Ring& ring : outline) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto [low, high] = std::minmax({local(ring[i]), local(ring[(i + 1) % ring.size()])},
                                             [](Point a, Point b) { return a.y < b.y; });
        const auto line_above = [](double y) {
          return static_cast<int>(std::ceil(y * lines_per_pixel - 0.5));
        };
        for (int line = line_above(low.y); line < line_above(high.y); ++line) {
          const double y = (line + 0.5) / lines_per_pixel;
          crossings[line].push_back(low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y));
          crossed.push_back(line);
        }
      }
    }
    for (const int line : crossed) {
      std::ranges::sort(crossings[line]);
      for (std::size_t i = 0; i < crossings[line].size(); i += 2) {
        lines[line].emplace_back(crossings[line][i], crossings[line][i + 1]);
      }
      crossings[line].clear();
    }
    crossed.clear();
  }
  for (std::vector<Interval>& line : lines) {
    std::ranges::sort(line);
    std::vector<Interval> merged;
    for (const Interval& next : line) {
      if (!merged.empty() && next.first <= merged.back().second + 1e-6) {
        merged.back().second = std::max(merged.back().second, next.second);
      } else if (next.second > next.first + 1e-6) {
        merged.push_back(next);
      }
    }
    line = std::move(merged);
  }
  return lines;
}

std::array<Point, 3> corners_of(const io::FlatMesh& mesh, std::size_t first) {
  const auto corner = [&](std::size_t i) {
    return mesh.origin + widened(mesh.vertices[mesh.indices[first + i]].position);
  };
  return {corner(0), corner(1), corner(2)};
}

/// Twice the areas opposite each corner.
std::array<double, 3> weights_at(const std::array<Point, 3>& corners, Point p) {
  return {cross(corners[1] - p, corners[2] - p), cross(corners[2] - p, corners[0] - p),
          cross(corners[0] - p, corners[1] - p)};
}

template <class Attribute>
double interpolated(const io::FlatMesh& mesh, std::size_t first, const std::array<double, 3>& weights,
                    Attribute of) {
  double sum = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    sum += weights[i] * of(mesh.vertices[mesh.indices[first + i]]);
  }
  return sum / (weights[0] + weights[1] + weights[2]);
}

double alpha_of(const Vertex& vertex) {
  return vertex.color.a / 255.0;
}

}  // namespace

Plane::Plane(const Box& around)
    : origin{std::floor(around.min.x - margin), std::floor(around.min.y - margin)},
      width(static_cast<int>(around.max.x - origin.x + margin + 1)),
      height(static_cast<int>(around.max.y - origin.y + margin + 1)),
      values(static_cast<std::size_t>(width) * height) {}

double Plane::sum() const {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Box bounds_of(const TrueShape& shape) {
  Box box = {shape[0][0][0], shape[0][0][0]};
  for (const Outline& outline : shape) {
    for (const Ring& ring : outline) {
      std::ranges::for_each(ring, [&](Point p) { box.include(p); });
    }
  }
  return box;
}

Reference reference_of(const TrueShape& shape) {
  Plane coverage(bounds_of(shape));
  Plane distance = coverage;
  Plane inside = coverage;
  std::ranges::fill(distance.values, 0.5);
  for (const bool transposed : {false, true}) {
    const auto lines =
        scan(shape, coverage.origin, transposed ? coverage.width : coverage.height, transposed);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const double y = (static_cast<double>(line) + 0.5) / lines_per_pixel;
      const auto row = static_cast<int>(y);
      for (const auto& [from, to] : lines[line]) {
        // Only a boundary within its own pixel is within half a pixel of a centre.
        for (const double x : {from, to}) {
          double& nearest =
              transposed ? distance.at(row, static_cast<int>(x)) : distance.at(static_cast<int>(x), row);
          nearest = std::min(nearest, length(Point{x - std::floor(x) - 0.5, y - row - 0.5}));
        }
        for (int x = static_cast<int>(from); !transposed && x < to; ++x) {
          coverage.at(x, row) += (std::min<double>(to, x + 1) - std::max<double>(from, x)) / lines_per_pixel;
          inside.at(x, row) +=
              line % lines_per_pixel == lines_per_pixel / 2 && from <= x + 0.5 && x + 0.5 < to ? 1 : 0;
        }
      }
    }
  }
  for (std::size_t i = 0; i < distance.values.size(); ++i) {
    distance.values[i] = 0.5 + (inside.values[i] > 0 ? distance.values[i] : -distance.values[i]);
  }
  return {std::move(coverage), std::move(distance)};
}

Raster rasterise(const io::FlatMesh& mesh, const Box& area, double subpixels) {
  Raster raster = {Plane(area), Plane(area)};
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::array<Point, 3> corners = corners_of(mesh, first);
    for (Point& corner : corners) {
      corner = corner - raster.alpha.origin;
      corner = Point{std::round(corner.x * subpixels), std::round(corner.y * subpixels)} / subpixels;
    }
    const double facing = cross(corners[1] - corners[0], corners[2] - corners[0]) < 0 ? -1 : 1;
    const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
    const auto [bottom, top] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int y = std::max(static_cast<int>(bottom), 0); y < std::min<double>(top, raster.alpha.height); ++y) {
      for (int x = std::max(static_cast<int>(left), 0); x < std::min<double>(right, raster.alpha.width);
           ++x) {
        const std::array<double, 3> weights = weights_at(corners, {x + 0.5, y + 0.5});
        const auto holds = [&](std::size_t i) {
          const Point edge = (corners[(i + 2) % 3] - corners[(i + 1) % 3]) * facing;
          return weights[i] * facing > 0 || (weights[i] == 0 && (edge.y < 0 || (edge.y == 0 && edge.x < 0)));
        };
        if (holds(0) && holds(1) && holds(2)) {
          raster.alpha.at(x, y) += interpolated(mesh, first, weights, alpha_of) * (1 - raster.alpha.at(x, y));
          raster.hits.at(x, y) += 1;
        }
      }
    }
  }
  return raster;
}

void EdgeError::operator+=(const EdgeError& other) {
  sum += other.sum;
  worst = std::max(worst, other.worst);
  pixels += other.pixels;
  over_a_quarter += other.over_a_quarter;
}

EdgeError edge_error(const Plane& drawn, const Plane& coverage) {
  constexpr double unseen = 1.0 / 255;
  EdgeError total;
  for (std::size_t i = 0; i < coverage.values.size(); ++i) {
    const double covered = coverage.values[i];
    const double error = std::abs(drawn.values[i] - covered);
    if ((covered > 1e-6 && covered < 1 - 1e-6) || error > unseen) {
      total += {error, error, 1, error > 0.25 ? 1U : 0U};
    }
  }
  return total;
}

io::FlatMesh flat(const Mesh& mesh) {
  io::FlatMesh whole;
  whole.append(mesh);
  return whole;
}

double ink_of(const io::FlatMesh& mesh) {
  double ink = 0;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto [a, b, c] = corners_of(mesh, first);
    ink += cross(b - a, c - a) / 2 * interpolated(mesh, first, {1, 1, 1}, alpha_of);
  }
  return ink;
}

std::size_t count_faults(const Mesh& mesh) {
  std::size_t faults = 0;
  for (const MeshPage page : mesh) {
    faults += std::ranges::count_if(
        page.vertices, [](const Vertex& v) { return !is_finite(v.position) || !is_finite(v.uv); });
    for (std::size_t i = 0; i < page.indices.size(); i += 3) {
      if (std::max({page.indices[i], page.indices[i + 1], page.indices[i + 2]}) >= page.vertices.size()) {
        ++faults;
        continue;
      }
      const auto corner = [&](std::size_t k) { return widened(page.vertices[page.indices[i + k]].position); };
      const double area = cross(corner(1) - corner(0), corner(2) - corner(0));
      faults += (mesh.format().clockwise ? area > 0 : area < 0) ? 1 : 0;
    }
  }
  return faults;
}

bool are_equal(const Mesh& a, const Mesh& b) {
  return a.page_count() == b.page_count() && flat(a).vertices == flat(b).vertices &&
         flat(a).indices == flat(b).indices;
}

std::uint64_t hash_of(const Mesh& mesh) {
  // FNV-1a.
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto add = [&](std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) {
      hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001b3;
    }
  };
  for (const MeshPage page : mesh) {
    add(std::as_bytes(page.vertices));
    add({static_cast<const std::byte*>(page.indices.data), page.indices.size_bytes()});
  }
  return hash;
}

Vertex sample(const io::FlatMesh& mesh, Point point) {
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::array<double, 3> weights = weights_at(corners_of(mesh, first), point);
    if (std::ranges::min(weights) < 0 || std::ranges::max(weights) == 0) {
      continue;
    }
    const auto channel = [&](std::uint8_t Color::* of) {
      const auto value = [&](const Vertex& vertex) { return vertex.color.*of; };
      return static_cast<std::uint8_t>(std::lround(interpolated(mesh, first, weights, value)));
    };
    const Point uv = {interpolated(mesh, first, weights, [](const Vertex& vertex) { return vertex.uv.x; }),
                      interpolated(mesh, first, weights, [](const Vertex& vertex) { return vertex.uv.y; })};
    return {narrowed(point),
            {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)},
            narrowed(uv)};
  }
  return {narrowed(point), {0, 0, 0, 0}};
}

}  // namespace hariko::testing
