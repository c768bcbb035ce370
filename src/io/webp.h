// WebP images. Both calls throw FileError, naming `file`.
#pragma once

#include "io/image_file.h"

namespace hariko::io {

Vector2<int> webp_size(std::string_view bytes, const std::string& file);
Image decode_webp(std::string_view bytes, const std::string& file);

}  // namespace hariko::io
