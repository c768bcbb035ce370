#include "io/impostor_folder.h"

#include "io/error.h"
#include "io/path.h"

namespace hariko::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* description_name = "impostor.json";
constexpr const char* card_name = "card.glb";
/// Every bake writes it, and unlike albedo.png it is not a name that artists use.
constexpr const char* telltale_map = "normal_depth.png";

}  // namespace

ImpostorFolder::ImpostorFolder(const std::string& folder) : folder_(path_of(folder)) {
  const auto listed = listed_impostor_files(description_path());
  if (!listed) {
    is_undescribed_ = has(card_name) && has(telltale_map);
    return;
  }
  earlier_.insert(description_name);
  // A plan lists files that it never wrote.
  if (has(card_name) || has(telltale_map)) {
    earlier_.insert(card_name);
    earlier_.insert(listed->begin(), listed->end());
  }
}

std::string ImpostorFolder::path_in(const std::string& name) const {
  return (folder_ / path_of(name)).string();
}

std::string ImpostorFolder::description_path() const {
  return path_in(description_name);
}

bool ImpostorFolder::has(const std::string& name) const {
  std::error_code ignored;
  return fs::is_regular_file(folder_ / path_of(name), ignored);
}

bool ImpostorFolder::may_replace(const std::string& name) const {
  // A bake that followed a clean could not tell which levels were left over, and did not remove them.
  const bool is_stray_level = name.find(".mip") != name.npos && earlier_.contains(card_name);
  return is_undescribed_ || earlier_.contains(name) || is_stray_level || !has(name);
}

void ImpostorFolder::add(const std::string& name, std::string_view bytes) {
  if (!may_replace(name)) {
    fail(path_in(name), "it is in the way, and is not from an earlier bake; move it, or use another folder");
  }
  add_at(path_in(name), bytes);
}

AddFile ImpostorFolder::adder() {
  return [this](const std::string& name, std::string_view bytes) { add(name, bytes); };
}

void ImpostorFolder::add_at(const std::string& path, std::string_view bytes) {
  if (files_.has(path)) {
    fail(path, "the impostor needs that name for a file of its own");
  }
  files_.add(path, bytes);
}

void ImpostorFolder::commit(const ImpostorDescription& description, std::span<const std::string> sources) {
  add(description_name, encode_impostor_description(description));
  std::set<fs::path> read;
  std::error_code ignored;
  for (const std::string& source : sources) {
    if (files_.has(source)) {
      fail(source, "the bake reads it, and would write over it; choose another place for the output");
    }
    read.insert(fs::canonical(path_of(source), ignored));
  }
  for (const std::string& name : earlier_) {
    if (!read.contains(fs::canonical(folder_ / path_of(name), ignored))) {
      files_.retire(path_in(name));
    }
  }
  files_.commit_folder(description_path());
}

}  // namespace hariko::io
