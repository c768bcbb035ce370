#include "studio/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

#ifdef __SANITIZE_ADDRESS__
// Keeps the driver loaded, so that the leak checker can tell its leaks from ours.
extern "C" int dlclose(void* /*library*/) {
  return 0;
}
#endif

namespace hariko::studio {
namespace {

[[noreturn]] void give_up(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = cause != nullptr ? what + " (" + cause + ")" : what;
  glfwTerminate();
  throw std::runtime_error(message);
}

}  // namespace

Window::Window(const char* title, int width, int height) {
  // Mesa would print its own warnings beside our one line.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  if (glfwInit() == GLFW_FALSE) {
    give_up("there is no display");
  }
  // gl::require_context knows a context only through EGL.
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  handle_ = glfwCreateWindow(width, height, title, nullptr, nullptr);
  if (handle_ == nullptr) {
    give_up("cannot open a window with OpenGL 3.3");
  }
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);
}

Window::~Window() {
  glfwTerminate();
}

Vector2<int> Window::size() const {
  Vector2<int> pixels;
  glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
  return {std::max(pixels.x, 1), std::max(pixels.y, 1)};
}

}  // namespace hariko::studio
