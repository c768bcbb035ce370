// Reads a fuzzer's bytes as arguments, and checks what comes back.
#pragma once

#include <cstdint>
#include <string_view>

#include "hariko/hariko.h"

namespace hariko::fuzz {

/// Gives zeros once the bytes have run out.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  bool done() const { return bytes_.empty(); }
  /// `count` is at most 256.
  std::uint8_t below(unsigned count);
  /// Mostly on a coarse lattice from 0 to 64, where things coincide; sometimes a hair off it, or any float.
  double number();
  float real() { return static_cast<float>(number()); }
  hariko_point point() { return {number(), number()}; }
  hariko_vec2 position() { return {real(), real()}; }

 private:
  std::string_view bytes_;
};

void insist(bool holds, const char* promise);

/// Refuses to hold more than 16 MB, which also reaches the paths that handle a refusal.
const hariko_allocator* limited_allocator();

/// Insists that the pages' triangles are finite, in range and not flipped, and returns their area.
double checked_area(const hariko_page* pages, std::size_t count);

}  // namespace hariko::fuzz
