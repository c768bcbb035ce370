// Writing a run's files whole or not at all.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hariko::io {

/// `add` writes beside the destination under a temporary name, and `commit` renames everything
/// into place. Without a commit, the temporary files and the folders made for them are removed, and
/// earlier output stays as it was. Those of a killed run are removed by the next to write the same files.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// Makes missing folders. The path "-" is standard output. Throws FileError.
  void add(const std::string& path, std::string_view bytes);
  /// Whether that file has been added, by this path or another.
  bool has(const std::string& path) const;
  /// Has the commit delete a file of earlier output, unless it is added again.
  void retire(const std::string& path);
  void commit();
  /// Commits files that only make sense together: those in the folder of `index`, an added file that
  /// describes them. On Linux, a folder that holds nothing else is exchanged in one step. Otherwise the
  /// old index goes first and the new one comes last, so no index ever stands over a mix of two runs.
  void commit_folder(const std::string& index);

 private:
  using Path = std::filesystem::path;

  void make_folders(const std::string& path);
  Path fresh_temporary(const Path& destination);
  bool holds_only_output(const Path& folder, const Path& home) const;
  bool exchange(const Path& folder);

  /// The temporary file for each destination. These paths are canonical.
  std::map<Path, Path> staged_;
  std::vector<Path> retired_;
  std::vector<Path> new_folders_;
  /// The temporary names that each folder held before this run wrote to it.
  std::map<Path, std::vector<std::string>> litter_;
  std::string standard_output_;
};

}  // namespace hariko::io
