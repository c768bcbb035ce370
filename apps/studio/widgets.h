// The rows that panels are made of: a label on the left and a control on the right.
// Each returns whether the user changed its value.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>

#include "studio/canvas.h"
#include "studio/theme.h"

namespace hariko::studio {

using Names = std::initializer_list<const char*>;

void section(const char* title);
void note(const char* text);
void text_in(Font which, ImU32 color, const char* text);
/// A tooltip for the last item.
void explain(const char* text);
/// Writes the label, and leaves the cursor and the width ready for a control.
void begin_row(const char* label);
void figure(const char* label, const std::string& value);

/// A bar that fills to its value. Ctrl and a click types one. `width` 0 takes the rest of the line.
bool bar(const char* id, float& value, float low, float high, const char* format, bool logarithmic = false,
         float width = 0);
bool slider(const char* label, float& value, float low, float high, const char* format = "%.2f",
            bool logarithmic = false);
bool slider(const char* label, int& value, int low, int high, bool logarithmic = false);
bool toggle(const char* label, bool& value);
bool swatch(const char* id, Color& value, float width = 0);
bool color_row(const char* label, Color& value);

/// Buttons of equal width side by side. Gives the one that was clicked, or -1.
int buttons(Names names, int chosen = -1, float width = 0);
bool primary_button(const char* label, float width = -1);

template <class Enum>
bool tabs(Enum& value, Names names, float width = 0) {
  const int clicked = buttons(names, static_cast<int>(value), width);
  const bool changed = clicked >= 0 && clicked != static_cast<int>(value);
  value = changed ? static_cast<Enum>(clicked) : value;
  return changed;
}

template <class Enum>
bool choice(const char* label, Enum& value, Names names) {
  begin_row(label);
  ImGui::PushID(label);
  const bool changed = tabs(value, names);
  ImGui::PopID();
  return changed;
}

/// A caption on the canvas, centred on `at`.
void badge(ImDrawList& list, Point at, const std::string& text, ImU32 color = tone::text);
/// 1234567 gives "1,234,567".
std::string grouped(std::size_t count);

}  // namespace hariko::studio
