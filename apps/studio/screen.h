// One of the studio's screens: a document, its panel and its canvas.
#pragma once

#include <memory>
#include <string>

#include "studio/canvas.h"
#include "studio/file_dialog.h"
#include "studio/history.h"

namespace hariko::studio {

class Viewport;

/// Each frame the studio calls `show_panel`, `update` and `draw`, and only the last is drawing. Any
/// call may throw: the studio shows the message, and goes on.
class Screen {
 public:
  virtual ~Screen() = default;

  virtual void show_panel(FileDialog& files) = 0;
  virtual void update(const Canvas& canvas) = 0;
  virtual void draw(Viewport& viewport) = 0;
  /// Brings everything into view.
  virtual void fit() = 0;
  /// What the mouse does here.
  virtual const char* hint() const = 0;
  /// Whether frames are needed while the user does nothing.
  virtual bool is_moving() const { return false; }

  virtual bool is_modified() const = 0;
  /// Whether something that the user asked for is still being made, and would be lost.
  virtual bool is_working() const { return false; }
  /// Both write whole files or none.
  virtual void save(const std::string& to) = 0;
  virtual void export_to(const std::string& to) = 0;
  virtual bool can(Step /*step*/) const { return false; }
  virtual void take(Step /*step*/) {}
  /// Whether the screen has taken a dropped image for a use of its own.
  virtual bool take_image(const std::string& /*file*/) { return false; }

  /// What the document is called.
  std::string name;
  /// Where Save writes without asking: never a file that the screen cannot write in full.
  std::string path;
};

// Each reads `file`, or makes a sample if that is empty, and throws io::FileError. They run on any thread,
// so they touch neither OpenGL nor ImGui.
std::unique_ptr<Screen> frame_screen(const std::string& file);
std::unique_ptr<Screen> pen_screen(const std::string& file);
std::unique_ptr<Screen> cut_screen(const std::string& file);
std::unique_ptr<Screen> impostor_screen(const std::string& file);
std::unique_ptr<Screen> material_screen(const std::string& file);

}  // namespace hariko::studio
