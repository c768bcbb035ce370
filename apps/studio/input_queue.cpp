#include "studio/input_queue.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>

namespace hariko::studio {

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  using enum Event::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) { push(w, {move, 0, 0, {x, y}}); });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) { push(w, {scroll, 0, 0, {x, y}}); });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned c) { push(w, {character, static_cast<int>(c)}); });
  glfwSetMouseButtonCallback(
      window, [](GLFWwindow* w, int which, int action, int) { push(w, {button, which, action}); });
  glfwSetKeyCallback(window, [](GLFWwindow* w, int which, int, int action, int) {
    if (action != GLFW_REPEAT) {
      push(w, {key, which, action});
    }
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    for (const char* path : std::span(paths, count)) {
      push(w, {.kind = drop, .path = path});
    }
  });
  glfwSetWindowCloseCallback(window, [](GLFWwindow* w) { push(w, {close}); });
}

void InputQueue::push(GLFWwindow* window, Event event) {
  event.time = glfwGetTime();
  static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void InputQueue::apply(const Event& event, double scale, Delivery& delivery) {
  switch (event.kind) {
    case Event::Kind::move:
      delivery.path.push_back({event.value * scale, event.time});
      break;
    case Event::Kind::scroll:
      ImGui_ImplGlfw_ScrollCallback(window_, event.value.x, event.value.y);
      break;
    case Event::Kind::character:
      ImGui_ImplGlfw_CharCallback(window_, event.code);
      break;
    case Event::Kind::button:
      if (static_cast<std::size_t>(event.code) < buttons_.size()) {
        buttons_[event.code] = event.action == GLFW_PRESS;
      }
      break;
    case Event::Kind::key:
      ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.action, 0);
      break;
    case Event::Kind::drop:
      delivery.dropped.push_back(event.path);
      break;
    case Event::Kind::close:
      delivery.asks_to_close = true;
      break;
  }
}

InputQueue::Delivery InputQueue::deliver(double scale) {
  using enum Event::Kind;
  Delivery delivery;
  // ImGui takes this many frames to open a dialog and move the focus into it.
  constexpr int frames_to_react = 3;
  const auto adds_up = [](const Event& event) { return event.kind == move || event.kind == scroll; };
  if (resting_frames_ > 0) {
    --resting_frames_;
  } else if (!events_.empty()) {
    resting_frames_ = adds_up(events_.front()) ? 0 : frames_to_react;
    do {
      apply(events_.front(), scale, delivery);
      events_.pop_front();
    } while (resting_frames_ == 0 && !events_.empty() && adds_up(events_.front()));
  }
  // GLFW gives no times, so the moves that arrived together are spread over the time that they took.
  if (!delivery.path.empty()) {
    constexpr double longest_gap = 0.25;
    const double end = delivery.path.back().time;
    const double step = std::min(end - mouse_.time, longest_gap) / delivery.path.size();
    for (std::size_t i = 0; i < delivery.path.size(); ++i) {
      delivery.path[i].time = end - step * (delivery.path.size() - 1 - i);
    }
    mouse_ = delivery.path.back();
  }
  ImGui::GetIO().MousePos = im(mouse_.position);
  std::ranges::copy(buttons_, ImGui::GetIO().MouseDown);
  return delivery;
}

}  // namespace hariko::studio
