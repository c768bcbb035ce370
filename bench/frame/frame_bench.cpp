// 1,000 deforming frames beside Dear ImGui's closed polylines, one call a frame. Times are per frame.
//
// Our time includes sizing, wobbling and moving each frame. ImGui is handed points that have already
// moved. It draws as many points as the frame has, which is two a pair, as two polylines. That takes
// twice our vertices, so its time for one of them is given too. Its lines are open where our band is, and
// have no texture.
#include "bench/harness.h"
#include "bench/imgui_lines.h"
#include "core/trigonometry.h"
#include "hariko/frame.h"
#include "io/error.h"

namespace hariko::bench {
namespace {

constexpr int frame_count = 1000;
constexpr int ticks_per_round = 10;
constexpr int rounds = 41;

enum class Motion : std::uint8_t {
  wobble,
  /// A frame keeps its points from one draw to the next at the same size, which these two deny it.
  resize,
  morph,
  /// Shows three quarters of the band, from a start that goes round it.
  reveal,
};

struct Case {
  std::string name;
  std::function<Result<Frame>()> make;
  Motion motion = Motion::wobble;
  /// Of ImGui's lines, which have a path of their own for 1.
  float width = 4;
  bool textured = false;
};

Result<Frame> ring(int pair_count, bool closed = true) {
  std::vector<FramePair> pairs;
  for (int i = 0; i < pair_count; ++i) {
    const Vec2 ray = narrowed(reproducible::direction(2 * pi * (i + 0.3) / pair_count));
    pairs.push_back({ray * 0.5F, ray * 0.46F});
  }
  return Frame::create({pairs, closed});
}

std::vector<Case> cases() {
  const auto skewed = [] { return skewed_frame(0.1F, 8); };
  const auto rounded = [] { return box_frame({.thickness = 4, .corner = 12}); };
  const auto balloon = [] { return balloon_frame({}); };
  return {{"wobble-4-pairs", [] { return ring(4); }},
          {"wobble-16-pairs", [] { return ring(16); }},
          {"wobble-32-pairs", [] { return ring(32); }},
          {"wobble-64-pairs", [] { return ring(64); }},
          {"wobble-skewed", skewed},
          {"wobble-rounded", rounded},
          {"wobble-balloon", balloon},
          {"resize-4-pairs", [] { return ring(4); }, Motion::resize},
          {"resize-skewed", skewed, Motion::resize},
          {"resize-rounded", rounded, Motion::resize},
          {"resize-balloon", balloon, Motion::resize},
          {"morph-skewed", skewed, Motion::morph},
          {"morph-rounded", rounded, Motion::morph},
          {"hairline-rectangle", [] { return box_frame({.thickness = 1}); }, Motion::wobble, 1},
          {"hairline-rounded", [] { return box_frame({.thickness = 1, .corner = 12}); }, Motion::wobble, 1},
          {"open-32-pairs", [] { return ring(32, false); }},
          {"reveal-rounded", rounded, Motion::reveal},
          {"textured-rounded", rounded, Motion::wobble, 4, true}};
}

FrameOptions options_of(const Case& measured, int frame) {
  const bool reveals = measured.motion == Motion::reveal;
  const float start = reveals ? static_cast<float>(frame) / frame_count : 0;
  return {.size = {200 + static_cast<float>(frame % 7) * 20, 160 + static_cast<float>(frame % 5) * 20},
          .transform = {.offset = {frame % 40 * 48.0, std::floor(frame / 40.0) * 43}},
          .textured = measured.textured,
          .wobble = {.amplitude = 4, .seed = static_cast<std::uint32_t>(frame)},
          .reveal_from = start,
          .reveal_to = start + (reveals ? 0.75F : 1)};
}

/// The two edges of a frame as it is drawn.
std::array<std::vector<Vec2>, 2> edges_of(Frame& frame, FrameOptions options) {
  options.fringe = 0;
  options.textured = false;
  Mesh mesh;
  io::require(frame.draw(options, mesh), "frame");
  std::array<std::vector<Vec2>, 2> edges;
  // The general path repeats the first pair at the end.
  const std::span<const Vertex> vertices =
      mesh.page(0).vertices.first(std::min(mesh.vertex_count(), 2 * frame.shape().pairs.size()));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    edges[i % 2].push_back(vertices[i].position);
  }
  return edges;
}

Row measure(const Case& measured) {
  std::vector<Frame> frames;
  std::vector<FrameOptions> options;
  std::vector<std::array<std::vector<Vec2>, 2>> edges;
  for (int i = 0; i < frame_count; ++i) {
    frames.push_back(io::require(measured.make(), measured.name));
    options.push_back(options_of(measured, i));
    edges.push_back(edges_of(frames.back(), options.back()));
  }
  // Only the time matters, so each frame morphs towards another of its own shape.
  for (int i = 0; measured.motion == Motion::morph && i < frame_count; ++i) {
    options[i].morph_target = &frames[(i + 1) % frame_count];
    options[i].morph = 0.4F;
  }
  const bool closed = frames[0].shape().closed && measured.motion != Motion::reveal;
  Mesh mesh;
  const auto ours = [&] {
    for (int tick = 0; tick < ticks_per_round; ++tick) {
      const double time = tick / 60.0;
      const float growth = measured.motion == Motion::resize ? (tick % 2 == 0 ? 1 : -1) : 0;
      mesh.clear();
      for (int i = 0; i < frame_count; ++i) {
        options[i].wobble.time = time;
        options[i].size = options[i].size + Vec2{growth, growth};
        if (const Status status = frames[i].draw(options[i], mesh); !status) {
          io::require(status, measured.name);
        }
      }
    }
  };
  ImGuiLines imgui;
  const auto theirs = [&](std::size_t edge_count) {
    for (int tick = 0; tick < ticks_per_round; ++tick) {
      imgui.clear();
      for (const auto& frame : edges) {
        for (const auto& edge : std::span(frame).first(edge_count)) {
          imgui.add(edge, measured.width, closed);
        }
      }
    }
  };
  const auto times = interleave({ours, [&] { theirs(1); }, [&] { theirs(2); }}, rounds);
  constexpr double draws = frame_count * ticks_per_round;
  return {measured.name,
          times[0] / draws,
          "imgui",
          times[2] / draws,
          {{"imgui_one_edge_ns", times[1] / draws},
           {"bytes", static_cast<double>(mesh.size_bytes()) / frame_count}}};
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  hariko::bench::Report report(argc, argv);
  for (const auto& measured : hariko::bench::cases()) {
    if (report.wants(measured.name)) {
      report.add(hariko::bench::measure(measured));
    }
  }
  return report.finish();
}
