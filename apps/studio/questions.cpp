// The dialogs that hold the studio up: unsaved work, and a file that is slow to open.
#include <GLFW/glfw3.h>

#include <utility>

#include "studio/studio.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

constexpr float button_width = 90;

/// Gives true if the dialog is open, when it needs an `ImGui::EndPopup`. It closes once it is not wanted.
bool begin_dialog(const char* id, bool is_wanted) {
  if (is_wanted) {
    ImGui::OpenPopup(id);
  }
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({420, 0});
  if (!ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    return false;
  }
  if (!is_wanted) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  return is_wanted;
}

/// With `after` buttons to its right.
bool cancel_button(int after) {
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - button_width - after * (button_width + 6));
  return ImGui::Button("Cancel", {button_width, 0}) || ImGui::IsKeyPressed(GLFW_KEY_ESCAPE, false);
}

}  // namespace

void Studio::show_opening() {
  if (!begin_dialog("opening", opening_.has_value())) {
    return;
  }
  text_in(Font::large, tone::text, "Opening");
  ImGui::TextWrapped("%s", legible(opening_->file).c_str());
  ImGui::Dummy({0, 10});
  if (cancel_button(0)) {
    ImGui::CloseCurrentPopup();
    give_up_opening();
  }
  ImGui::EndPopup();
}

void Studio::show_question() {
  if (!begin_dialog("question", static_cast<bool>(awaiting_answer_))) {
    return;
  }
  const bool is_working = screen().is_working();
  const bool is_modified = screen().is_modified();
  text_in(Font::large, tone::text, is_modified ? "Save your changes?" : "Stop the bake?");
  if (is_modified) {
    ImGui::TextWrapped("%s has changes that will be lost otherwise.", screen().name.c_str());
  }
  if (is_working) {
    ImGui::TextWrapped("%s is still baking, and that will be lost unless you wait.", screen().name.c_str());
  }
  ImGui::Dummy({0, 10});
  const bool discards = ImGui::Button(is_modified ? "Discard" : "Stop", {button_width, 0});
  ImGui::SameLine();
  const bool cancels = cancel_button(is_modified ? 1 : 0);
  bool saves = false;
  if (is_modified) {
    ImGui::SameLine();
    // Not the Enter that has just chosen a file to open.
    saves = primary_button("Save", button_width) ||
            (!ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(GLFW_KEY_ENTER, false));
  }
  if (discards || cancels || saves) {
    ImGui::CloseCurrentPopup();
    const Action then = std::exchange(awaiting_answer_, {});
    if (saves) {
      clicked_ = [this, then] { save(false, then); };
    } else if (discards) {
      clicked_ = then;
    }
  }
  ImGui::EndPopup();
}

}  // namespace hariko::studio
