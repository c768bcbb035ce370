#include "studio/theme.h"

#include <imgui_internal.h>

#include <cmath>
#include <initializer_list>
#include <set>
#include <vector>

// The build names the packaged fonts, and they go into the program so that it needs no files.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define EMBED(name, path)                                                                      \
  asm(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection\n"); \
  extern "C" __attribute__((visibility("hidden"))) char name[], name##_end[]
// NOLINTEND(bugprone-macro-parentheses)

EMBED(hariko_regular_font, HARIKO_REGULAR_FONT);
EMBED(hariko_bold_font, HARIKO_BOLD_FONT);
EMBED(hariko_icon_font, HARIKO_ICON_FONT);
EMBED(hariko_cjk_font, HARIKO_CJK_FONT);

namespace hariko::studio {
namespace {

std::set<ImWchar> noted_letters;
/// The first and last of each range that has been built, and a 0. The atlas keeps a pointer to it.
std::vector<ImWchar> built_ranges;

void add_font(char* data, const char* end, float size, float scale, bool has_icons) {
  // Latin, Greek and Cyrillic, for file names.
  static constexpr ImWchar letters[] = {0x20, 0x17f, 0x370, 0x45f, 0x2013, 0x2026, 0};
  static constexpr ImWchar icons[] = {0xf000, 0xf0ff, 0xf185, 0xf185, 0xf1bb, 0xf1bb,
                                      0xf1fc, 0xf1fc, 0xf219, 0xf219, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  atlas.AddFontFromMemoryTTF(data, static_cast<int>(end - data), std::round(size * scale), &config, letters);
  config.MergeMode = true;
  if (!noted_letters.empty()) {
    atlas.AddFontFromMemoryTTF(hariko_cjk_font, static_cast<int>(hariko_cjk_font_end - hariko_cjk_font),
                               std::round(1.1F * size * scale), &config, built_ranges.data());
  }
  if (has_icons) {
    atlas.AddFontFromMemoryTTF(hariko_icon_font, static_cast<int>(hariko_icon_font_end - hariko_icon_font),
                               std::round(0.84F * size * scale), &config, icons);
  }
}

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {16, 14};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {6, 6};
  style.WindowBorderSize = 0;
  style.PopupBorderSize = 1;
  style.WindowRounding = style.PopupRounding = 8;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = style.ScrollbarRounding = 5;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 2;
  style.DisabledAlpha = 0.35F;
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
  };
  paint(tone::text, {ImGuiCol_Text});
  paint(tone::dim, {ImGuiCol_TextDisabled});
  paint(tone::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
  paint(tone::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  paint(tone::raised, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                       ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  paint(tone::chosen, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                       ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(tone::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint(IM_COL32(8, 7, 12, 170), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.FontGlobalScale = 1 / scale;
  io.Fonts->Clear();
  built_ranges.clear();
  for (const ImWchar letter : noted_letters) {
    built_ranges.insert(built_ranges.end(), 2, letter);
  }
  built_ranges.push_back(0);
  // In the order of Font.
  add_font(hariko_regular_font, hariko_regular_font_end, 16, scale, true);
  add_font(hariko_bold_font, hariko_bold_font_end, 16, scale, false);
  add_font(hariko_regular_font, hariko_regular_font_end, 14, scale, false);
  add_font(hariko_bold_font, hariko_bold_font_end, 24, scale, true);
  io.Fonts->Build();
  set_style();
}

std::string legible(std::string text) {
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end && *at != 0;) {
    unsigned letter = 0;
    at += ImTextCharFromUtf8(&letter, at, end);
    const bool is_icon = letter >= 0xe000 && letter < 0xf900;
    if (letter >= 0x2e80 && letter < 0xfff0 && !is_icon) {
      noted_letters.insert(static_cast<ImWchar>(letter));
    }
  }
  return text;
}

bool fonts_lack_letters() {
  return noted_letters.size() > built_ranges.size() / 2;
}

ImFont* font(Font which) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

}  // namespace hariko::studio
