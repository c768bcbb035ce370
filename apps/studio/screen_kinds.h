// The studio's screens, and which of them opens a file.
#pragma once

#include <array>

#include "studio/screen.h"

namespace hariko::studio {

struct ScreenKind {
  const char* title;
  const char* icon;
  std::unique_ptr<Screen> (*make)(const std::string& file);
  /// What Save adds to a name that it has not written yet, and the extensions that it and Export take.
  const char* saved_suffix;
  const char* saves;
  const char* exports;
};

extern const std::array<ScreenKind, 5> screen_kinds;

struct OpenedScreen {
  /// Its place in `screen_kinds`.
  std::size_t kind = 0;
  std::unique_ptr<Screen> screen;
};

/// Throws io::FileError. Any thread may call it.
OpenedScreen open_screen(const std::string& file);

}  // namespace hariko::studio
