// Bakes 256 views of 128 pixels, at 4 samples a pixel, into albedo, normal and depth, on one thread.
// Every side starts from the model in memory and ends with the atlas in memory. The peers have no
// dilation or mipmaps, so neither has hariko here; "defaults_ns" is its whole bake.
#include <fmt/core.h>
#include <malloc.h>

#include <cstdlib>

#include "bench/harness.h"
#include "bench/impostor/peers.h"
#include "cli/thread_pool.h"
#include "io/error.h"
#include "io/model_file.h"
#include "support/data.h"

namespace hariko::bench {

PeerAtlas::PeerAtlas(const ImpostorPlan& baked) : plan(baked) {
  for (Buffer<Color>& map : maps) {
    io::require(map.resize(plan.width() * plan.height()) ? Status{} : out_of_memory(), "the atlas");
  }
}

Color* PeerAtlas::tile(int map, int view) {
  return &maps[map][(view / plan.grid.columns * plan.width() + view % plan.grid.columns) * plan.tile];
}

namespace {

constexpr ImpostorOptions same_work = {
    .samples = 4, .mipmaps = false, .dilate = false, .material_maps = false};
constexpr const char* ship = "models/dutch_ship/dutch_ship_medium_1k.gltf";

struct Case {
  const char* name;
  const char* path;
  int rounds;
  /// Each splits every triangle in four.
  int subdivisions = 0;
};

constexpr Case cases[] = {
    {"fox", "models/Fox.glb", 11},
    {"pine", "models/pine/Pine_5.gltf", 7},
    {"knight", "models/Knight.glb", 7},
    {"ship", ship, 3},
    {"million", ship, 1, 2},
};

/// Adds the middles of each triangle's sides after the given values.
template <class T>
std::span<const T> with_middles(std::span<const T> values, std::span<const std::uint32_t> indices,
                                io::OwnedModel& owner) {
  std::vector<T> all(values.begin(), values.end());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    all.push_back((values[indices[i]] + values[indices[i - i % 3 + (i + 1) % 3]]) / 2);
  }
  return owner.keep(std::move(all));
}

void subdivide(io::OwnedModel& owned) {
  std::vector<ModelNode> nodes(owned.model.nodes.begin(), owned.model.nodes.end());
  for (ModelNode& node : nodes) {
    std::vector<ModelPrimitive> primitives;
    for (const ModelPrimitive& coarse : node.primitives) {
      std::vector<std::uint32_t> indices;
      for (std::uint32_t i = 0; i < coarse.indices.size(); i += 3) {
        const std::uint32_t* corner = &coarse.indices[i];
        const auto middle = static_cast<std::uint32_t>(coarse.positions.size() + i);
        indices.insert(indices.end(), {corner[0], middle, middle + 2, corner[1], middle + 1, middle,
                                       corner[2], middle + 2, middle + 1, middle, middle + 1, middle + 2});
      }
      primitives.push_back({.positions = with_middles(coarse.positions, coarse.indices, owned),
                            .indices = owned.keep(std::move(indices)),
                            .material = coarse.material,
                            .normals = with_middles(coarse.normals, coarse.indices, owned),
                            .uvs = {with_middles(coarse.uvs[0], coarse.indices, owned)}});
    }
    node.primitives = owned.keep(std::move(primitives));
  }
  owned.model.nodes = owned.keep(std::move(nodes));
}

void bake(const Model& model, const ImpostorOptions& options, const ParallelFor& parallel = {}) {
  ImpostorBaker baker = io::require(ImpostorBaker::create(model, options, parallel), "hariko");
  keep(io::require(baker.bake(), "hariko"));
}

/// A peer that drew something else would make the ratio meaningless.
void require_same_picture(const ImpostorPage& ours, const PeerAtlas& theirs, const std::string& peer) {
  // Mean difference in a channel, where either side drew. Filtering an alpha mask, as OpenGL does, fattens
  // leaves.
  constexpr double tolerance = 24;
  for (int map = 0; map < 2; ++map) {
    double difference = 0;
    double channels = 0;
    for (std::size_t i = 0; i < theirs.maps[map].size(); ++i) {
      const Color a = ours.maps[map][0].pixels[i];
      const Color b = theirs.maps[map][i];
      difference += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) + std::abs(a.a - b.a);
      channels += a.a > 0 || b.a > 0 ? 4 : 0;
    }
    if (!(difference / channels < tolerance)) {
      io::fail(peer, "map {} differs from hariko's by {:.1f} a channel", map, difference / channels);
    }
  }
}

void run_case(const Case& entry, Report& report) {
  io::OwnedModel owned = io::read_model(testing::data_path(entry.path));
  for (int i = 0; i < entry.subdivisions; ++i) {
    subdivide(owned);
  }
  const Model& model = owned.model;
  ImpostorBaker baker = io::require(ImpostorBaker::create(model, same_work), entry.path);
  const ImpostorPage page = io::require(baker.bake(), entry.path);
  const EmbreeBaker embree;
  OpenGlBaker opengl;
  std::vector<std::pair<std::string, std::function<PeerAtlas()>>> peers = {
      {"embree", [&] { return embree.bake(model, baker.plan()); }}};
  // llvmpipe's time grows with the triangles, and it is far behind already on the plain ship.
  if (entry.subdivisions == 0) {
    peers.emplace_back("llvmpipe", [&] { return opengl.bake(model, baker.plan()); });
  }
  std::vector<std::function<void()>> sides = {[&] { bake(model, same_work); }, [&] { bake(model, {}); }};
  for (const auto& [name, peer] : peers) {
    require_same_picture(page, peer(), name);
    sides.emplace_back(peer);
  }
  const std::vector<double> times = interleave(sides, entry.rounds);
  const std::vector<double> walls = interleave(
      {[&] { bake(model, {}); }, [&] { bake(model, {}, cli::thread_pool(2)); }}, entry.rounds, wall_ns);
  for (std::size_t i = 0; i < peers.size(); ++i) {
    report.add({entry.name,
                times[0],
                peers[i].first,
                times[2 + i],
                {{"defaults_ns", times[1]}, {"two_thread_speedup", walls[0] / walls[1]}}});
  }
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  using namespace hariko;
  // Mesa's software rasteriser on the calling thread, whatever GPU there is.
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  setenv("LP_NUM_THREADS", "0", 1);
  // Every side reuses freed memory, so that none is timed on the system's page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  gl::require_context();
  bench::Report report(argc, argv);
  for (const bench::Case& entry : bench::cases) {
    if (report.wants(entry.name) && testing::has_data()) {
      bench::run_case(entry, report);
    } else if (report.wants(entry.name)) {
      report.skip(entry.name, "the public test data is absent");
    }
  }
  return report.finish();
}
