#include "gl/flat_painter.h"

namespace hariko::gl {

Mesh upload(const io::FlatMesh& mesh) {
  return Mesh(std::span(mesh.vertices),
              {{0, 2, offsetof(Vertex, position)},
               {1, 4, offsetof(Vertex, color), true},
               {2, 2, offsetof(Vertex, uv)}},
              mesh.indices);
}

void FlatPainter::draw(const Mesh& mesh, std::span<const std::uint32_t> indices, const Texture& texture,
                       Vec4 to_clip, View view) {
  constexpr std::array switches = {"", wire_switch, count_switch};
  const auto index = static_cast<std::size_t>(view);
  std::optional<Program>& program = programs_[index];
  if (!program) {
    program.emplace(std::string(switches[index]) + "#include \"entry/flat_mesh.glsl\"");
  }
  program->use();
  program->set("map", texture);
  program->set("to_clip", to_clip);
  if (view == View::wireframe) {
    mesh.draw_edges(indices);
  } else {
    mesh.draw();
  }
}

}  // namespace hariko::gl
