#include "polygon/tiling.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace hariko::testing {
namespace {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;
using ::testing::AssertionSuccess;
using Side = std::array<double, 4>;

/// Differences of grid points have 26 bits, so these products are exact.
double twice_area(Ring ring) {
  double sum = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    sum += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return sum;
}

AssertionResult are_sound(std::span<const Island> islands) {
  // GEOS's own arithmetic fails far from (0, 0), and moving by a grid point is exact.
  const Point origin = islands.empty() ? Point{} : islands[0].rings[0][0];
  if (const std::string fault = Geos::of(islands, origin).invalidity(); !fault.empty()) {
    return AssertionFailure() << fault;
  }
  for (const Island& island : islands) {
    double twice = 0;
    for (const Ring& ring : island.rings) {
      twice += twice_area(ring);
      if ((twice_area(ring) > 0) != (&ring == island.rings.data())) {
        return AssertionFailure() << "a ring has the wrong orientation";
      }
    }
    if (std::abs(twice / 2 - island.area) > 1e-9 * twice_area(island.rings[0])) {
      return AssertionFailure() << "an island states " << island.area << " but encloses " << twice / 2;
    }
  }
  return AssertionSuccess();
}

/// Follows the ring's edge from `a` to `b` along unshared sides, and counts them.
bool follow(const std::vector<Side>& unshared, Point a, Point b, std::size_t& followed) {
  for (Point at = a; at != b; ++followed) {
    auto side = std::ranges::lower_bound(unshared, Side{at.x, at.y, -INFINITY, -INFINITY});
    const auto leaves = [&] { return side != unshared.end() && Point{(*side)[0], (*side)[1]} == at; };
    const auto end = [&] { return Point{(*side)[2], (*side)[3]}; };
    while (leaves() && (cross(b - a, end() - a) != 0 || dot(b - a, end() - at) <= 0)) {
      ++side;
    }
    if (!leaves()) {
      return false;
    }
    at = end();
  }
  return true;
}

}  // namespace

AssertionResult tiles_exactly(const Points& corners, std::span<const Island> islands) {
  if (AssertionResult sound = are_sound(islands); !sound) {
    return sound;
  }
  std::vector<Side> sides;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (i % 3 == 0 && twice_area({&corners[i], 3}) <= 0) {
      return AssertionFailure() << "triangle " << i / 3 << " is not positive";
    }
    const Point next = corners[i % 3 == 2 ? i - 2 : i + 1];
    sides.push_back({corners[i].x, corners[i].y, next.x, next.y});
  }
  std::ranges::sort(sides);
  if (std::ranges::adjacent_find(sides) != sides.end()) {
    return AssertionFailure() << "two triangles overlap along a side";
  }
  std::vector<Side> unshared;
  std::ranges::copy_if(sides, std::back_inserter(unshared), [&](const Side& side) {
    return !std::ranges::binary_search(sides, Side{side[2], side[3], side[0], side[1]});
  });
  std::size_t followed = 0;
  for (const Island& island : islands) {
    for (const Ring ring : island.rings) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!follow(unshared, ring[i], ring[(i + 1) % ring.size()], followed)) {
          return AssertionFailure() << "no triangle lines the edge from " << ring[i].x << ", " << ring[i].y;
        }
      }
    }
  }
  if (followed != unshared.size()) {
    return AssertionFailure() << unshared.size() - followed << " sides lie along a crack or T-junction";
  }
  return AssertionSuccess();
}

AssertionResult keeps_the_guarantee(Polygon& polygon) {
  const Result<Triangles> triangles = polygon.triangulate();
  if (!triangles) {
    return AssertionFailure() << triangles.status().message;
  }
  Points corners;
  for (const std::uint32_t index : triangles->indices) {
    corners.push_back(triangles->origin + Point{triangles->vertices[index].x, triangles->vertices[index].y});
  }
  return tiles_exactly(corners, polygon.islands());
}

Points lattice_ring(Random& random, std::uint32_t corners, std::uint32_t size, double step, Point origin) {
  Points ring(corners);
  for (Point& point : ring) {
    point.x = origin.x + random.below(size + 1) * step;
    point.y = origin.y + random.below(size + 1) * step;
  }
  return ring;
}

int case_count(int quick) {
  const char* soak = std::getenv("HARIKO_SOAK");
  return quick * (soak == nullptr ? 1 : std::stoi(soak));
}

}  // namespace hariko::testing
