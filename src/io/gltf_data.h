// The binary side of a glTF 2.0 file: its container, buffers, views and accessors.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "io/json.h"
#include "io/model_sources.h"

namespace hariko::io {

inline constexpr std::int64_t max_stride = 256;

/// An accessor's numbers, with `width` of them an element.
template <class T>
struct Numbers {
  std::vector<T> values;
  std::size_t width = 1;
};

/// Reads only what is asked for. Every call throws FileError for data out of range.
class GltfData {
 public:
  /// `file` is a .gltf's or a .glb's contents, and must outlive this object.
  GltfData(std::string_view file, ModelSources& sources);

  const Json& root() const { return *root_; }
  /// The entries of a top-level array, which may be absent.
  std::vector<Json> all(std::string_view array) const;
  /// The position in a top-level array that `reference` holds, and the entry there.
  int index(std::string_view array, const Json& reference) const;
  Json entry(std::string_view array, const Json& reference) const;

  /// The bytes behind a "uri" field: embedded, or in a file of this `kind`.
  Bytes fetch(const Json& uri, std::string_view kind);
  /// Decompressed, where EXT_meshopt_compression applies.
  std::string_view view(const Json& reference);
  /// T is float, with normalised integers scaled, or std::uint32_t.
  template <class T>
  Numbers<T> read(const Json& accessor);

 private:
  std::string_view slice(const Json& view);
  template <class T>
  void copy(const Json& place, const Json& format, std::size_t count, std::size_t width, T* out);

  ModelSources& sources_;
  std::optional<Json> root_;
  std::string_view binary_chunk_;
  std::map<int, Bytes> buffers_;
  std::map<int, Bytes> decompressed_views_;
  std::size_t numbers_read_ = 0;
};

/// An object's entry for one extension.
std::optional<Json> extension(const Json& object, std::string_view name);

/// A primitive that KHR_draco_mesh_compression holds.
struct DracoPrimitive {
  std::vector<std::uint32_t> indices;
  /// By glTF's names. Integers are not scaled yet.
  std::map<std::string, Numbers<float>> attributes;
};

DracoPrimitive decode_draco(const Json& compressed, GltfData& data);

/// The contents of a view that EXT_meshopt_compression holds in `source`.
Bytes decode_meshopt(const Json& compressed, std::string_view source);

/// Scales raw integers, if `accessor` says that they are normalised.
void normalise(std::span<float> values, const Json& accessor);

}  // namespace hariko::io
