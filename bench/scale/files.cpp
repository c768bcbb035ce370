#include <fmt/format.h>

#include <memory>

#include "bench/scale/operation.h"
#include "hariko/stroke.h"
#include "io/mesh_export.h"
#include "support/stroke_inputs.h"

namespace hariko::bench {
namespace {

Operation exporting(const std::string& name, const std::function<io::Bytes(const io::FlatMesh&)>& write) {
  return {name + "-vertices", 40000, [write](int vertices) -> Run {
            Mesh mesh;
            checked(checked(Brush::create({.width = 4})).draw(testing::smooth_walk(vertices / 4, 7), mesh));
            auto flat = std::make_shared<io::FlatMesh>();
            flat->append(mesh);
            return [write, flat] { keep(write(*flat)); };
          }};
}

/// `row` formats one point.
std::string listed(int count, const char* row, const char* separator) {
  std::vector<std::string> rows;
  for (const Vec2 point : testing::smooth_walk(count, 7)) {
    rows.push_back(fmt::format(fmt::runtime(row), point.x, point.y));
  }
  return fmt::format("{}", fmt::join(rows, separator));
}

Operation reading(const std::string& name, bool json, const std::function<void(const std::string&)>& read) {
  return {name + "-points", 10000, [=](int count) -> Run {
            return [read, text = json ? "[" + listed(count, "[{}, {}]", ",\n") + "]"
                                      : listed(count, "{},{}", "\n")] { read(text); };
          }};
}

}  // namespace

std::vector<Operation> file_operations() {
  const auto points = [](const std::string& text) { keep(io::parse_points(text, "scale")); };
  return {
      exporting("json", [](const io::FlatMesh& mesh) { return io::mesh_json(mesh); }),
      exporting("glb", io::mesh_glb),
      exporting("obj", io::mesh_obj),
      reading("read-csv", false, points),
      reading("read-json", true, points),
  };
}

}  // namespace hariko::bench
