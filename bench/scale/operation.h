// Operations whose input can be made any size.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "bench/harness.h"
#include "core/random.h"
#include "core/trigonometry.h"
#include "io/error.h"

namespace hariko::bench {

using Run = std::function<void()>;

struct Operation {
  /// Ends in what its size counts.
  std::string name;
  int usual_size = 0;
  /// Makes the input, and returns what is to be timed.
  std::function<Run(int size)> prepare;
};

std::vector<Operation> cutting_operations();
std::vector<Operation> drawing_operations();
std::vector<Operation> file_operations();

template <class Outcome>
auto checked(Outcome outcome) {
  return io::require(std::move(outcome), "scale");
}

/// A lumpy ring, whose lumps are as wide as they are tall whatever the count.
inline std::vector<Point> blob(int count, Point centre, double radius) {
  Random random(count);
  std::vector<Point> ring;
  ring.reserve(count);
  for (int i = 0; i < count; ++i) {
    const double reach = radius * (1 - random.uniform(0, std::min(0.3, 2 * pi / count)));
    ring.push_back(centre + reproducible::direction(2 * pi * i / count) * reach);
  }
  return ring;
}

}  // namespace hariko::bench
