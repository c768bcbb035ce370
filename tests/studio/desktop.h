// One program's window on an X server of its own, worked with real mouse and keyboard events.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/image_file.h"
#include "support/program.h"

struct _XDisplay;

namespace hariko::testing {

/// Positions are the window's pixels, with y down. A wait that is never met throws.
class Desktop {
 public:
  /// Starts Xvfb, and `command` in the workspace, and waits for the window.
  Desktop(const Workspace& work, const std::string& command);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  void move(Point to);
  void click(Point at);
  /// `button` is X's: 1 is the left, and 3 the right.
  void drag(const std::vector<Point>& path, unsigned button = 1);
  void turn_wheel(Point at, int notches);
  /// X's names for keys that are held together: {"Control_L", "z"}.
  void press(std::initializer_list<const char*> keys);
  void hold(const char* key, bool is_down);
  /// Small letters, digits, dots and hyphens, and then Return.
  void enter(const std::string& text);
  /// As a file manager and a window manager would.
  void drop(const std::string& path);
  void ask_to_close();

  std::string title() const;
  io::Image picture() const;
  /// The box round the pixels of exactly this colour, in `area` if one is given.
  std::optional<Box> find(Color color, std::optional<Box> area = {}) const;
  /// The same, once it is there and holds still.
  Box await(Color color, std::optional<Box> area = {}) const;
  void await(const std::string& what, const std::function<bool()>& holds) const;
  void await_title(const std::string& start) const;
  void await_file(const std::string& name) const;
  /// Gives the exit status.
  int await_exit();
  /// Standard output and standard error so far.
  std::string output() const { return work_.read("../output"); }

 private:
  void send(const char* message, std::initializer_list<long> data);

  /// Ends its process, unless that has been waited for.
  struct Child {
    ~Child();
    int id = 0;
  };

  const Workspace& work_;
  Child server_;
  Child program_;
  _XDisplay* display_ = nullptr;
  unsigned long window_ = 0;
};

}  // namespace hariko::testing
