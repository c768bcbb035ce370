// The studio's layout: the rail of screens, the toolbar, the canvas, the panel and the status bar.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>

#include "studio/studio.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

constexpr double rail_width = 76;
constexpr double panel_width = 324;
constexpr double toolbar_height = 48;
constexpr double status_height = 28;

void begin_region(const char* name, const Box& box, ImU32 color, ImVec2 padding, bool scrolls = false) {
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                     ImGuiWindowFlags_NoFocusOnAppearing;
  ImGui::SetNextWindowPos(im(box.min));
  ImGui::SetNextWindowSize(im(box.size()));
  ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(name, nullptr,
               fixed | (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
  ImGui::PopStyleVar(3);
  ImGui::PopStyleColor();
}

void centred(Font which, ImU32 color, const char* text, Point top) {
  ImGui::PushFont(font(which));
  ImGui::GetWindowDrawList()->AddText(im(top - Point{ImGui::CalcTextSize(text).x / 2, 0}), color, text);
  ImGui::PopFont();
}

bool tool(const char* label, const char* tip, bool is_enabled = true) {
  ImGui::BeginDisabled(!is_enabled);
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  const bool clicked = ImGui::Button(label);
  ImGui::PopStyleColor();
  ImGui::EndDisabled();
  explain(tip);
  ImGui::SameLine(0, 2);
  return clicked;
}

void show_heat_legend(ImDrawList& list, Point corner) {
  const auto colors = gl::heat_colors({});
  list.AddRectFilled(im(corner - Point{8, 8}), im(corner + Point{214, 28}), tone::shade, 6);
  for (std::size_t count = 1; count < colors.size(); ++count) {
    const Point at = corner + Point{26.0 * (count - 1), 0};
    const Color color = colors[count];
    list.AddRectFilled(im(at), im(at + Point{24, 20}), IM_COL32(color.r, color.g, color.b, 255), 3);
    centred(Font::strong, tone::bar, count + 1 < colors.size() ? std::to_string(count).c_str() : "8+",
            at + Point{12, 2});
  }
}

}  // namespace

void Studio::lay_out(std::span<const PointerSample> path) {
  const Point size = point(ImGui::GetIO().DisplaySize);
  const double bottom = std::max(size.y - status_height, toolbar_height + 2);
  canvas_.area = {{rail_width, toolbar_height}, {std::max(size.x - panel_width, rail_width + 2), bottom}};
  begin_region("rail", {{0, 0}, {rail_width, size.y}}, tone::bar, {8, 8});
  show_rail();
  ImGui::End();
  begin_region("toolbar", {{rail_width, 0}, {size.x, toolbar_height}}, tone::bar, {4, 11});
  show_toolbar();
  ImGui::End();
  begin_region(screen_kinds[current_].title, {{canvas_.area.max.x, toolbar_height}, {size.x, bottom}},
               tone::panel, ImGui::GetStyle().WindowPadding, true);
  attempt([this] { screen().show_panel(files_); });
  ImGui::End();
  begin_region("canvas", canvas_.area, 0, {0, 0});
  show_canvas(path);
  ImGui::End();
  begin_region("status", {{rail_width, bottom}, size}, tone::bar, {12, 7});
  show_status();
  ImGui::End();
  show_messages();
}

void Studio::show_rail() {
  constexpr Point button = {rail_width - 16, 60};
  centred(Font::strong, tone::accent, "hariko", {rail_width / 2, 16});
  ImGui::SetCursorPosY(toolbar_height + 6);
  for (std::size_t index = 0; index < screen_kinds.size(); ++index) {
    const ScreenKind& kind = screen_kinds[index];
    const Point corner = point(ImGui::GetCursorScreenPos());
    if (ImGui::InvisibleButton(kind.title, im(button))) {
      clicked_ = [this, index] { switch_to(index); };
    }
    const bool is_current = index == current_;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (is_current || ImGui::IsItemHovered()) {
      list.AddRectFilled(im(corner), im(corner + button), is_current ? tone::field : tone::panel, 8);
    }
    centred(Font::large, is_current ? tone::accent : tone::dim, kind.icon, corner + Point{button.x / 2, 8});
    centred(Font::small, is_current ? tone::text : tone::dim, kind.title, corner + Point{button.x / 2, 38});
    if (screens_[index] && screens_[index]->is_modified()) {
      list.AddCircleFilled(im(corner + Point{button.x - 8, 8}), 3, tone::text);
    }
  }
}

void Studio::show_toolbar() {
  if (tool(ICON_OPEN "  Open", "A frame, drawing, image, model or scene (Ctrl+O)")) {
    ask_to_open();
  }
  if (tool(ICON_SAVE "  Save", "Ctrl+S")) {
    clicked_ = [this] { save(false); };
  }
  if (tool("Save as", "Ctrl+Shift+S")) {
    save(true);
  }
  if (tool(ICON_EXPORT "  Export", "Ctrl+E")) {
    ask_to_export();
  }
  ImGui::SameLine(0, 14);
  for (const Step step : {Step::undo, Step::redo}) {
    const bool undoes = step == Step::undo;
    if (tool(undoes ? ICON_UNDO : ICON_REDO, undoes ? "Undo (Ctrl+Z)" : "Redo (Ctrl+Y)",
             screen().can(step))) {
      clicked_ = [this, step] { screen().take(step); };
    }
  }
  ImGui::SameLine(0, 20);
  const float view_tools =
      std::max<float>(ImGui::GetWindowWidth() - panel_width - 128, ImGui::GetCursorPosX());
  ImGui::PushClipRect({0, 0}, im({rail_width + view_tools - 8, toolbar_height}), true);
  text_in(Font::strong, tone::text, legible(screen().name).c_str());
  ImGui::SameLine();
  ImGui::TextDisabled("%s", screen().is_modified() ? "edited" : "");
  ImGui::PopClipRect();
  ImGui::SameLine(view_tools);
  if (tool(ICON_FIT "  Fit", "Bring everything into view (F)")) {
    screen().fit();
  }
  ImGui::PushStyleColor(ImGuiCol_Text, viewport_.multisamples ? tone::text : tone::dim);
  viewport_.multisamples ^= tool(viewport_.multisamples ? "4× AA###aa" : "No AA###aa", "Multisampling");
  ImGui::PopStyleColor();
  ImGui::SameLine(ImGui::GetWindowWidth() - panel_width + 16);
  tabs(viewport_.view, {"Shaded", "Wireframe", "Overdraw"}, panel_width - 32);
}

void Studio::show_canvas(std::span<const PointerSample> path) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::InvisibleButton("canvas", im(canvas_.area.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const bool is_active = ImGui::IsItemActive();
  const bool pans = is_active && (io.MouseDown[1] || io.MouseDown[2] || ImGui::IsKeyDown(GLFW_KEY_SPACE));
  const bool was_held = canvas_.held;
  canvas_.pressed = is_active && !pans && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  canvas_.held = canvas_.pressed || (was_held && io.MouseDown[0]);
  canvas_.released = was_held && !canvas_.held;
  canvas_.is_hovered = ImGui::IsItemHovered();
  canvas_.pan = pans && !canvas_.held ? point(io.MouseDelta) : Point{};
  canvas_.wheel = canvas_.is_hovered ? io.MouseWheel : 0;
  canvas_.mouse = point(io.MousePos);
  canvas_.path = path;
  canvas_.now = path.empty() ? canvas_.now + io.DeltaTime : path.back().time;
  canvas_.scale = io.DisplayFramebufferScale.y;
  canvas_.seconds = std::min(io.DeltaTime, 0.1F);
  canvas_.overlay = ImGui::GetWindowDrawList();
  if (canvas_.pressed) {
    news_.clear();
  }
  attempt([this] { screen().update(canvas_); });
  if (viewport_.view == gl::View::overdraw) {
    show_heat_legend(*canvas_.overlay, {canvas_.area.min.x + 24, canvas_.area.max.y - 44});
  }
}

void Studio::show_messages() {
  if (error_.empty()) {
    return;
  }
  const float width = std::min<float>(620, canvas_.area.size().x - 24);
  ImGui::SetNextWindowPos(im({canvas_.center().x, toolbar_height + 14}), ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(74, 28, 42, 255));
  ImGui::Begin("error", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::AlignTextToFramePadding();
  text_in(Font::body, tone::danger, ICON_WARNING);
  ImGui::SameLine(0, 10);
  ImGui::PushTextWrapPos(width - 56);
  ImGui::TextUnformatted(legible(error_).c_str());
  ImGui::PopTextWrapPos();
  ImGui::SameLine(width - 44);
  if (tool(ICON_CLOSE, "Esc")) {
    error_.clear();
  }
  ImGui::End();
  ImGui::PopStyleColor();
}

void Studio::show_status() {
  const DrawCounts& counts = viewport_.counts;
  const std::string shaded =
      viewport_.view == gl::View::overdraw ? grouped(counts.shaded_pixels) + " pixels shaded     " : "";
  const std::string figures =
      fmt::format("{}{} triangles     {} vertices     {} {}     CPU {:.2f} ms     draw {:.1f} ms", shaded,
                  grouped(counts.triangles), grouped(counts.vertices), grouped(counts.meshes),
                  counts.meshes == 1 ? "mesh" : "meshes", update_seconds_ * 1e3, draw_seconds_ * 1e3);
  ImGui::PushFont(font(Font::small));
  const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(figures.c_str()).x - 16;
  ImGui::PopFont();
  ImGui::PushClipRect({0, 0}, im({rail_width + left - 16, ImGui::GetIO().DisplaySize.y}), true);
  text_in(Font::small, news_.empty() ? tone::dim : tone::cool,
          news_.empty() ? screen().hint() : legible(news_).c_str());
  ImGui::PopClipRect();
  ImGui::SameLine(left);
  text_in(Font::small, tone::text, figures.c_str());
}

}  // namespace hariko::studio
