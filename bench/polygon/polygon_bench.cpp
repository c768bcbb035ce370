// One boolean of two rings, beside Clipper 6, which is not asked to match holes to islands.
#include "bench/cut/clipper_paths.h"
#include "bench/harness.h"
#include "core/random.h"
#include "hariko/polygon.h"
#include "io/error.h"

namespace hariko::bench {
namespace {

/// A circle whose radius varies by `roughness` times the spacing of its corners.
std::vector<Point> blob(Point centre, int corners, double roughness, Random& random) {
  std::vector<Point> ring(corners);
  for (int i = 0; i < corners; ++i) {
    const double radius = 1 + std::min(0.4, roughness * 2 * pi / corners) * random.uniform(-1, 1);
    ring[i] = centre + Point{std::cos(2 * pi * i / corners), std::sin(2 * pi * i / corners)} * radius;
  }
  return ring;
}

void compare(Report& report, const std::string& name, int vertices, double roughness, Point offset) {
  constexpr double scale = 1 << 23;
  // Enough different pairs that neither side's branches are learnt by heart.
  const int pairs = std::max(1, 20000 / vertices);
  Random random(1);
  std::vector<std::array<std::vector<Point>, 2>> inputs(pairs);
  for (auto& pair : inputs) {
    pair = {blob({}, vertices / 2, roughness, random),
            blob(offset * random.uniform(0.8, 1.2), vertices / 2, roughness, random)};
  }
  Polygon result;
  double our_area = 0;
  const auto ours = [&] {
    for (const auto& [first, second] : inputs) {
      io::require(result.combine(Boolean::subtract, polygon(first), polygon(second)), name);
    }
    our_area = result.area();
  };
  ClipperLib::Clipper clipper;
  ClipperLib::Path path;
  ClipperLib::Paths paths;
  const auto theirs = [&] {
    for (const auto& [first, second] : inputs) {
      clipper.Clear();
      round_to_path(first, scale, path);
      clipper.AddPath(path, ClipperLib::ptSubject, true);
      round_to_path(second, scale, path);
      clipper.AddPath(path, ClipperLib::ptClip, true);
      clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    }
  };
  const std::vector<double> times = interleave({ours, theirs}, 9);
  for (const ClipperLib::Path& ring : paths) {
    our_area -= ClipperLib::Area(ring) / (scale * scale);
  }
  if (std::abs(our_area) > 1e-4) {
    io::fail(name, "the two sides' areas differ by {}", our_area);
  }
  report.add({name, times[0] / pairs, "clipper6", times[1] / pairs});
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  hariko::bench::Report report(argc, argv);
  for (const bool rough : {false, true}) {
    for (int vertices = 10; vertices <= 100000; vertices *= 10) {
      if (const std::string name = fmt::format("{}-{}", rough ? "rough" : "smooth", vertices);
          report.wants(name)) {
        hariko::bench::compare(report, name, vertices, rough ? 2 : 0, {0.7, 0.4});
      }
    }
  }
  return report.finish();
}
