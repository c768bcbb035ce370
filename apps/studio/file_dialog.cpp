#include "studio/file_dialog.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <utility>

#include "io/file.h"
#include "studio/widgets.h"

namespace hariko::studio {

namespace fs = std::filesystem;

bool has_extension(const std::string& path, const std::string& extensions) {
  const std::string extension = io::extension_of(path);
  return !extension.empty() && (extensions + " ").find(extension + " ") != std::string::npos;
}

std::string file_name(const std::string& path) {
  return fs::path(path).filename();
}

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

std::string path_from(const std::string& document, const std::string& target) {
  return fs::proximate(target, fs::absolute(document).parent_path());
}

std::string path_beside(const std::string& document, const std::string& named) {
  return fs::path(document).parent_path() / named;
}

void FileDialog::ask(FileRequest request) {
  request_ = std::move(request);
  name_ = request_.new_name;
  enter(folder_);
}

void FileDialog::start_beside(const std::string& path) {
  folder_ = fs::absolute(path).parent_path();
}

void FileDialog::enter(const std::string& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(folder, error);
  entries_ = {{false, ".."}};
  for (fs::directory_iterator at(folder_, error); at != fs::directory_iterator(); at.increment(error)) {
    std::error_code unreadable;
    const Entry entry = {!at->is_directory(unreadable), at->path().filename()};
    if (!entry.name.starts_with('.') && (!entry.is_file || has_extension(entry.name, request_.extensions))) {
      entries_.push_back(entry);
    }
  }
  std::sort(entries_.begin() + 1, entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.is_file, a.name) < std::tie(b.is_file, b.name);
  });
  warning_ = error ? "This folder cannot be read: " + error.message() : "";
  existing_.clear();
  wants_focus_ = true;
}

bool FileDialog::show_entries() {
  bool is_chosen = false;
  std::string folder;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, tone::bar);
  ImGui::BeginChild("entries", {0, 290}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  for (const Entry& entry : entries_) {
    // The name is drawn apart, as a label would lose what follows "##".
    ImGui::PushID(&entry);
    if (ImGui::Selectable(entry.is_file ? ICON_FILE : ICON_FOLDER, entry.name == name_,
                          ImGuiSelectableFlags_AllowDoubleClick)) {
      (entry.is_file ? name_ : folder) = entry.name;
      is_chosen = entry.is_file && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    ImGui::PopID();
    ImGui::SameLine(40);
    ImGui::TextUnformatted((ImGui::IsItemVisible() ? legible(entry.name) : entry.name).c_str());
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!folder.empty()) {
    enter(fs::path(folder_) / folder);
  }
  return is_chosen;
}

std::string FileDialog::accept() {
  const bool writes = !request_.new_name.empty();
  const bool takes_folder = request_.extensions.empty();
  fs::path path = fs::path(folder_) / name_;
  std::error_code missing;
  wants_focus_ = true;
  if (name_.empty() || (fs::is_directory(path, missing) && !takes_folder)) {
    name_ = request_.new_name;
    enter(path);
    return {};
  }
  if (writes && !path.has_extension()) {
    path += request_.extensions.substr(0, request_.extensions.find(' '));
  }
  if (writes && !takes_folder && !has_extension(path, request_.extensions)) {
    warning_ = "The name must end in one of " + request_.extensions;
    return {};
  }
  if (writes && fs::exists(path, missing) && std::exchange(existing_, path) != path.string()) {
    warning_ = path.filename().string() + " exists. Confirm again to replace it.";
    return {};
  }
  return path;
}

void FileDialog::show() {
  if (!is_open()) {
    return;
  }
  ImGui::OpenPopup("file");
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({600, 0});
  if (!ImGui::BeginPopupModal("file", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    return;
  }
  text_in(Font::large, tone::text, request_.title.c_str());
  note(legible(folder_).c_str());
  legible(name_);
  bool confirms = show_entries();
  if (std::exchange(wants_focus_, false)) {
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  confirms |=
      ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::AlignTextToFramePadding();
  text_in(Font::body, warning_.empty() ? tone::dim : tone::danger,
          (warning_.empty() ? request_.extensions : warning_).c_str());
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 166);
  const bool cancels =
      ImGui::Button("Cancel", {80, 0}) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
  ImGui::SameLine();
  confirms |= primary_button(request_.new_name.empty() ? "Open" : "Write", 80);
  const std::string path = confirms ? accept() : "";
  if (cancels || !path.empty()) {
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  if (cancels) {
    request_ = {};
  } else if (!path.empty()) {
    std::exchange(request_, {}).use(path);
  }
}

}  // namespace hariko::studio
