#include "io/webp.h"

#include <webp/decode.h>

#include "io/error.h"

namespace hariko::io {

Vector2<int> webp_size(std::string_view bytes, const std::string& file) {
  Vector2<int> size;
  if (WebPGetInfo(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), &size.x, &size.y) == 0) {
    fail(file, "the WebP image's header is damaged");
  }
  return size;
}

Image decode_webp(std::string_view bytes, const std::string& file) {
  const Vector2<int> size = webp_size(bytes, file);
  Image image(size.x, size.y);
  if (WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                         reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                         image.pixels.size() * sizeof(Color), size.x * int{sizeof(Color)}) == nullptr) {
    fail(file, "the WebP image is truncated, damaged or animated");
  }
  return image;
}

}  // namespace hariko::io
