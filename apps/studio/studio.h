// The studio, apart from its window: the screens, their files, and the bars round the canvas.
#pragma once

#include <array>
#include <functional>

#include "studio/screen.h"
#include "studio/viewport.h"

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

/// Needs a current GL context and a themed ImGui context.
class Studio {
 public:
  /// Shows a sample, and the reason, if `file` cannot be opened.
  explicit Studio(const std::string& file);

  /// Each of these first asks about any work that would be lost.
  void open(const std::string& file);
  void drop(const std::string& file);
  void close();

  /// All of a frame but its drawing. Call it between ImGui::NewFrame and ImGui::Render.
  void update(std::span<const PointerSample> path);
  /// Draws the canvas in the window, for the interface to go over.
  void draw();
  /// For the status bar, in seconds.
  void set_timings(double update, double draw);

  bool is_closed() const { return is_closed_; }
  bool is_moving() const { return screen().is_moving(); }
  std::string title() const;
  /// Of the last frame that was drawn.
  const DrawCounts& counts() const { return viewport_.counts; }

 private:
  using Action = std::function<void()>;

  Screen& screen() const { return *screens_[current_]; }
  void attempt(const Action& action);
  void switch_to(std::size_t index);
  void ask_to_open();
  void save(bool asks_where, const Action& then = {});
  void ask_to_export();
  /// Throws if `file` is where a screen other than `writer` is saved, as that work would be lost unasked.
  void protect_documents(const std::string& file, const Screen* writer) const;
  void once_saved(std::size_t index, const Action& then);
  void close_from(std::size_t index);
  void take_shortcuts();

  // In bars.cpp.
  void lay_out(std::span<const PointerSample> path);
  void show_rail();
  void show_toolbar();
  void show_canvas(std::span<const PointerSample> path);
  void show_messages();
  void show_status();
  void show_question();

  std::array<std::unique_ptr<Screen>, 5> screens_;
  std::size_t current_ = 0;
  Viewport viewport_;
  FileDialog files_;
  Canvas canvas_;
  /// What to do once the current screen is saved or given up.
  Action awaiting_answer_;
  /// Clicks act at the start of the next frame, outside any ImGui window.
  Action clicked_;
  std::string error_;
  std::string news_;
  double update_seconds_ = 0;
  double draw_seconds_ = 0;
  bool is_closed_ = false;
};

}  // namespace hariko::studio
