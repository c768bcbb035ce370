// Tight sprite meshes beside GEOS's outer hull, which also simplifies without uncovering anything.
//
// Both go from the image to triangles. GEOS has no tracer, and uniting rows of pixels is most of its
// time, so its hull is also timed alone. It cannot merge islands, so it may miss the budget.
#include <geos_c.h>

#include <memory>

#include "bench/harness.h"
#include "hariko/sprite.h"
#include "io/error.h"
#include "io/image_file.h"
#include "support/data.h"

namespace hariko::bench {
namespace {

constexpr int budget = 64;
constexpr int rounds = 15;

using Geometry = std::unique_ptr<GEOSGeometry, decltype(&GEOSGeom_destroy)>;

Geometry owned(GEOSGeometry* geometry) {
  return {geometry, GEOSGeom_destroy};
}

Geometry outline_of(const io::Image& image) {
  std::vector<GEOSGeometry*> runs;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int first = x;
      while (x < image.width && image.at(x, y).a > 0) {
        ++x;
      }
      if (x > first) {
        runs.push_back(GEOSGeom_createRectangle(first, y, x, y + 1));
      }
    }
  }
  const Geometry all = owned(GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, runs.data(), runs.size()));
  return owned(GEOSSimplify(owned(GEOSUnaryUnion(all.get())).get(), 0));
}

Row beside_geos(const std::string& name) {
  const io::Image image = io::read_image(testing::data_path("sprites/" + name + ".png"));
  const Geometry outline = outline_of(image);
  const double fraction = std::min(1.0, double{budget} / GEOSGetNumCoordinates(outline.get()));
  Mesh mesh;
  TraceReport report;
  Geometry hull = owned(nullptr);
  const auto ours = [&] {
    mesh.clear();
    report = io::require(trace_sprite(image.view(), {budget}, mesh), name);
  };
  const auto theirs = [&] {
    hull = owned(GEOSPolygonHullSimplify(outline_of(image).get(), 1, fraction));
    keep(owned(GEOSConstrainedDelaunayTriangulation(hull.get())));
  };
  const auto hull_alone = [&] { keep(owned(GEOSPolygonHullSimplify(outline.get(), 1, fraction))); };
  const auto times = interleave({ours, theirs, hull_alone}, rounds);
  double peer_pixels = 0;
  GEOSArea(hull.get(), &peer_pixels);
  const auto visible = static_cast<double>(report.visible_pixels);
  return {name,
          times[0],
          "geos",
          times[1],
          {{"peer_hull_alone_ns", times[2]},
           {"vertices", report.vertices},
           {"shaded_per_visible", report.shaded_pixels / visible},
           {"peer_vertices", GEOSGetNumCoordinates(hull.get())},
           {"peer_shaded_per_visible", peer_pixels / visible}}};
}

/// A 4096-pixel square of one sprite over and over, as one mesh.
Row large_sheet(const std::string& name) {
  const io::Image sprite = io::read_image(testing::data_path("sprites/bush.png"));
  io::Image sheet(4096, 4096);
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      sheet.at(x, y) = sprite.at(x % sprite.width, y % sprite.height);
    }
  }
  const auto trace = [&] {
    Mesh mesh;
    keep(io::require(trace_sprite(sheet.view(), {8192}, mesh), name));
  };
  return {name, interleave({trace}, 3)[0]};
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  using namespace hariko;
  bench::Report report(argc, argv);
  initGEOS(nullptr, nullptr);
  for (const std::string name : {"bush", "splat", "ship_C", "gBot", "sheet-4096"}) {
    if (!testing::has_data()) {
      report.skip(name, "the public test data is absent");
    } else if (report.wants(name)) {
      report.add(name == "sheet-4096" ? bench::large_sheet(name) : bench::beside_geos(name));
    }
  }
  return report.finish();
}
