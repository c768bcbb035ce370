// The studio, apart from its window: the screens, their files, and the bars round the canvas.
#pragma once

#include <array>
#include <functional>
#include <future>

#include "studio/screen_kinds.h"
#include "studio/viewport.h"

namespace hariko::studio {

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
  bool is_moving() const {
    return screen().is_moving() || opening_ || (awaiting_answer_ && screen().is_working());
  }
  std::string title() const;
  /// Of the last frame that was drawn.
  const DrawCounts& counts() const { return viewport_.counts; }

 private:
  using Action = std::function<void()>;

  /// A file that is being read on another thread.
  struct Opening {
    std::string file;
    /// The user has already been asked about the work that it replaces.
    bool is_settled = false;
    std::future<OpenedScreen> result;
  };

  Screen& screen() const { return *screens_[current_]; }
  void attempt(const Action& action);
  void switch_to(std::size_t index);
  bool has_work_in(std::size_t index) const;
  void start_opening(const std::string& file, bool is_settled);
  void finish_opening();
  void give_up_opening();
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

  // In questions.cpp.
  void show_question();
  void show_opening();

  std::array<std::unique_ptr<Screen>, 5> screens_;
  std::size_t current_ = 0;
  Viewport viewport_;
  FileDialog files_;
  Canvas canvas_;
  /// What to do once the current screen is saved or given up.
  Action awaiting_answer_;
  std::optional<Opening> opening_;
  /// A reader cannot be stopped, so one that was given up is kept until it ends.
  std::vector<std::future<OpenedScreen>> given_up_;
  /// Clicks act at the start of the next frame, outside any ImGui window.
  Action clicked_;
  std::string error_;
  std::string news_;
  double update_seconds_ = 0;
  double draw_seconds_ = 0;
  bool is_closed_ = false;
};

}  // namespace hariko::studio
