// Strokes beside Dear ImGui's polylines. Times are per point.
#include <cstring>

#include "bench/harness.h"
#include "bench/imgui_lines.h"
#include "hariko/pen.h"
#include "io/error.h"
#include "support/stroke_inputs.h"

namespace hariko::bench {
namespace {

constexpr std::size_t batch_points = 10000;
constexpr int batches_per_round = 20;
constexpr int rounds = 41;
constexpr float width = 4;

/// One batch: `points` cut into lines of `line_points`. ImGui always mitres, at one width.
/// Lines of one width go through `draw_many`, except in the cases named "-singly".
template <class T>
Row beside_imgui(const std::string& name, const std::vector<Vec2>& points, const std::vector<T>& our_points,
                 std::size_t line_points, const StrokeStyle& style) {
  const std::size_t lines = points.size() / line_points;
  const std::vector<std::uint32_t> counts(lines, static_cast<std::uint32_t>(line_points));
  Brush brush = io::require(Brush::create(style), name);
  Mesh mesh;
  ImGuiLines imgui;
  std::vector<char> bytes;
  const auto repeated = [](auto batch) {
    return [batch] {
      for (int i = 0; i < batches_per_round; ++i) {
        batch();
      }
    };
  };
  const auto ours = [&] {
    mesh.clear();
    if (!name.ends_with("-singly") && std::is_same_v<T, Vec2>) {
      io::require(brush.draw_many(std::span(points).first(lines * line_points), counts, mesh), name);
      return;
    }
    for (std::size_t line = 0; line < lines; ++line) {
      io::require(brush.draw(std::span(our_points).subspan(line * line_points, line_points), mesh), name);
    }
  };
  const auto theirs = [&] {
    imgui.clear();
    for (std::size_t line = 0; line < lines; ++line) {
      imgui.add(std::span(points).subspan(line * line_points, line_points), style.width, false);
    }
  };
  const auto fill = [&] {
    bytes.resize(mesh.size_bytes());
    keep(std::memset(bytes.data(), 1, bytes.size()));
  };
  const auto times = interleave({repeated(ours), repeated(theirs), repeated(fill)}, rounds);
  const auto count = static_cast<double>(lines * line_points);
  const double runs = count * batches_per_round;
  return {name,
          times[0] / runs,
          "imgui",
          times[1] / runs,
          {{"memset_ns", times[2] / runs},
           {"vertices", static_cast<double>(mesh.vertex_count()) / count},
           {"peer_vertices", imgui.vertex_count() / count}}};
}

Row alone(const std::string& name, std::size_t count, const std::function<void()>& run) {
  return {name, interleave({run}, 3)[0] / static_cast<double>(count)};
}

Row live(const std::string& name, const std::vector<Vec2>& points, const StrokeStyle& style) {
  Pen pen = io::require(Pen::create(style), name);
  return alone(name, points.size(), [&] {
    pen.begin();
    for (const Vec2 point : points) {
      io::require(pen.add({point}), name);
    }
  });
}

Row whole(const std::string& name, const std::vector<Vec2>& points, const StrokeStyle& style) {
  Brush brush = io::require(Brush::create(style), name);
  Mesh mesh;
  return alone(name, points.size(), [&] {
    mesh.clear();
    io::require(brush.draw(points, mesh), name);
  });
}

std::vector<StrokePoint> with_swelling_width(const std::vector<Vec2>& points) {
  std::vector<StrokePoint> varied;
  varied.reserve(points.size());
  for (const Vec2 point : points) {
    varied.push_back({point, 1 + 0.5F * std::sin(static_cast<float>(varied.size()) / 8)});
  }
  return varied;
}

/// Steps of 5.5 on turns 40 apart: it grows to any length without meeting itself.
std::vector<Vec2> spiral(std::size_t count) {
  std::vector<Vec2> points;
  for (double angle = 10; points.size() < count;) {
    const double radius = 40 * angle / (2 * pi);
    points.push_back(narrowed(reproducible::direction(angle) * radius));
    angle += 5.5 / radius;
  }
  return points;
}

std::vector<Vec2> pen_data_end_to_end() {
  std::vector<Vec2> points;
  while (points.size() < batch_points) {
    for (const auto& [name, stroke] : testing::recorded_strokes()) {
      points.insert(points.end(), stroke.begin(), stroke.end());
    }
  }
  points.resize(batch_points);
  return points;
}

void run(Report& report) {
  const auto add = [&](const std::string& name, const auto& measure, const auto&... arguments) {
    if (report.wants(name)) {
      report.add(measure(name, arguments...));
    }
  };
  const StrokeStyle mitred = {.width = width};
  const StrokeStyle rounded = {.width = width, .join = Join::round};
  const StrokeStyle translucent = {
      .width = 16, .color = {255, 255, 255, 128}, .join = Join::round, .cap = Cap::round};
  const std::vector<Vec2> walk = testing::smooth_walk(batch_points, 1);
  for (const std::size_t line_points : {8, 64, 10000}) {
    add(fmt::format("smooth-{}", line_points), beside_imgui<Vec2>, walk, walk, line_points, mitred);
  }
  add("smooth-8-singly", beside_imgui<Vec2>, walk, walk, std::size_t{8}, mitred);
  add("round-smooth-10000", beside_imgui<Vec2>, walk, walk, batch_points, rounded);
  add("variable-width-10000", beside_imgui<StrokePoint>, walk, with_swelling_width(walk), batch_points,
      mitred);
  if (testing::has_data()) {
    const std::vector<Vec2> pen = pen_data_end_to_end();
    add("pen-10000", beside_imgui<Vec2>, pen, pen, batch_points, mitred);
    add("round-pen-10000", beside_imgui<Vec2>, pen, pen, batch_points, rounded);
    add("wide-pen-10000", beside_imgui<Vec2>, pen, pen, batch_points, StrokeStyle{.width = 16});
    add("wide-pen-ribs-10000", beside_imgui<Vec2>, pen, pen, batch_points,
        StrokeStyle{.width = 16, .overlap = Overlap::allow});
    add("live-once-handwriting", live, testing::recorded_strokes().at("hey"), translucent);
    add("live-once-scribble", live, testing::recorded_strokes().at("scribble"), translucent);
  } else {
    report.skip("pen-10000", "the public test data is absent");
  }
  add("live-10000", live, walk, mitred);
  add("once-10000", whole, walk, translucent);
  for (const std::size_t count : {1000, 100000}) {
    add(fmt::format("live-once-spiral-{}", count), live, spiral(count), translucent);
    add(fmt::format("live-once-walk-{}", count), live, testing::smooth_walk(count, 1), translucent);
  }
  add("smooth-1000000", whole, testing::smooth_walk(1000000, 1), mitred);
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  hariko::bench::Report report(argc, argv);
  hariko::bench::run(report);
  return report.finish();
}
