// The centre lines that stroke tests and benchmarks share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/random.h"
#include "core/trigonometry.h"
#include "io/point_file.h"
#include "support/data.h"

namespace hariko::testing {

/// Steps of 3 to 8 that turn by up to 20 degrees.
inline std::vector<Vec2> smooth_walk(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Vec2> points;
  Point position;
  double heading = 0;
  while (points.size() < count) {
    points.push_back(narrowed(position));
    heading += random.uniform(-pi / 9, pi / 9);
    position = position + reproducible::direction(heading) * random.uniform(3, 8);
  }
  return points;
}

/// Repeats, reversals and steps of every size from a millionth to a hundred, about `centre`.
inline std::vector<Vec2> hostile_walk(Random& random, Point centre) {
  std::vector<Vec2> points = {narrowed(centre)};
  for (std::uint32_t count = random.below(24); count > 0; --count) {
    const Point step =
        reproducible::direction(random.below(2) == 0 ? random.uniform(0, 7) : pi / 4 * random.below(8));
    const Vec2 fresh =
        points.back() +
        narrowed(step * reproducible::exp(random.uniform(random.below(4) == 0 ? -14 : -1, 4.6)));
    points.push_back(random.below(6) == 0 ? points[random.below(static_cast<std::uint32_t>(points.size()))]
                                          : fresh);
  }
  return points;
}

/// The pen strokes of the public test data, by name.
inline std::map<std::string, std::vector<Vec2>> recorded_strokes() {
  std::map<std::string, std::vector<Vec2>> strokes;
  for (const std::string name : {"corners", "flash", "he2", "hey", "ink_spring_shape", "ink_straight_line",
                                 "sample", "scribble", "waves"}) {
    for (const io::PointRow& row : io::read_points(data_path("strokes/" + name + ".txt")).rows) {
      strokes[name].push_back(narrowed(row.position));
    }
  }
  return strokes;
}

}  // namespace hariko::testing
