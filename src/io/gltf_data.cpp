#include "io/gltf_data.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "io/codings.h"
#include "io/error.h"

namespace hariko::io {
namespace {

/// All the accessors of one file together: 2 GB as floats.
constexpr std::size_t max_numbers = std::size_t{1} << 29;

enum Component { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

/// Calls `use` with a zero of the type that `format` names.
template <class Use>
void with_component(const Json& format, Use use) {
  const Json type = format.field("componentType");
  switch (type.integer(0, INT32_MAX)) {
    case int8:
      return use(std::int8_t{});
    case uint8:
      return use(std::uint8_t{});
    case int16:
      return use(std::int16_t{});
    case uint16:
      return use(std::uint16_t{});
    case uint32:
      return use(std::uint32_t{});
    case float32:
      return use(float{});
    default:
      type.fail("not a component type of glTF 2.0");
  }
}

std::size_t size_field(const Json& object, std::string_view key, std::int64_t most = max_binary_bytes) {
  const auto field = object.find(key);
  return field ? field->integer(0, most) : 0;
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  return word;
}

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks split_glb(std::string_view file, const std::string& path) {
  constexpr std::size_t file_header = 12;
  constexpr std::size_t chunk_header = 8;
  if (file.size() < file_header + chunk_header || word_at(file, 8) > file.size()) {
    fail(path, "the file is truncated");
  }
  if (word_at(file, 4) != 2) {
    fail(path, "it is glTF version {}, and only version 2 is read", word_at(file, 4));
  }
  Chunks chunks;
  file = file.substr(0, word_at(file, 8));
  for (std::size_t at = file_header; at + chunk_header <= file.size();) {
    const std::string_view type = file.substr(at + 4, 4);
    const std::string_view contents = file.substr(at + chunk_header, word_at(file, at));
    if (contents.size() < word_at(file, at)) {
      fail(path, "a chunk runs past the end of the file");
    }
    if (type == "JSON") {
      chunks.json = contents;
    } else if (type == std::string_view("BIN\0", 4)) {
      chunks.binary = contents;
    }
    at += chunk_header + contents.size();
  }
  return chunks;
}

std::string unescape_uri(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    auto byte = static_cast<unsigned char>(uri[i]);
    const char* digits = uri.data() + i + 1;
    if (unsigned char escaped = 0; byte == '%' && i + 2 < uri.size() &&
                                   std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
      byte = escaped;
      i += 2;
    }
    name += static_cast<char>(byte);
  }
  return name;
}

}  // namespace

std::optional<Json> extension(const Json& object, std::string_view name) {
  const auto extensions = object.find("extensions");
  return extensions ? extensions->find(name) : std::nullopt;
}

void normalise(std::span<float> values, const Json& accessor) {
  if (const auto normalized = accessor.find("normalized"); !normalized || !normalized->boolean()) {
    return;
  }
  with_component(accessor, [&]<class Stored>(Stored) {
    if constexpr (std::is_integral_v<Stored>) {
      for (float& value : values) {
        value = std::max(value / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
      }
    }
  });
}

GltfData::GltfData(std::string_view file, ModelSources& sources) : sources_(sources) {
  Chunks chunks{file, {}};
  if (file.starts_with("glTF")) {
    chunks = split_glb(file, sources.path());
  } else if (extension_of(sources.path()) == ".glb" && !file.starts_with('{')) {
    fail(sources.path(), "not a binary glTF file");
  }
  root_ = Json::parse(chunks.json, sources.path());
  binary_chunk_ = chunks.binary;
}

std::vector<Json> GltfData::all(std::string_view array) const {
  const auto entries = root().find(array);
  return entries ? entries->elements() : std::vector<Json>{};
}

int GltfData::index(std::string_view array, const Json& reference) const {
  const auto entries = root().find(array);
  const auto position = static_cast<std::size_t>(reference.integer(0, INT32_MAX));
  if (!entries || position >= entries->size()) {
    reference.fail(fmt::format("{}[{}] does not exist", array, position));
  }
  return static_cast<int>(position);
}

Json GltfData::entry(std::string_view array, const Json& reference) const {
  const int position = index(array, reference);
  return root().field(array)[position];
}

Bytes GltfData::fetch(const Json& uri, std::string_view kind) {
  constexpr std::string_view marker = ";base64,";
  const std::string_view text = uri.text();
  if (text.starts_with("data:")) {
    const std::size_t start = text.find(marker);
    if (start == std::string_view::npos) {
      uri.fail("embedded data must be in base64");
    }
    return decode_base64(text.substr(start + marker.size()));
  }
  return sources_.read(unescape_uri(text), kind);
}

/// `view` has the fields buffer, byteOffset and byteLength.
std::string_view GltfData::slice(const Json& view) {
  const Json reference = view.field("buffer");
  const int number = index("buffers", reference);
  std::string_view bytes = number == 0 ? binary_chunk_ : std::string_view();
  if (const auto uri = entry("buffers", reference).find("uri")) {
    if (!buffers_.contains(number)) {
      buffers_[number] = fetch(*uri, "buffer");
    }
    bytes = buffers_[number];
  }
  const std::size_t offset = size_field(view, "byteOffset");
  const std::size_t length = size_field(view, "byteLength");
  if (offset + length > bytes.size()) {
    view.fail(
        fmt::format("it ends at byte {}, but its buffer is truncated at {}", offset + length, bytes.size()));
  }
  return bytes.substr(offset, length);
}

std::string_view GltfData::view(const Json& reference) {
  const Json plain = entry("bufferViews", reference);
  const auto compressed = extension(plain, "EXT_meshopt_compression");
  if (!compressed) {
    return slice(plain);
  }
  const int number = index("bufferViews", reference);
  if (!decompressed_views_.contains(number)) {
    decompressed_views_[number] = decode_meshopt(*compressed, slice(*compressed));
  }
  return decompressed_views_[number];
}

/// `place` has the fields bufferView and byteOffset, and `format` has componentType.
template <class T>
void GltfData::copy(const Json& place, const Json& format, std::size_t count, std::size_t width, T* out) {
  const Json reference = place.field("bufferView");
  const std::string_view bytes = view(reference);
  const std::size_t offset = size_field(place, "byteOffset");
  const std::size_t given_stride = size_field(entry("bufferViews", reference), "byteStride", max_stride);
  with_component(format, [&]<class Stored>(Stored stored) {
    if (std::is_integral_v<T> && !std::is_unsigned_v<Stored>) {
      format.fail("indices must be unsigned integers");
    }
    const std::size_t element = width * sizeof(Stored);
    const std::size_t stride = given_stride == 0 ? element : given_stride;
    if (count > 0 && offset + (count - 1) * stride + element > bytes.size()) {
      place.fail("it runs past the end of its buffer view");
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t k = 0; k < width; ++k) {
        std::memcpy(&stored, bytes.data() + offset + i * stride + k * sizeof(Stored), sizeof(Stored));
        *out++ = static_cast<T>(stored);  // NOLINT(bugprone-signed-char-misuse): a number, not a character
      }
    }
  });
}

template <class T>
Numbers<T> GltfData::read(const Json& accessor) {
  constexpr std::array<std::size_t, 5> widths = {1, 2, 3, 4, 16};
  const std::size_t width = widths[accessor.field("type").choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"})];
  const std::size_t count = accessor.field("count").integer(0, max_model_vertices);
  numbers_read_ += count * width;
  if (numbers_read_ > max_numbers) {
    accessor.fail(fmt::format("the accessors are over the limit of {} numbers in all", max_numbers));
  }
  Numbers<T> numbers{std::vector<T>(count * width), width};
  if (accessor.find("bufferView")) {
    copy(accessor, accessor, count, width, numbers.values.data());
  }
  if (const auto sparse = accessor.find("sparse")) {
    std::vector<std::uint32_t> places(size_field(*sparse, "count", static_cast<std::int64_t>(count)));
    std::vector<T> values(places.size() * width);
    copy(sparse->field("indices"), sparse->field("indices"), places.size(), 1, places.data());
    copy(sparse->field("values"), accessor, places.size(), width, values.data());
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i] >= count) {
        sparse->fail("an index is past the accessor's last element");
      }
      std::copy_n(&values[i * width], width, &numbers.values[places[i] * width]);
    }
  }
  if constexpr (std::is_floating_point_v<T>) {
    normalise(numbers.values, accessor);
  }
  return numbers;
}

template Numbers<float> GltfData::read(const Json&);
template Numbers<std::uint32_t> GltfData::read(const Json&);

}  // namespace hariko::io
