// EXT_meshopt_compression.
#include <meshoptimizer.h>

#include "io/gltf_data.h"

namespace hariko::io {
namespace {

void undo_filter(const Json& filter, Bytes& bytes, std::size_t count, std::size_t stride) {
  enum { none, octahedral, quaternion, exponential };
  const std::size_t kind = filter.choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"});
  if (kind == octahedral && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (kind == quaternion && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (kind == exponential && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (kind != none) {
    filter.fail("this filter does not suit the stride");
  }
}

}  // namespace

Bytes decode_meshopt(const Json& compressed, std::string_view source) {
  enum { attributes, triangles, indices };
  const std::size_t count = compressed.field("count").integer(0, max_model_vertices);
  const std::size_t stride = compressed.field("byteStride").integer(1, max_stride);
  const std::size_t mode = compressed.field("mode").choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
  // The decoder asserts these.
  const bool suits = mode == attributes ? stride % 4 == 0 : stride == 2 || stride == 4;
  if (!suits || (mode == triangles && count % 3 != 0) || count * stride > max_binary_bytes) {
    compressed.fail("its stride and count do not suit its mode");
  }
  Bytes bytes(count * stride, '\0');
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const std::array<Decoder, 3> decoders = {meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                           meshopt_decodeIndexSequence};
  if (decoders[mode](bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()),
                     source.size()) != 0) {
    compressed.fail("the compressed data is damaged");
  }
  if (const auto filter = compressed.find("filter")) {
    undo_filter(*filter, bytes, count, stride);
  }
  return bytes;
}

}  // namespace hariko::io
