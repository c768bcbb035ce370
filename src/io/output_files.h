// Writing a run's files whole or not at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hariko::io {

/// `add` writes beside the destination under a temporary name, and `commit` renames everything
/// into place. Without a commit, the temporary files and the folders made for them are removed, and
/// earlier output stays as it was.
class OutputFiles {
 public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles&) = delete;
  OutputFiles& operator=(const OutputFiles&) = delete;
  ~OutputFiles();

  /// Makes missing folders. The path "-" is standard output. Throws FileError.
  void add(const std::string& path, std::string_view bytes);
  void commit();

 private:
  struct Staged {
    std::string temporary;
    std::string destination;
  };

  void make_folders(const std::string& path);

  std::vector<Staged> staged_;
  std::vector<std::string> new_folders_;
  std::string standard_output_;
};

}  // namespace hariko::io
