#include "support/data.h"

#include <cstdlib>
#include <filesystem>

namespace hariko::testing {

std::string source_path(const std::string& relative) {
  return HARIKO_SOURCE_DIR "/" + relative;
}

std::string data_path(const std::string& relative) {
  const char* chosen = std::getenv("HARIKO_DATA");
  return (chosen != nullptr ? chosen : source_path("../shared/data")) + "/" + relative;
}

bool has_data() {
  return std::filesystem::is_directory(data_path("sprites"));
}

}  // namespace hariko::testing
