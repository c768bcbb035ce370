// KHR_draco_mesh_compression, apart from the rest because Draco's headers are slow to compile.
#include <draco/compression/decode.h>

#include "io/gltf_data.h"

namespace hariko::io {

DracoPrimitive decode_draco(const Json& compressed, GltfData& data) {
  const std::string_view bytes = data.view(compressed.field("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    compressed.fail("the compressed data is damaged: " + decoded.status().error_msg_string());
  }
  const draco::Mesh& mesh = *decoded.value();

  DracoPrimitive primitive;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) {
      primitive.indices.push_back(corner.value());
    }
  }
  const Json attributes = compressed.field("attributes");
  for (const std::string& name : attributes.keys()) {
    const Json id = attributes.field(name);
    const draco::PointAttribute* stored = mesh.GetAttributeByUniqueId(id.integer(0, INT32_MAX));
    if (stored == nullptr) {
      id.fail("the compressed data has no such attribute");
    }
    // A copy that is never normalised: the accessor decides that, as for any other data.
    draco::GeometryAttribute raw = *stored;
    raw.set_normalized(false);
    Numbers<float>& numbers = primitive.attributes[name];
    numbers.width = stored->num_components();
    numbers.values.resize(mesh.num_points() * numbers.width);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      if (!raw.ConvertValue(stored->mapped_index(point), &numbers.values[point.value() * numbers.width])) {
        id.fail("the compressed attribute is damaged");
      }
    }
  }
  return primitive;
}

}  // namespace hariko::io
