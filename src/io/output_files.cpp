#include "io/output_files.h"

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>
#include <set>

#include "io/codings.h"
#include "io/error.h"
#include "io/path.h"

namespace hariko::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".hariko-";

#ifdef _WIN32
/// MinGW's C library has no exclusive mode.
constexpr const char* new_file_mode = "wb";
#else
constexpr const char* new_file_mode = "wbx";
#endif

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

void write_standard_output(std::string_view bytes) {
#ifdef _WIN32
  // Text mode would turn each line feed into two bytes.
  std::fflush(stdout);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  if (!write_all(stdout, bytes)) {
    fail("standard output", "cannot write it: {}", std::strerror(errno));
  }
}

/// The twin first takes the folder's owner and mode, on which the other users of a shared folder depend.
bool swap_folders([[maybe_unused]] const fs::path& twin, [[maybe_unused]] const fs::path& folder) {
#ifdef __linux__
  struct stat old = {};
  return stat(folder.c_str(), &old) == 0 && chown(twin.c_str(), old.st_uid, old.st_gid) == 0 &&
         chmod(twin.c_str(), old.st_mode) == 0 &&
         renameat2(AT_FDCWD, twin.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0;
#else
  return false;
#endif
}

/// Follows symbolic links, as opening the path would.
fs::path resolved(const fs::path& path) {
  return fs::weakly_canonical(fs::absolute(path));
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

void move_into_place(const fs::path& temporary, const fs::path& destination) {
  std::error_code error;
  fs::rename(temporary, destination, error);
  if (error) {
    fail(destination.string(), "cannot write it: {}", error.message());
  }
}

}  // namespace

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const auto& [destination, temporary] : staged_) {
    fs::remove(temporary, ignored);
  }
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    fs::remove(new_folders_.back(), ignored);
  }
}

void OutputFiles::make_folders(const std::string& path) {
  fs::path folder = path_of(path).root_path();
  for (const fs::path& part : path_of(path).parent_path().relative_path()) {
    folder /= part;
    std::error_code error;
    if (fs::create_directory(folder, error)) {
      new_folders_.push_back(folder);
    } else if (error) {
      fail(path, "cannot make the folder {}: {}", folder.string(), error.message());
    }
  }
}

/// The name says which destination it is for, so runs that write other files to one folder leave each
/// other alone. Of two that write the same file at once, the earlier may fail, but neither mixes them.
fs::path OutputFiles::fresh_temporary(const Path& destination) {
  const fs::path folder = destination.parent_path();
  const std::string stem =
      fmt::format("{}{:08x}-", temporary_prefix, crc32_of(destination.filename().string()));
  std::error_code ignored;
  const auto [litter, is_new] = litter_.try_emplace(folder);
  if (is_new) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      if (std::string name = entry.path().filename().string(); name.starts_with(temporary_prefix)) {
        litter->second.push_back(std::move(name));
      }
    }
  }
  for (const std::string& name : litter->second) {
    if (name.starts_with(stem)) {
      fs::remove_all(folder / path_of(name), ignored);
    }
  }
  return folder / fmt::format("{}{:08x}.tmp", stem, std::random_device()());
}

void OutputFiles::add(const std::string& path, std::string_view bytes) {
  if (path == "-") {
    standard_output_ += bytes;
    return;
  }
  make_folders(path);
  std::error_code ignored;
  const fs::file_status existing = fs::status(path_of(path), ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    fail(path, "cannot write it: it is {}", fs::is_directory(existing) ? "a folder" : "not a regular file");
  }
  if (!fs::status_known(existing)) {
    fail(path, "cannot write it: {}", ignored.message());
  }
  const fs::path destination = resolved(path_of(path));
  if (const auto earlier = staged_.extract(destination)) {
    fs::remove(earlier.mapped(), ignored);
  }
  const fs::path temporary = fresh_temporary(destination);
  std::FILE* file = std::fopen(temporary.string().c_str(), new_file_mode);
  if (file == nullptr) {
    fail(path, "cannot write it: {}", std::strerror(errno));
  }
  staged_[destination] = temporary;
  const bool written = write_all(file, bytes);
  if (std::fclose(file) != 0 || !written) {
    fail(path, "cannot write it: {}", std::strerror(errno));
  }
  if (fs::exists(existing)) {
    fs::permissions(temporary, existing.permissions());
  }
}

bool OutputFiles::has(const std::string& path) const {
  std::error_code ignored;
  return staged_.contains(fs::weakly_canonical(fs::absolute(path_of(path), ignored), ignored));
}

void OutputFiles::retire(const std::string& path) {
  if (std::error_code ignored; fs::is_regular_file(fs::symlink_status(path_of(path), ignored))) {
    retired_.push_back(resolved(path_of(path)));
  }
}

void OutputFiles::commit() {
  write_standard_output(std::exchange(standard_output_, {}));
  for (const auto& [destination, temporary] : staged_) {
    move_into_place(temporary, destination);
  }
  for (const fs::path& file : std::exchange(retired_, {})) {
    if (std::error_code ignored; !staged_.contains(file)) {
      fs::remove(file, ignored);
    }
  }
  staged_.clear();
  new_folders_.clear();
}

/// `folder` is listed, and its entries are named as they would be in `home`.
bool OutputFiles::holds_only_output(const Path& folder, const Path& home) const {
  std::set<fs::path> ours(retired_.begin(), retired_.end());
  for (const auto& [destination, temporary] : staged_) {
    ours.insert({destination, temporary, destination.parent_path()});
  }
  for (const fs::path& file : retired_) {
    ours.insert(file.parent_path());
  }
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
       entry.increment(error)) {
    if (!ours.contains(home / entry->path().lexically_relative(folder))) {
      return false;
    }
  }
  return !error;
}

/// Links the folder's new files into a twin beside it, and swaps the two. False if nothing has changed.
bool OutputFiles::exchange(const Path& folder) {
  const fs::path twin = fresh_temporary(folder);
  std::error_code error;
  // A shell that stands in the folder would be left in the old one.
  if (is_within(fs::current_path(error), folder) || !holds_only_output(folder, folder)) {
    return false;
  }
  const auto is_inside = [&](const auto& file) { return is_within(file.first, folder); };
  fs::create_directory(twin, folder, error);
  for (auto file = staged_.begin(); file != staged_.end() && !error; ++file) {
    if (is_inside(*file)) {
      const fs::path link = twin / file->first.lexically_relative(folder);
      fs::create_directories(link.parent_path(), error);
      fs::create_hard_link(file->second, link, error);
    }
  }
  bool exchanged = !error && swap_folders(twin, folder);
  // Another program has put a file in the old folder meanwhile, so that is the one to keep.
  if (exchanged && !holds_only_output(twin, folder)) {
    if (!swap_folders(twin, folder)) {
      fail(folder.string(), "cannot put it back from {}: {}", twin.string(), std::strerror(errno));
    }
    exchanged = false;
  }
  fs::remove_all(twin, error);
  if (exchanged) {
    std::erase_if(staged_, is_inside);
    retired_.clear();
  }
  return exchanged;
}

void OutputFiles::commit_folder(const std::string& index) {
  const fs::path folder = resolved(path_of(index).parent_path());
  // An old file may be a link, or lie behind one, to something that was never output.
  std::erase_if(retired_, [&](const fs::path& file) { return !is_within(file, folder); });
  if (exchange(folder)) {
    commit();
    return;
  }
  const fs::path destination = resolved(path_of(index));
  const fs::path temporary = staged_.extract(destination).mapped();
  std::error_code ignored;
  fs::remove(destination, ignored);
  commit();
  move_into_place(temporary, destination);
}

}  // namespace hariko::io
