// The pen screen's document.
#pragma once

#include "studio/drawing.h"

namespace hariko::studio {

/// Throws io::FileError.
Drawing read_drawing(const std::string& file);
/// For a file at `file`. Every number reads back to the same bits.
std::string drawing_json(const Drawing& drawing, const std::string& file);

}  // namespace hariko::studio
