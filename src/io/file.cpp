#include "io/file.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "io/error.h"
#include "io/path.h"
#include "io/text.h"

namespace hariko::io {

Bytes read_file(const std::string& path, std::size_t max_bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    fail(path, "cannot open it: {}", std::strerror(errno));
  }
  const auto check_size = [&](std::uintmax_t size) {
    if (size > max_bytes) {
      fail(path, "the file is over the limit of {} MB", max_bytes >> 20);
    }
  };
  Bytes bytes;
  std::error_code unsized;  // A pipe has no size, and is measured as it is read.
  if (const auto size = std::filesystem::file_size(path_of(path), unsized); !unsized) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    fail(path, "cannot read it: {}", std::strerror(errno));
  }
  if (bytes.empty()) {
    fail(path, "the file is empty");
  }
  return bytes;
}

std::string extension_of(const std::string& path) {
  return lower_case(path_of(path).extension().string());
}

}  // namespace hariko::io
