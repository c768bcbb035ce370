// A desktop window with an OpenGL 3.3 context, for the studio and the squid game.
#pragma once

#include "hariko/vector.h"

struct GLFWwindow;

namespace hariko::studio {

/// One at a time. Its context is current while it lives: destroy what was made in it first.
class Window {
 public:
  /// The size is scaled to the monitor's density. Throws std::runtime_error, in one line, where there
  /// is no display or no driver.
  Window(const char* title, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  GLFWwindow* handle() const { return handle_; }
  /// In pixels, and at least 1 by 1.
  Vector2<int> size() const;

 private:
  GLFWwindow* handle_ = nullptr;
};

}  // namespace hariko::studio
