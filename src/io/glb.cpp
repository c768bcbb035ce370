#include "io/glb.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/image_file.h"

namespace hariko::io {
namespace {

constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;
constexpr int linear_filter = 9729;
constexpr int trilinear_filter = 9987;

void append_word(Bytes& out, std::size_t value) {
  for (int shift = 0; shift < 32; shift += 8) {
    out += static_cast<char>(value >> shift);
  }
}

void pad_to_word(Bytes& bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

}  // namespace

Glb::Glb() : document({{"asset", {{"version", "2.0"}, {"generator", "hariko"}}}}) {}

int Glb::add(const char* array, nlohmann::json entry) {
  document[array].push_back(std::move(entry));
  return static_cast<int>(document[array].size()) - 1;
}

int Glb::add_view(std::span<const std::byte> bytes, Target target) {
  nlohmann::json view = {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
  if (target != Target::none) {
    view["target"] = target;
  }
  binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  pad_to_word(binary_, '\0');
  return add("bufferViews", std::move(view));
}

int Glb::add_accessor(std::span<const std::byte> bytes, int component, std::size_t count, int width,
                      Target target) {
  const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
  const int view = add_view(bytes, target);
  return add("accessors",
             {{"bufferView", view}, {"componentType", component}, {"count", count / width}, {"type", type}});
}

int Glb::add_floats(std::span<const float> values, int width, Target target) {
  std::vector<float> low(values.begin(), values.begin() + width);
  std::vector<float> high = low;
  for (std::size_t i = 0; i < values.size(); i += width) {
    for (int k = 0; k < width; ++k) {
      low[k] = std::min(low[k], values[i + k]);
      high[k] = std::max(high[k], values[i + k]);
    }
  }
  const int accessor = add_accessor(std::as_bytes(values), float_type, values.size(), width, target);
  document["accessors"][accessor]["min"] = low;
  document["accessors"][accessor]["max"] = high;
  return accessor;
}

int Glb::add_shorts(std::span<const std::uint16_t> values, int width) {
  return add_accessor(std::as_bytes(values), unsigned_short_type, values.size(), width, Target::vertices);
}

int Glb::add_indices(std::span<const std::uint32_t> indices) {
  constexpr std::uint32_t restart_index = 0xffff;  // Reserved by the specification.
  if (std::ranges::max(indices) >= restart_index) {
    return add_accessor(std::as_bytes(indices), unsigned_int_type, indices.size(), 1, Target::indices);
  }
  const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
  return add_accessor(std::as_bytes(std::span(narrow)), unsigned_short_type, narrow.size(), 1,
                      Target::indices);
}

int Glb::add_texture(const ImageView& image, Wrap u, Wrap v) {
  const Bytes png = encode_png(image);
  const int view = add_view(std::as_bytes(std::span(png)), Target::none);
  const int source = add("images", {{"bufferView", view}, {"mimeType", "image/png"}});
  const int sampler =
      add("samplers",
          {{"magFilter", linear_filter}, {"minFilter", trilinear_filter}, {"wrapS", u}, {"wrapT", v}});
  return add("textures", {{"source", source}, {"sampler", sampler}});
}

Bytes Glb::finish() {
  constexpr std::size_t file_header = 12;
  constexpr std::size_t chunk_header = 8;
  if (!binary_.empty()) {
    document["buffers"] = nlohmann::json::array({{{"byteLength", binary_.size()}}});
  }
  Bytes text = document.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  pad_to_word(text, ' ');
  const std::size_t size =
      file_header + chunk_header + text.size() + (binary_.empty() ? 0 : chunk_header + binary_.size());
  if (size > UINT32_MAX) {
    throw std::length_error("a .glb file cannot hold more than 4 GB");
  }
  Bytes file = "glTF";
  file.reserve(size);
  append_word(file, 2);
  append_word(file, size);
  append_word(file, text.size());
  file.append("JSON").append(text);
  if (!binary_.empty()) {
    append_word(file, binary_.size());
    file.append("BIN\0", 4).append(binary_);
  }
  return file;
}

}  // namespace hariko::io
