// The workloads, which every language repeats. Each does its set-up once, and returns a function that
// does one round and gives a count of what it made, for the languages to be checked against each other.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "hariko/pen.h"

namespace hariko::bench {

using Round = std::function<std::size_t()>;

struct Feature {
  std::string_view name;
  int small;
  int large;
};

/// With size n, and default options where nothing is said:
inline constexpr std::array<Feature, 9> features = {{
    {"frame", 1, 1000},     // A balloon n times, at (100 + i % 400, 80), in a cleared mesh. Its vertices.
    {"stroke", 8, 100000},  // walk(n), 4 wide, in a cleared mesh. Its vertices.
    {"pen", 8, 10000},      // Begins, adds walk(n) 4 wide, and reads the changes. Its vertices.
    {"trail", 8, 4096},    // A trail through walk(n) at time 0, drawn 4 wide in a cleared mesh. Its vertices.
    {"sprite", 32, 1024},  // Traces disc(n) into a cleared mesh. Its vertices.
    {"polygon", 16,
     8192},              // Intersects n-gons of radius 100 at (0, 0) and (50, 0); triangulates. Its indices.
    {"cut", 4, 1000},    // n circles of radius 9 at (i * 389 % 1024, i * 233 % 512) from a new 1024 x 512
                         // rectangle, taking the changed pages after each. Those pages.
    {"shadow", 4, 500},  // Casts litter(n) from (0, 1, 0.25, 0), and meshes it. Its indices.
    {"impostor", 32, 1024},  // Bakes litter(40) again, in 4 x 4 views and n pixels. The albedo's levels.
}};

Round cpp_round(std::string_view feature, int n);
Round c_round(std::string_view feature, int n);

inline std::vector<Vec2> walk(int n) {
  std::vector<Vec2> points(n);
  for (int i = 0; i < n; ++i) {
    points[i] = {static_cast<float>(10 * i), static_cast<float>(i * 7 % 5)};
  }
  return points;
}

inline std::vector<PenSample> pen_walk(int n) {
  std::vector<PenSample> samples;
  for (const Vec2 point : walk(n)) {
    samples.push_back({point});
  }
  return samples;
}

inline std::vector<Color> disc(int n) {
  std::vector<Color> pixels(n * n);
  for (int i = 0; i < n * n; ++i) {
    const int x = 2 * (i % n) - n;
    const int y = 2 * (i / n) - n;
    pixels[i].a = x * x + y * y < n * n ? 255 : 0;
  }
  return pixels;
}

/// Loose triangles over the default receiver, with an index for each vertex in turn.
struct Litter {
  explicit Litter(int n) {
    for (int i = 0; i < 3 * n; ++i) {
      const int triangle = i / 3;
      const int x = triangle * 389 % 128 + (i % 3 == 1 ? 8 : 0);
      const int z = triangle * 233 % 127 + (i % 3 == 2 ? 8 : 0);
      positions.push_back(
          Vec3{static_cast<float>(x - 64), static_cast<float>(8 + i % 3), static_cast<float>(z - 64)} / 64);
      indices.push_back(i);
    }
  }

  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

}  // namespace hariko::bench
