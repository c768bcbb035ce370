#include "studio/studio.h"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <algorithm>

#include "cli/command_line.h"
#include "io/error.h"
#include "io/json.h"
#include "studio/theme.h"

namespace hariko::studio {
namespace {

enum : std::size_t { frame, pen, cut, impostor, materials };

std::size_t screen_for(const std::string& file) {
  if (has_extension(file, image_extensions)) {
    return cut;
  }
  if (has_extension(file, model_extensions)) {
    return impostor;
  }
  if (!has_extension(file, ".json")) {
    io::fail(file, "the studio opens .json documents, images ({}) and models ({})", image_extensions,
             model_extensions);
  }
  const io::Json document = io::Json::read(file);
  const std::pair<const char*, std::size_t> marks[] = {
      {"pairs", frame}, {"shape", frame}, {"strokes", pen}, {"pieces", cut}, {"objects", materials}};
  for (const auto& [key, kind] : marks) {
    if (document.is_object() && document.find(key)) {
      return kind;
    }
  }
  io::fail(file, "it is not a frame, a drawing, a cut sprite or a scene");
}

std::string stem_of(const std::string& name) {
  return name.substr(0, name.find('.', 1));
}

}  // namespace

const std::array<ScreenKind, 5> screen_kinds = {{
    {"Frame", ICON_FRAME, frame_screen, ".json", ".json", mesh_extensions},
    {"Pen", ICON_PEN, pen_screen, ".json", ".json", mesh_extensions},
    {"Cut", ICON_CUT, cut_screen, ".cut.json", ".json", mesh_extensions},
    {"Impostor", ICON_TREE, impostor_screen, "-impostor", "", ".png"},
    {"Materials", ICON_GEM, material_screen, ".look.json", ".json", ".png .glsl .hlsl"},
}};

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

void Studio::open(const std::string& file) {
  attempt([&] {
    const std::size_t index = screen_for(file);
    // Read before asking, so that a bad file costs nothing, and again after, as the answer may save over it.
    auto opened = screen_kinds[index].make(file);
    const auto install = [this, index, file](std::unique_ptr<Screen> made) {
      made->name = file_name(file);
      screens_[index] = std::move(made);
      switch_to(index);
      files_.start_beside(file);
      error_.clear();
    };
    if (screens_[index] && screens_[index]->is_modified()) {
      once_saved(index, [=] { install(screen_kinds[index].make(file)); });
    } else {
      install(std::move(opened));
    }
  });
}

void Studio::drop(const std::string& file) {
  attempt([&] {
    if (files_.is_open() || awaiting_answer_) {
      io::fail(file, "not opened, as a question is waiting for its answer");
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
  close_from(0);
}

void Studio::close_from(std::size_t index) {
  while (index < screens_.size() && !(screens_[index] && screens_[index]->is_modified())) {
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
  if (ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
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
  attempt([this] { take_shortcuts(); });
  // The dialogs come first, since they may replace the screen, and a screen is updated before it is drawn.
  attempt([this] { files_.show(); });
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
  return fmt::format("{}{} - hariko studio", screen().name, screen().is_modified() ? " *" : "");
}

}  // namespace hariko::studio
