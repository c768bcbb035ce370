// `hariko studio`: the window, and the loop that runs the studio in it.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <ctime>

#include "cli/commands.h"
#include "studio/input_queue.h"
#include "studio/studio.h"
#include "studio/theme.h"
#include "studio/window.h"

namespace hariko::studio {
namespace {

constexpr float least_scale = 0.5F;
constexpr float most_scale = 4;
constexpr Vector2<int> least_size = {920, 480};

/// Dear ImGui in a window. Its coordinates are interface units, which are `scale` pixels.
class Interface {
 public:
  /// A scale of 0 follows the monitor.
  Interface(const Window& window, float scale)
      : window_(window), chosen_scale_(scale), input(window.handle()) {
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
      throw std::runtime_error("cannot draw the interface (on Debian, install libgl1)");
    }
  }
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;

  ~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }

  InputQueue::Delivery begin_frame() {
    float scale = chosen_scale_;
    if (scale == 0) {
      glfwGetWindowContentScale(window_.handle(), &scale, nullptr);
    }
    scale = std::clamp(scale, least_scale, most_scale);
    if (std::exchange(scale_, scale) != scale) {
      apply_theme(scale);
      ImGui_ImplOpenGL3_DestroyDeviceObjects();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const float to_units = io.DisplayFramebufferScale.x / scale;
    io.DisplaySize = {window_.size().x / scale, window_.size().y / scale};
    io.DisplayFramebufferScale = {scale, scale};
    InputQueue::Delivery delivery = input.deliver(to_units);
    ImGui::NewFrame();
    return delivery;
  }

  void draw() const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_FRAMEBUFFER_SRGB);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    // So that the time taken is the driver's too, and not the wait for the monitor.
    glFinish();
  }

 private:
  const Window& window_;
  float chosen_scale_;
  float scale_ = 0;

 public:
  InputQueue input;
};

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

void run_studio(const std::string& file, Point size, float scale) {
  // ImGui takes a few frames to lay out a new window, and to fade in behind a dialog.
  constexpr int settling_frames = 6;
  // While a backlog of events is worked off, frames are drawn only this often.
  constexpr double longest_undrawn = 0.1;
  const Window window("hariko studio", static_cast<int>(size.x), static_cast<int>(size.y));
  glfwSetWindowSizeLimits(window.handle(), least_size.x, least_size.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  Interface interface(window, scale);
  Studio studio(file);
  std::string title;
  double drawn_at = 0;
  for (int quiet_frames = 0; !studio.is_closed();) {
    if (quiet_frames < settling_frames) {
      glfwPollEvents();
    } else {
      glfwWaitEvents();
      quiet_frames = settling_frames - 1;
    }
    quiet_frames = interface.input.empty() && !studio.is_moving() ? quiet_frames + 1 : 0;
    const InputQueue::Delivery delivery = interface.begin_frame();
    const double start = thread_cpu_seconds();
    for (const std::string& dropped : delivery.dropped) {
      studio.drop(dropped);
    }
    if (delivery.asks_to_close) {
      studio.close();
    }
    studio.update(delivery.path);
    ImGui::Render();
    const double cpu_seconds = thread_cpu_seconds() - start;
    const double updated = glfwGetTime();
    if (interface.input.empty() || updated > drawn_at + longest_undrawn) {
      studio.draw();
      interface.draw();
      studio.set_timings(cpu_seconds, glfwGetTime() - updated);
      glfwSwapBuffers(window.handle());
      drawn_at = glfwGetTime();
    }
    if (std::exchange(title, studio.title()) != title) {
      glfwSetWindowTitle(window.handle(), title.c_str());
    }
  }
}

class StudioCommand : public cli::Command {
 public:
  void declare(cli::Arguments& arguments) override {
    arguments.describe("Edit frames, strokes, cuts, impostors and materials by hand, in a window.",
                       "hariko studio frame.json");
    arguments.add("FILE", file_, "A frame, drawing, image, model or scene to open");
    arguments.add("--size", size_, "The window's size");
    arguments.add("--scale", scale_, "Pixels an interface unit, from 0.5 to 4; by default the monitor's");
  }

  void run() override {
    if (scale_ != 0 && (scale_ < least_scale || scale_ > most_scale)) {
      throw cli::UsageError("--scale: expected a number from 0.5 to 4");
    }
    if (size_.x < least_size.x || size_.y < least_size.y || std::max(size_.x, size_.y) > 8192) {
      throw cli::UsageError("--size: expected from 920x480 to 8192x8192");
    }
    run_studio(file_, size_, scale_);
  }

 private:
  std::string file_;
  Point size_ = {1360, 860};
  float scale_ = 0;
};

}  // namespace
}  // namespace hariko::studio

std::unique_ptr<hariko::cli::Command> hariko::cli::studio_command() {
  return std::make_unique<studio::StudioCommand>();
}
