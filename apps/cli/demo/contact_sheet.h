// One picture of every technique.
#pragma once

#include <span>
#include <string>

#include "io/image_file.h"

namespace hariko::demo {

struct Panel {
  std::string name;
  /// A few words on what it shows.
  std::string caption;
  io::Image picture;
};

/// The pictures at half size, three to a row, under a heading.
io::Image contact_sheet(std::span<const Panel> panels);

}  // namespace hariko::demo
