// What answers for a format whose library this build leaves out.
#include "io/assimp_reader.h"
#include "io/error.h"
#include "io/gltf_data.h"
#include "io/webp.h"

namespace hariko::io {

std::string left_out(std::string_view feature, std::string_view option) {
  return fmt::format("this build of hariko has no {}: it was made with {}=OFF", feature, option);
}

#if !HARIKO_WITH_ASSIMP
void read_with_assimp(ModelSources& sources, OwnedModel& /*owned*/) {
  fail(sources.path(), "{}", left_out("OBJ or FBX reader", "HARIKO_WITH_ASSIMP"));
}
#endif

#if !HARIKO_WITH_DRACO
DracoPrimitive decode_draco(const Json& compressed, GltfData& /*data*/) {
  compressed.fail(left_out("Draco decoder", "HARIKO_WITH_DRACO"));
}
#endif

#if !HARIKO_WITH_MESHOPT
Bytes decode_meshopt(const Json& compressed, std::string_view /*source*/) {
  compressed.fail(left_out("meshopt decoder", "HARIKO_WITH_MESHOPT"));
}
#endif

#if !HARIKO_WITH_WEBP
Vector2<int> webp_size(std::string_view /*bytes*/, const std::string& file) {
  fail(file, "{}", left_out("WebP decoder", "HARIKO_WITH_WEBP"));
}

Image decode_webp(std::string_view /*bytes*/, const std::string& file) {
  fail(file, "{}", left_out("WebP decoder", "HARIKO_WITH_WEBP"));
}
#endif

}  // namespace hariko::io
