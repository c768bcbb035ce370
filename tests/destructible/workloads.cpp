#include "destructible/workloads.h"

#include "core/random.h"
#include "core/trigonometry.h"

namespace hariko::testing {
namespace {

using reproducible::direction;

std::vector<Point> regular_polygon(Point centre, double radius, int sides) {
  std::vector<Point> ring(sides);
  for (int i = 0; i < sides; ++i) {
    ring[i] = centre + direction(2 * pi * i / sides) * radius;
  }
  return ring;
}

std::vector<Point> ground(Point size) {
  return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

}  // namespace

Workload star_workload(std::uint64_t seed) {
  Workload star = {"star", regular_polygon({}, 1, 64), {}};
  Random random(seed);
  for (int i = 0; i < 200; ++i) {
    const double distance = std::sqrt(random.uniform());
    const Point centre = direction(random.uniform(0, 2 * pi)) * distance;
    for (Point& corner : star.cuts.emplace_back(regular_polygon({}, 0.08, 12))) {
      corner = centre + corner * random.uniform(0.8, 1.2);
    }
  }
  return star;
}

Workload terrain_workload(double scale) {
  const Point size = Point{4096, 2048} * std::sqrt(scale);
  Workload terrain = {"terrain", ground(size), {}};
  Random random(2);
  for (int i = 0; i < 5000 * scale; ++i) {
    const Point centre = {random.uniform(0, size.x), random.uniform(0, size.y)};
    terrain.cuts.push_back(regular_polygon(centre, random.uniform(8, 40), 32));
  }
  return terrain;
}

Workload dig_workload() {
  const Box within = {{20, 20}, {4076, 2028}};
  Workload dig = {"dig", ground({4096, 2048}), {}};
  Random random(3);
  Point at = {2048, 1024};
  double heading = 0;
  for (int i = 0; i < 5000; ++i) {
    heading += random.uniform(-0.4, 0.4);
    heading += within.contains(at + direction(heading) * 4) ? 0 : pi;
    const Point next = at + direction(heading) * 4;
    std::vector<Point>& capsule = dig.cuts.emplace_back();
    for (int k = 0; k < 16; ++k) {
      const double angle = heading - pi / 2 + (k < 8 ? k : k - 1) * pi / 7;
      capsule.push_back((k < 8 ? next : at) + direction(angle) * 10);
    }
    at = next;
  }
  return dig;
}

}  // namespace hariko::testing
