// Clipper 6 takes whole numbers.
#pragma once

#include <cmath>
#include <polyclipping/clipper.hpp>

#include "hariko/shape.h"

namespace hariko::bench {

inline void round_to_path(Ring ring, double scale, ClipperLib::Path& path) {
  path.clear();
  for (const Point point : ring) {
    path.emplace_back(std::llrint(point.x * scale), std::llrint(point.y * scale));
  }
}

}  // namespace hariko::bench
