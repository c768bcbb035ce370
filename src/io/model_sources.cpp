#include "io/model_sources.h"

#include <algorithm>
#include <filesystem>

#include "io/error.h"
#include "io/json.h"
#include "io/path.h"
#include "io/text.h"

namespace hariko::io {
namespace {

namespace fs = std::filesystem;

/// Follows `relative` from `path`, taking a name in another letter case where the exact one is absent.
fs::path follow_in_any_case(fs::path path, const fs::path& relative) {
  std::error_code ignored;
  for (const fs::path& part : relative) {
    fs::path next = path / part;
    if (!fs::exists(next, ignored)) {
      for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, ignored)) {
        if (same_name(entry.path().filename().string(), part.string())) {
          next = path / entry.path().filename();
        }
      }
    }
    path = next;
  }
  return path;
}

void add_once(std::vector<std::string>& list, const std::string& entry) {
  if (std::ranges::find(list, entry) == list.end()) {
    list.push_back(entry);
  }
}

}  // namespace

ModelSources::ModelSources(std::string path, OwnedModel& owned) : path_(std::move(path)), owned_(owned) {
  record(path_);
}

std::string ModelSources::find(std::string_view name) const {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  // Windows would take a name with two leading slashes to the network.
  const fs::path given =
      slashed.starts_with("//") ? path_of(slashed).filename() : path_of(slashed).lexically_normal();
  for (const fs::path& relative : {given, given.filename(), "textures" / given.filename()}) {
    const fs::path candidate = follow_in_any_case(path_of(path_).parent_path(), relative);
    if (std::error_code ignored; fs::is_regular_file(candidate, ignored)) {
      return candidate.string();
    }
  }
  return {};
}

Bytes ModelSources::read(std::string_view name, std::string_view kind) {
  const std::string file = find(name);
  if (file.empty()) {
    fail(path_, "the {} {} is missing", kind, json_string(name));
  }
  record(file);
  return read_file(file);
}

void ModelSources::record(const std::string& file) {
  add_once(owned_.sources, file);
}

void ModelSources::warn(const std::string& warning) {
  add_once(owned_.warnings, warning);
}

int ModelSources::add_image(std::function<Image()> decode) {
  decoders_.push_back(std::move(decode));
  return static_cast<int>(decoders_.size()) - 1;
}

std::function<Image()> ModelSources::decoder(Bytes bytes, std::string_view name) {
  std::string label = fmt::format("{}: texture {}", path_, json_string(name));
  const Vector2<int> size = image_size(bytes, label);
  pixels_ += static_cast<std::size_t>(size.x) * size.y;
  if (pixels_ > max_model_texture_pixels) {
    fail(path_, "its textures are over the limit of {} pixels in all", max_model_texture_pixels);
  }
  return [bytes = std::move(bytes), label = std::move(label)] { return decode_image(bytes, label); };
}

void ModelSources::decode_images(const ParallelFor& parallel) {
  std::vector<Image> images(decoders_.size());
  parallel(images.size(), [&](std::size_t i, unsigned) { images[i] = std::exchange(decoders_[i], {})(); });
  std::vector<ImageView> views;
  views.reserve(images.size());
  for (Image& image : images) {
    views.push_back(owned_.keep(std::move(image)));
  }
  owned_.model.images = owned_.keep(std::move(views));
}

}  // namespace hariko::io
