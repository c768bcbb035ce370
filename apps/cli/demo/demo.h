// `hariko demo`: every technique, run on sample art that is made in code.
#pragma once

#include <string>
#include <string_view>

#include "io/image_file.h"
#include "io/output_files.h"

namespace hariko::demo {

/// The size of every technique's picture.
inline constexpr int picture_width = 960;
inline constexpr int picture_height = 720;

/// What one technique shows.
struct Exhibit {
  /// Saved as NAME.png, and placed on the contact sheet.
  io::Image picture;
  /// One line of measured figures: what the technique saved in bytes, triangles and shaded pixels.
  std::string saving;
};

/// Where a technique puts its exported files, and the inputs from which the commands remake them.
class Folder {
 public:
  explicit Folder(std::string path) : path_(std::move(path)) {}

  void add(std::string_view name, std::string_view bytes) {
    files_.add(path_ + "/" + std::string(name), bytes);
  }
  void commit() { files_.commit(); }

 private:
  std::string path_;
  io::OutputFiles files_;
};

// One function a technique, each in a file of its own: Exhibit NAME_exhibit(Folder& folder);
Exhibit frame_exhibit(Folder& folder);
Exhibit stroke_exhibit(Folder& folder);
Exhibit sprite_exhibit(Folder& folder);
Exhibit cut_exhibit(Folder& folder);
Exhibit impostor_exhibit(Folder& folder);
Exhibit shadow_exhibit(Folder& folder);
Exhibit material_exhibit(Folder& folder);

}  // namespace hariko::demo
