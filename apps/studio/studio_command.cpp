// `hariko studio`: the window, and the loop that runs the studio in it.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <climits>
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
/// In interface units.
constexpr Vector2<int> least_size = {920, 480};
constexpr Vector2<int> usual_size = {1360, 860};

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

  float wanted_scale() const {
    float scale = chosen_scale_;
    if (scale == 0) {
      glfwGetWindowContentScale(window_.handle(), &scale, nullptr);
    }
    return scale;
  }

  InputQueue::Delivery begin_frame() {
    // The bars would overlap at any larger scale. It goes in eighths, as each change builds the fonts.
    const int eighths = std::min(8 * window_.size().x / least_size.x, 8 * window_.size().y / least_size.y);
    const float scale = std::clamp(std::min(wanted_scale(), eighths / 8.0F), least_scale, most_scale);
    ImGui_ImplOpenGL3_NewFrame();
    if (std::exchange(scale_, scale) != scale || fonts_lack_letters()) {
      apply_theme(scale);
      // The texture alone: ImGui 1.86 draws nothing once its buffers have been made a second time.
      ImGui_ImplOpenGL3_DestroyFontsTexture();
      ImGui_ImplOpenGL3_CreateFontsTexture();
    }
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

/// The usual size at this scale, or as much of it as the monitor has room for.
void take_usual_size(const Window& window, float scale) {
  Vector2<int> room = {INT_MAX, INT_MAX};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  }
  glfwSetWindowSize(window.handle(), std::min(static_cast<int>(usual_size.x * scale), room.x),
                    std::min(static_cast<int>(usual_size.y * scale), room.y));
}

void run_studio(const std::string& file, Point size, float scale) {
  // ImGui takes a few frames to lay out a new window, and to fade in behind a dialog.
  constexpr int settling_frames = 6;
  // While a backlog of events is worked off, frames are drawn only this often.
  constexpr double longest_undrawn = 0.1;
  const bool is_sized = size != Point{};
  const Window window("hariko studio", is_sized ? static_cast<int>(size.x) : usual_size.x,
                      is_sized ? static_cast<int>(size.y) : usual_size.y);
  glfwSetWindowSizeLimits(window.handle(), least_size.x, least_size.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  Interface interface(window, scale);
  if (!is_sized) {
    take_usual_size(window, interface.wanted_scale());
  }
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
    arguments.add("--size", size_, "The window's size; 0x0 is 1360x860 interface units");
    arguments.add("--scale", scale_, "Pixels an interface unit, from 0.5 to 4; by default the monitor's");
  }

  void run() override {
    if (scale_ != 0 && (scale_ < least_scale || scale_ > most_scale)) {
      throw cli::UsageError("--scale: expected a number from 0.5 to 4");
    }
    if (size_ != Point{} &&
        (size_.x < least_size.x || size_.y < least_size.y || std::max(size_.x, size_.y) > 8192)) {
      throw cli::UsageError("--size: expected from 920x480 to 8192x8192");
    }
    run_studio(file_, size_, scale_);
  }

 private:
  std::string file_;
  Point size_;
  float scale_ = 0;
};

}  // namespace
}  // namespace hariko::studio

std::unique_ptr<hariko::cli::Command> hariko::cli::studio_command() {
  return std::make_unique<studio::StudioCommand>();
}
