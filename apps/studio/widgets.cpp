#include "studio/widgets.h"

#include <algorithm>
#include <bit>

namespace hariko::studio {
namespace {

constexpr float label_width = 96;

float or_rest_of_line(float width) {
  return width > 0 ? width : ImGui::GetContentRegionAvail().x;
}

}  // namespace

void text_in(Font which, ImU32 color, const char* text) {
  ImGui::PushFont(font(which));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text);
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void section(const char* title) {
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) {
    ImGui::Dummy({0, 1});
    ImGui::Separator();
    ImGui::Dummy({0, 0});
  }
  text_in(Font::strong, tone::text, title);
}

void note(const char* text) {
  ImGui::PushTextWrapPos(0);
  text_in(Font::small, tone::dim, text);
  ImGui::PopTextWrapPos();
}

void explain(const char* text) {
  if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
    ImGui::SetTooltip("%s", text);
    ImGui::PopStyleVar();
  }
}

void begin_row(const char* label) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(left + label_width);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void figure(const char* label, const std::string& value) {
  const float left = ImGui::GetCursorPosX();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(left + label_width);
  ImGui::TextUnformatted(value.c_str());
}

bool bar(const char* id, float& value, float low, float high, const char* format, bool logarithmic,
         float width) {
  width = or_rest_of_line(width);
  const Point corner = point(ImGui::GetCursorScreenPos());
  // Where ImGui starts a logarithmic range that reaches zero, given three decimals.
  const float least = std::max(low, 0.001F);
  const double share = logarithmic ? std::log(std::max(value, least) / least) / std::log(high / least)
                                   : (value - low) / (high - low);
  const float rounding = ImGui::GetStyle().FrameRounding;
  const ImVec2 far = im(corner + Point{width, ImGui::GetFrameHeight()});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), far, ImGui::GetColorU32(tone::field), rounding);
  list.PushClipRect(im(corner), {static_cast<float>(corner.x + width * std::clamp(share, 0.0, 1.0)), far.y},
                    true);
  list.AddRectFilled(im(corner), far, ImGui::GetColorU32(tone::chosen), rounding);
  list.PopClipRect();
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, IM_COL32(255, 255, 255, 14));
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, IM_COL32(255, 255, 255, 22));
  ImGui::PushID(id);
  ImGui::SetNextItemWidth(width);
  const bool changed =
      ImGui::SliderFloat("##", &value, low, high, format,
                         ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  ImGui::PopID();
  ImGui::PopStyleColor(3);
  return changed;
}

bool slider(const char* label, float& value, float low, float high, const char* format, bool logarithmic) {
  begin_row(label);
  return bar(label, value, low, high, format, logarithmic);
}

bool slider(const char* label, int& value, int low, int high, bool logarithmic) {
  const int before = value;
  auto number = static_cast<float>(value);
  slider(label, number, low, high, "%.0f", logarithmic);
  value = static_cast<int>(std::lround(number));
  return value != before;
}

bool toggle(const char* label, bool& value) {
  begin_row(label);
  const Point left = point(ImGui::GetCursorScreenPos()) + Point{9, ImGui::GetFrameHeight() / 2};
  const bool changed = ImGui::InvisibleButton(label, {40, ImGui::GetFrameHeight()});
  value ^= changed;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(left - Point{9, 9}), im(left + Point{25, 9}),
                     ImGui::GetColorU32(value ? IM_COL32(134, 120, 226, 255) : tone::raised), 9);
  list.AddCircleFilled(im(left + Point{value ? 16.0 : 0.0, 0}), 6.5F,
                       ImGui::GetColorU32(value ? tone::text : tone::dim));
  return changed;
}

bool swatch(const char* id, Color& value, float width) {
  constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_AlphaBar |
                                        ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip;
  ImVec4 channels = ImGui::ColorConvertU32ToFloat4(std::bit_cast<ImU32>(value));
  bool changed = false;
  ImGui::PushID(id);
  if (ImGui::ColorButton("##swatch", channels, flags, {or_rest_of_line(width), ImGui::GetFrameHeight()})) {
    ImGui::OpenPopup("picker");
  }
  ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), tone::chosen,
                                      ImGui::GetStyle().FrameRounding);
  if (ImGui::BeginPopup("picker")) {
    changed = ImGui::ColorPicker4("##picker", &channels.x, flags);
    ImGui::EndPopup();
  }
  ImGui::PopID();
  value = changed ? std::bit_cast<Color>(ImGui::ColorConvertFloat4ToU32(channels)) : value;
  return changed;
}

bool color_row(const char* label, Color& value) {
  begin_row(label);
  return swatch(label, value);
}

int buttons(Names names, int chosen, float width) {
  const float gap = chosen < 0 ? 6 : 2;
  const float each = (or_rest_of_line(width) + gap) / names.size() - gap;
  int clicked = -1;
  int index = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const char* name : names) {
    if (index > 0) {
      ImGui::SameLine(0, gap);
    }
    ImGui::PushStyleColor(ImGuiCol_Button, index == chosen ? tone::chosen : tone::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, index == chosen ? tone::chosen : tone::raised);
    ImGui::PushStyleColor(ImGuiCol_Text, index == chosen || chosen < 0 ? tone::text : tone::dim);
    clicked = ImGui::Button(name, {each, 0}) ? index : clicked;
    ImGui::PopStyleColor(3);
    ++index;
  }
  ImGui::PopStyleVar();
  return clicked;
}

bool primary_button(const char* label, float width) {
  ImGui::PushFont(font(Font::strong));
  ImGui::PushStyleColor(ImGuiCol_Button, tone::accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(255, 200, 105, 255));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, IM_COL32(230, 156, 40, 255));
  ImGui::PushStyleColor(ImGuiCol_Text, tone::bar);
  const bool clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(4);
  ImGui::PopFont();
  return clicked;
}

void badge(ImDrawList& list, Point at, const std::string& text, ImU32 color) {
  const Point half = point(ImGui::CalcTextSize(text.c_str())) / 2;
  const Point margin = {11, 5};
  list.AddRectFilled(im(at - half - margin), im(at + half + margin), tone::shade, 13);
  list.AddText(im(at - half), color, text.c_str());
}

std::string grouped(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

}  // namespace hariko::studio
