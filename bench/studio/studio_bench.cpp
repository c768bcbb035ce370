// The CPU time of one frame of the studio, apart from drawing, with each screen kept busy. It covers
// the interface, the edits, the physics and the meshes. The limit is 2 ms.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <numbers>

#include "bench/harness.h"
#include "cli/demo/space_art.h"
#include "squid/game.h"
#include "studio/studio.h"
#include "studio/theme.h"

namespace hariko::bench {
namespace {

constexpr int timed_frames = 600;
constexpr Point middle = {556, 440};

Point around(Point center, Point radii, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return center + Point{radii.x * std::cos(angle), radii.y * std::sin(angle)};
}

Row row_of(const std::string& name, std::vector<double> times) {
  std::ranges::sort(times);
  return {name, median(times), "", 0, {{"p99_ns", times[times.size() * 99 / 100]}, {"limit_ns", 2e6}}};
}

/// The studio at its usual size and 60 frames a second, with no window.
class Driver {
 public:
  explicit Driver(std::size_t screen) : title_(studio::screen_kinds[screen].title) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {1360, 860};
    io.DeltaTime = 1 / 60.0F;
    for (const bool is_down : {true, false}) {
      io.KeysDown[GLFW_KEY_1 + screen] = is_down;
      frame(middle, false);
    }
  }

  /// Gives its CPU time.
  double frame(Point mouse, bool is_down) {
    ImGui::GetIO().MousePos = studio::im(mouse);
    ImGui::GetIO().MouseDown[0] = is_down;
    const studio::PointerSample path[] = {{mouse, ImGui::GetTime()}};
    const double start = cpu_ns();
    ImGui::NewFrame();
    studio.update(path);
    ImGui::Render();
    return cpu_ns() - start;
  }

  void wait(int frames) {
    for (int i = 0; i < frames; ++i) {
      frame(middle, false);
    }
  }

  void click(Point at) {
    for (const bool is_down : {false, true, false}) {
      frame(at, is_down);
    }
  }

  /// A button or a switch in the panel. `row` is the label of a row of choices.
  void choose(const char* label, const char* row = nullptr) {
    const ImGuiID panel = ImGui::FindWindowByName(title_)->ID;
    ImGui::ActivateItem(ImHashStr(label, 0, row != nullptr ? ImHashStr(row, 0, panel) : panel));
    wait(3);
  }

  /// Times a drag along `path`, which takes a fraction of the way.
  template <class Path>
  Row time_drag(const std::string& name, Path path) {
    frame(path(0), false);
    std::vector<double> times(timed_frames);
    for (int i = 0; i < timed_frames; ++i) {
      times[i] = frame(path(1.0 * i / timed_frames), true);
    }
    studio.draw();
    frame(path(1), false);
    Row row = row_of(name, times);
    row.more["triangles"] = static_cast<double>(studio.counts().triangles);
    row.more["meshes"] = static_cast<double>(studio.counts().meshes);
    return row;
  }

  Row time_orbit(const std::string& name) {
    return time_drag(name, [](double t) { return around(middle + Point{0, 250}, {80, 10}, t); });
  }

  studio::Studio studio{""};

 private:
  const char* title_;
};

Row frame_editor(const std::string& name) {
  Driver driver(0);
  driver.choose("Balloon");

  // From the grip at the frame's top right corner.
  return driver.time_drag(name, [](double t) { return around({865, 129}, {100, 30}, 3 * t); });
}

Row pen_over_1000_strokes(const std::string& name) {
  Driver driver(1);
  for (int stroke = 0; stroke < 1000; ++stroke) {
    for (int i = 0; i <= 12; ++i) {
      driver.frame(around(around(middle, {350, 280}, stroke * 0.0137), {40, 40}, stroke * 0.3 + i / 24.0),
                   i < 12);
    }
  }
  return driver.time_drag(name, [](double t) { return around(middle, Point{400, 300} * t, 6 * t); });
}

/// The star is shattered, and then its shards, and a brush cuts through the heap with colliders shown.
Row cut_through_shards(const std::string& name) {
  Driver driver(2);
  driver.choose("Colliders");
  driver.choose("Shatter");
  // The ends of the two sliders: 64 shards, of the whole piece.
  driver.click({1343, 180});
  driver.click({1149, 212});
  driver.click(middle - Point{0, 80});
  driver.choose("Let go");
  for (int i = 0; i < 2; ++i) {
    driver.wait(60);
    driver.click({420.0 + 270 * i, 700});
  }
  driver.choose("Cut");
  return driver.time_drag(name, [](double t) { return around({middle.x, 660}, {300, 50}, t); });
}

Row impostors(const std::string& name, const char* sample, std::initializer_list<const char*> choices) {
  Driver driver(3);
  driver.choose(sample, "Sample");
  driver.choose("Play");
  while (driver.studio.is_moving()) {
    driver.wait(1);
  }
  driver.choose("Play");
  for (const char* choice : choices) {
    driver.choose(choice);
  }
  return driver.time_orbit(name);
}

Row materials(const std::string& name, const char* mode) {
  Driver driver(4);
  driver.choose(mode);
  return driver.time_orbit(name);
}

/// Circling and spitting among the first stars, with every star's mesh brought up to date.
Row squid_tick(const std::string& name) {
  const io::Image star = demo::star_sprite(256);
  squid::Game game(star.view(), 7);
  std::vector<double> times(timed_frames);
  for (double& time : times) {
    const double start = cpu_ns();
    game.tick({.left = true, .spit = true, .restart = true});
    for (squid::Star& each : game.stars) {
      keep(each.shape.pages());
      keep(each.shape.strip_pages());
    }
    time = cpu_ns() - start;
  }
  return row_of(name, times);
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  using namespace hariko::bench;
  using Name = const std::string&;
  const std::pair<const char*, Row (*)(Name)> cases[] = {
      {"frame_resize", frame_editor},
      {"pen_1000_strokes", pen_over_1000_strokes},
      {"cut_through_shards", cut_through_shards},
      {"impostor_clip", [](Name name) { return impostors(name, "Toadstool", {}); }},
      {"forest_near_meshes", [](Name name) { return impostors(name, "Tree", {"Forest", "Near meshes"}); }},
      {"crowd_near_meshes",
       [](Name name) { return impostors(name, "Toadstool", {"Forest", "Near meshes"}); }},
      {"crowd_of_meshes", [](Name name) { return impostors(name, "Toadstool", {"Forest", "Impostors"}); }},
      {"gallery", [](Name name) { return materials(name, "Gallery"); }},
      {"mahjong", [](Name name) { return materials(name, "Mahjong"); }},
      {"squid_tick", squid_tick},
  };
  Report report(argc, argv);
  hariko::gl::require_context();
  ImGui::CreateContext();
  hariko::studio::apply_theme(1);
  for (const auto& [name, run] : cases) {
    if (report.wants(name)) {
      report.add(run(name));
    }
  }
  return report.finish();
}
