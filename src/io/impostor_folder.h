// Replacing a folder's impostor with another, at no cost to the user's own files in it.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "io/impostor_files.h"
#include "io/output_files.h"

namespace hariko::io {

/// Nothing changes before `commit`. The user chose the folder's name but not those of the files, so one
/// that is in the way and is not the earlier bake's is a FileError.
class ImpostorFolder {
 public:
  explicit ImpostorFolder(const std::string& folder);

  /// For `write_impostor_page`. It lasts as long as this object.
  AddFile adder();
  /// Adds a file at a path that the user has chosen, inside the folder or not.
  void add_at(const std::string& path, std::string_view bytes);
  std::string description_path() const;

  /// Clears away the earlier bake. `sources` are what this one has read, and are neither removed nor
  /// replaced.
  void commit(const ImpostorDescription& description, std::span<const std::string> sources);

 private:
  std::string path_in(const std::string& name) const;
  bool has(const std::string& name) const;
  bool may_replace(const std::string& name) const;
  void add(const std::string& name, std::string_view bytes);

  std::filesystem::path folder_;
  /// The names of the earlier bake's files.
  std::set<std::string> earlier_;
  /// Its maps are there, but no impostor.json says which they are, as after a build system's clean.
  bool is_undescribed_ = false;
  OutputFiles files_;
};

}  // namespace hariko::io
