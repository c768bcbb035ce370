// Hands a window's events to Dear ImGui in order, so that none is lost to a slow frame.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "studio/canvas.h"

struct GLFWwindow;

namespace hariko::studio {

/// ImGui sees only the state at each frame, so a frame takes at most one press or release, and
/// takes it where the mouse was at the time.
class InputQueue {
 public:
  /// What one frame is told besides ImGui's state.
  struct Delivery {
    std::vector<PointerSample> path;
    std::vector<std::string> dropped;
    bool asks_to_close = false;
  };

  explicit InputQueue(GLFWwindow* window);

  bool empty() const { return events_.empty(); }
  /// Call it just before ImGui::NewFrame. `scale` takes the window's coordinates to interface units.
  Delivery deliver(double scale);

 private:
  struct Event {
    enum class Kind { move, scroll, character, button, key, drop, close };

    Kind kind = Kind::move;
    int code = 0;
    int action = 0;
    Point value;
    std::string path;
    double time = 0;
  };

  static void push(GLFWwindow* window, Event event);
  void apply(const Event& event, double scale, Delivery& delivery);

  GLFWwindow* window_;
  std::deque<Event> events_;
  int resting_frames_ = 0;
  PointerSample mouse_ = {{-1e6, -1e6}};
  std::array<bool, 3> buttons_{};
};

}  // namespace hariko::studio
