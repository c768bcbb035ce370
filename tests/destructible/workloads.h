// The three standard sequences of cuts, which docs/performance.md describes.
#pragma once

#include <string>
#include <vector>

#include "hariko/vector.h"

namespace hariko::testing {

struct Workload {
  std::string name;
  std::vector<Point> outline;
  std::vector<std::vector<Point>> cuts;
};

Workload star_workload(std::uint64_t seed = 1);
/// `scale` multiplies both the area and the number of cuts.
Workload terrain_workload(double scale = 1);
Workload dig_workload();

}  // namespace hariko::testing
