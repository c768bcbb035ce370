#include "hariko/image.h"

#include <cstdlib>

namespace hariko {

Status validate(const ImageView& image) {
  if (image.pixels == nullptr || image.empty()) {
    return invalid_input("the image has no pixels");
  }
  if (image.width > max_image_side || image.height > max_image_side) {
    return past_limit("the image is over 16384 pixels a side");
  }
  if (image.stride != 0 && std::abs(image.stride) < image.width) {
    return invalid_input("the image's stride is less than its width");
  }
  return {};
}

}  // namespace hariko
