// Asks for a file's path, inside the window.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace hariko::studio {

struct FileRequest {
  std::string title;
  /// Separated by spaces. Other files are not listed. A name to write that has none gets the first.
  std::string extensions;
  /// For a file or folder to write, the name to suggest. Empty for a file to read.
  std::string new_name;
  std::function<void(const std::string& path)> use;
};

inline constexpr const char* image_extensions = ".png .jpg .jpeg .webp .bmp .tga .gif";
inline constexpr const char* model_extensions = ".glb .gltf .obj .fbx";
inline constexpr const char* mesh_extensions = ".glb .json .obj .png";

bool has_extension(const std::string& path, const std::string& extensions);
/// Without its folder.
std::string file_name(const std::string& path);
/// False if either does not exist.
bool is_same_file(const std::string& one, const std::string& other);
/// `target` as a document at `document` should name it, and the reverse.
std::string path_from(const std::string& document, const std::string& target);
std::string path_beside(const std::string& document, const std::string& named);

class FileDialog {
 public:
  void ask(FileRequest request);
  /// The folder to show next is this file's.
  void start_beside(const std::string& path);
  bool is_open() const { return static_cast<bool>(request_.use); }
  /// Call it every frame. It throws what the request's `use` throws.
  void show();
  void cancel() { request_ = {}; }

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
  };

  void enter(const std::string& folder);
  /// Whether a file was double-clicked.
  bool show_entries();
  /// The path to use, unless the name leads to a folder or needs a second thought.
  std::string accept();

  FileRequest request_;
  std::string folder_ = ".";
  std::vector<Entry> entries_;
  std::string name_;
  std::string warning_;
  /// The path that the user has been warned of replacing.
  std::string existing_;
  bool wants_focus_ = false;
};

}  // namespace hariko::studio
