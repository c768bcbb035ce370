#include "studio/studio.h"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <algorithm>

#include "cli/command_line.h"
#include "io/error.h"

namespace hariko::studio {
namespace {

bool is_ready(const std::future<OpenedScreen>& result, std::chrono::milliseconds patience = {}) {
  return result.wait_for(patience) == std::future_status::ready;
}

std::string stem_of(const std::string& name) {
  return name.substr(0, name.find('.', 1));
}

}  // namespace

Studio::Studio(const std::string& file) {
  if (!file.empty()) {
    open(file);
  }
  switch_to(current_);
}

void Studio::attempt(const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    if (std::exchange(error_, error.what()) != error_) {
      cli::print_message(error_);
    }
  }
}

void Studio::switch_to(std::size_t index) {
  if (!screens_[index]) {
    screens_[index] = screen_kinds[index].make({});
  }
  current_ = index;
  news_.clear();
}

bool Studio::has_work_in(std::size_t index) const {
  return screens_[index] && (screens_[index]->is_working() || screens_[index]->is_modified());
}

void Studio::open(const std::string& file) {
  attempt([&] { start_opening(file, false); });
}

void Studio::start_opening(const std::string& file, bool is_settled) {
  // Most files are read in less time than it would take to notice a message.
  constexpr std::chrono::milliseconds unnoticed(200);
  opening_ = {file, is_settled, std::async(std::launch::async, open_screen, file)};
  if (is_ready(opening_->result, unnoticed)) {
    finish_opening();
  }
}

void Studio::finish_opening() {
  Opening opening = *std::exchange(opening_, std::nullopt);
  OpenedScreen opened = opening.result.get();
  // Read before asking, so that a bad file costs nothing, and again after, as the answer may save over it.
  if (!opening.is_settled && has_work_in(opened.kind)) {
    once_saved(opened.kind, [this, file = opening.file] { start_opening(file, true); });
    return;
  }
  screens_[opened.kind] = std::move(opened.screen);
  switch_to(opened.kind);
  files_.start_beside(opening.file);
  error_.clear();
}

void Studio::give_up_opening() {
  if (opening_) {
    given_up_.push_back(std::move(opening_->result));
    opening_.reset();
  }
}

void Studio::drop(const std::string& file) {
  attempt([&] {
    if (files_.is_open() || awaiting_answer_) {
      io::fail(file, "not opened, as a question is waiting for its answer");
    }
    if (opening_) {
      io::fail(file, "not opened, as {} is still being read", file_name(opening_->file));
    }
    if (!has_extension(file, image_extensions) || !screen().take_image(file)) {
      open(file);
    }
  });
}

void Studio::ask_to_open() {
  files_.ask({"Open", fmt::format(".json {} {}", image_extensions, model_extensions), "",
              [this](const std::string& file) { open(file); }});
}

void Studio::save(bool asks_where, const Action& then) {
  const auto write = [this, then](const std::string& file) {
    protect_documents(file, &screen());
    screen().save(file);
    screen().path = file;
    screen().name = file_name(file);
    error_.clear();
    news_ = "Saved " + file;
    if (then) {
      then();
    }
  };
  const ScreenKind& kind = screen_kinds[current_];
  if (asks_where || screen().path.empty()) {
    files_.ask({"Save as", kind.saves, stem_of(screen().name) + kind.saved_suffix, write});
  } else {
    write(std::string(screen().path));
  }
}

void Studio::ask_to_export() {
  const std::string extensions = screen_kinds[current_].exports;
  files_.ask({"Export", extensions,
              stem_of(screen().name) + "-export" + extensions.substr(0, extensions.find(' ')),
              [this](const std::string& file) {
                protect_documents(file, nullptr);
                screen().export_to(file);
                error_.clear();
                news_ = "Exported " + file;
              }});
}

void Studio::protect_documents(const std::string& file, const Screen* writer) const {
  for (std::size_t index = 0; index < screens_.size(); ++index) {
    const Screen* owner = screens_[index].get();
    if (owner != nullptr && owner != writer && is_same_file(file, owner->path)) {
      io::fail(file, "not replaced, as it is open in {}; choose another name", screen_kinds[index].title);
    }
  }
}

void Studio::once_saved(std::size_t index, const Action& then) {
  current_ = index;
  awaiting_answer_ = then;
}

void Studio::close() {
  files_.cancel();
  give_up_opening();
  close_from(0);
}

void Studio::close_from(std::size_t index) {
  while (index < screens_.size() && !has_work_in(index)) {
    ++index;
  }
  if (index == screens_.size()) {
    is_closed_ = true;
  } else {
    once_saved(index, [this, index] { close_from(index + 1); });
  }
}

void Studio::take_shortcuts() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false)) {
    ImGui::ClosePopupsExceptModals();
  }
  if (opening_ || ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    return;
  }
  const auto plain = [&](int key) { return !io.KeyCtrl && ImGui::IsKeyPressed(key, false); };
  const auto control = [&](int key) { return io.KeyCtrl && ImGui::IsKeyPressed(key, false); };
  const auto view = [&](gl::View wanted) {
    viewport_.view = viewport_.view == wanted ? gl::View::shaded : wanted;
  };
  const Step step = io.KeyShift || control(GLFW_KEY_Y) ? Step::redo : Step::undo;
  if ((control(GLFW_KEY_Z) || control(GLFW_KEY_Y)) && screen().can(step)) {
    screen().take(step);
  } else if (control(GLFW_KEY_S)) {
    save(io.KeyShift);
  } else if (control(GLFW_KEY_O)) {
    ask_to_open();
  } else if (control(GLFW_KEY_E)) {
    ask_to_export();
  } else if (control(GLFW_KEY_Q)) {
    close();
  } else if (plain(GLFW_KEY_F)) {
    screen().fit();
  } else if (plain(GLFW_KEY_W)) {
    view(gl::View::wireframe);
  } else if (plain(GLFW_KEY_O)) {
    view(gl::View::overdraw);
  } else if (plain(GLFW_KEY_ESCAPE)) {
    error_.clear();
  }
  for (std::size_t index = 0; index < screens_.size(); ++index) {
    if (plain(GLFW_KEY_1 + static_cast<int>(index))) {
      switch_to(index);
    }
  }
}

void Studio::update(std::span<const PointerSample> path) {
  if (clicked_) {
    attempt(std::exchange(clicked_, {}));
  }
  std::erase_if(given_up_, [](const auto& result) { return is_ready(result); });
  if (opening_ && is_ready(opening_->result)) {
    attempt([this] { finish_opening(); });
  }
  attempt([this] { take_shortcuts(); });
  // The dialogs come first, since they may replace the screen, and a screen is updated before it is drawn.
  attempt([this] { files_.show(); });
  show_opening();
  show_question();
  lay_out(path);
}

void Studio::draw() {
  const auto pixel = [this](double x, double y) {
    return Vector2<int>{static_cast<int>(std::lround(x * canvas_.scale)),
                        static_cast<int>(std::lround((ImGui::GetIO().DisplaySize.y - y) * canvas_.scale))};
  };
  const Box& area = canvas_.area;
  viewport_.begin({pixel(area.min.x, area.max.y), pixel(area.max.x, area.min.y)}, canvas_.scale);
  attempt([this] { screen().draw(viewport_); });
}

void Studio::set_timings(double update, double draw) {
  // Smoothed enough to be read, but a leap, as when a screen first appears, is soon forgotten.
  const auto follow = [](double& shown, double now) {
    shown += (now - shown) * (shown > 2 * now ? 1 : 0.25);
  };
  follow(update_seconds_, update);
  follow(draw_seconds_, draw);
}

std::string Studio::title() const {
  if (opening_) {
    return fmt::format("Opening {} - hariko studio", file_name(opening_->file));
  }
  return fmt::format("{}{} - hariko studio", screen().name, screen().is_modified() ? " *" : "");
}

}  // namespace hariko::studio
