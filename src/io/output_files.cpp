#include "io/output_files.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>

#include "io/error.h"
#include "io/path.h"

namespace hariko::io {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
/// MinGW's C library has no exclusive mode.
constexpr const char* new_file_mode = "wb";
#else
constexpr const char* new_file_mode = "wbx";
#endif

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

}  // namespace

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Staged& file : staged_) {
    fs::remove(path_of(file.temporary), ignored);
  }
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    fs::remove(path_of(new_folders_.back()), ignored);
  }
}

void OutputFiles::make_folders(const std::string& path) {
  fs::path folder = path_of(path).root_path();
  for (const fs::path& part : path_of(path).parent_path().relative_path()) {
    folder /= part;
    std::error_code error;
    if (fs::create_directory(folder, error)) {
      new_folders_.push_back(folder.string());
    } else if (error) {
      fail(path, "cannot make the folder {}: {}", folder.string(), error.message());
    }
  }
}

void OutputFiles::add(const std::string& path, std::string_view bytes) {
  if (path == "-") {
    standard_output_ += bytes;
    return;
  }
  make_folders(path);
  std::error_code missing;
  const fs::file_status existing = fs::status(path_of(path), missing);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    fail(path, "cannot write it: it is {}", fs::is_directory(existing) ? "a folder" : "not a regular file");
  }
  // Writes through a symbolic link, as opening the path would.
  const fs::path destination = fs::exists(existing) ? fs::canonical(path_of(path)) : path_of(path);
  const fs::path temporary =
      destination.parent_path() / fmt::format(".hariko-{:08x}.tmp", std::random_device()());
  std::FILE* file = std::fopen(temporary.string().c_str(), new_file_mode);
  if (file == nullptr) {
    fail(path, "cannot write it: {}", std::strerror(errno));
  }
  staged_.push_back({temporary.string(), destination.string()});
  const bool written = write_all(file, bytes);
  if (std::fclose(file) != 0 || !written) {
    fail(path, "cannot write it: {}", std::strerror(errno));
  }
  if (fs::exists(existing)) {
    fs::permissions(temporary, existing.permissions());
  }
}

void OutputFiles::commit() {
  if (!write_all(stdout, standard_output_)) {
    fail("standard output", "cannot write it: {}", std::strerror(errno));
  }
  standard_output_.clear();
  for (const Staged& file : staged_) {
    std::error_code error;
    fs::rename(path_of(file.temporary), path_of(file.destination), error);
    if (error) {
      fail(file.destination, "cannot write it: {}", error.message());
    }
  }
  staged_.clear();
  new_folders_.clear();
}

}  // namespace hariko::io
