// The studio's colours, fonts and icons.
#pragma once

#include <imgui.h>

#include <string>

#include "hariko/vector.h"

namespace hariko::studio {

namespace tone {
inline constexpr Color canvas = {19, 18, 27};
inline constexpr ImU32 bar = IM_COL32(24, 23, 33, 255);
inline constexpr ImU32 panel = IM_COL32(30, 29, 41, 255);
inline constexpr ImU32 field = IM_COL32(43, 41, 58, 255);
inline constexpr ImU32 raised = IM_COL32(58, 55, 78, 255);
inline constexpr ImU32 chosen = IM_COL32(84, 77, 126, 255);
inline constexpr ImU32 text = IM_COL32(234, 231, 243, 255);
inline constexpr ImU32 dim = IM_COL32(158, 153, 184, 255);
inline constexpr ImU32 accent = IM_COL32(255, 181, 61, 255);
inline constexpr ImU32 cool = IM_COL32(77, 225, 232, 255);
inline constexpr ImU32 danger = IM_COL32(255, 107, 122, 255);
inline constexpr ImU32 shade = IM_COL32(16, 15, 23, 225);
}  // namespace tone

enum class Font { body, strong, small, large };

/// Sets the style, and builds the fonts for `scale` pixels an interface unit.
void apply_theme(float scale);
ImFont* font(Font which);

/// Gives back a user's text, having noted its Japanese and Chinese letters: they are too many to build ahead.
std::string legible(std::string text);
/// Whether some have been noted since `apply_theme`.
bool fonts_lack_letters();

}  // namespace hariko::studio

// Font Awesome 4. They are macros so that they join with a label.
#define ICON_FRAME "\uf096"
#define ICON_PEN "\uf1fc"
#define ICON_CUT "\uf0c4"
#define ICON_TREE "\uf1bb"
#define ICON_GEM "\uf219"
#define ICON_OPEN "\uf07c"
#define ICON_SAVE "\uf0c7"
#define ICON_EXPORT "\uf08e"
#define ICON_UNDO "\uf0e2"
#define ICON_REDO "\uf01e"
#define ICON_FIT "\uf065"
#define ICON_FOLDER "\uf07b"
#define ICON_FILE "\uf016"
#define ICON_WARNING "\uf071"
#define ICON_CLOSE "\uf00d"
#define ICON_SUN "\uf185"
