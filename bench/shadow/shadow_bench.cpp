// What a shadow adds to a frame of the mahjong table: planar, beside a shadow map on the same driver.
#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "bench/harness.h"
#include "bench/shadow/shadow_map.h"
#include "cli/demo/mahjong.h"
#include "gl/renderer.h"

namespace hariko::bench {
namespace {

constexpr int rounds = 31;

struct Case {
  const char* name;
  int width;
  int height;
  const char* shadows;
};

/// With hard edges on an opaque table, the default form is the direct one.
constexpr Case cases[] = {
    {"direct-1080p", 1920, 1080, "{}"},
    {"direct-720p", 1280, 720, "{}"},
    {"mask-1080p", 1920, 1080, R"({"mode": "mask"})"},
    {"mask-720p", 1280, 720, R"({"mode": "mask"})"},
};

/// The share of pixels that are in shadow in one picture and lit in the other.
double disagreement(const io::Image& a, const io::Image& b) {
  constexpr int half_a_shadow = 24;
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    count += std::abs(a.pixels[i].g - b.pixels[i].g) > half_a_shadow ? 1 : 0;
  }
  return static_cast<double>(count) / static_cast<double>(a.pixels.size());
}

/// The first side's time, then what each other side adds to it. Differences are taken within a round,
/// so that drift in the machine's speed cancels.
std::vector<double> added_times(const std::vector<std::function<void()>>& sides, double (*clock)()) {
  std::vector<std::vector<double>> samples(sides.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const double start = clock();
      sides[i]();
      samples[i].push_back(clock() - start - (i > 0 ? samples[0].back() : 0));
    }
  }
  std::vector<double> medians(sides.size());
  std::ranges::transform(samples, medians.begin(), median);
  return medians;
}

Row measure(const Case& test, const demo::MahjongSet& set, double (*clock)()) {
  const scene::Scene planar = set.scene({.shadows = test.shadows});
  scene::Scene bare = planar;
  bare.shadows.mode = scene::ShadowMode::off;
  ShadowMap maps[] = {{planar, ShadowMap::Filter::four_bilinear_taps},
                      {planar, ShadowMap::Filter::nine_nearest_taps}};

  gl::Renderer renderer;
  const gl::Target target(test.width, test.height, {.depth = true});
  const auto frame = [&](const scene::Scene& scene) {
    renderer.draw(scene, target);
    glFinish();
  };
  std::vector<std::function<void()>> sides = {[&] { frame(bare); }, [&] { frame(planar); }};
  for (ShadowMap& map : maps) {
    scene::Scene mapped = bare;
    mapped.objects.back().material[map.lookup()];
    sides.emplace_back([&frame, &map, mapped] {
      map.draw();
      frame(mapped);
    });
  }

  std::vector<io::Image> pictures;
  for (const auto& side : sides) {
    side();
    pictures.push_back(target.read_image());
  }
  const std::vector<double> times = added_times(sides, clock);
  return {test.name,
          times[1],
          "shadow-map-2048",
          std::min(times[2], times[3]),
          {{"frame_without_shadows_ns", times[0]},
           {"shadowed_share", disagreement(pictures[0], pictures[1])},
           {"differing_share",
            std::max(disagreement(pictures[1], pictures[2]), disagreement(pictures[1], pictures[3]))}}};
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  using namespace hariko;
  gl::require_context();
  const std::string driver = gl::driver_name();
  // A software driver's work is its threads' CPU time, and a GPU's is the wait for it.
  const bool is_software = driver.starts_with("llvmpipe");
  fmt::print("driver: {}; {} time that the shadow adds to a frame\n", driver, is_software ? "CPU" : "wall");
  bench::Report report(argc, argv);
  const demo::MahjongSet set;
  for (const bench::Case& test : bench::cases) {
    if (report.wants(test.name)) {
      report.add(bench::measure(test, set, is_software ? bench::cpu_ns : bench::wall_ns));
    }
  }
  return report.finish();
}
