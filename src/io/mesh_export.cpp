#include "io/mesh_export.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/glb.h"

namespace hariko::io {
namespace {

using namespace std::string_view_literals;

/// Characters for a vertex and its share of the triangles.
constexpr std::size_t likely_vertex_text = 128;

Point absolute_position(const FlatMesh& mesh, const Vertex& vertex) {
  return mesh.origin + Point{vertex.position.x, vertex.position.y};
}

/// Text that is mostly numbers, each in the fewest digits that read back as it.
class NumberText {
 public:
  explicit NumberText(std::size_t likely_size) { text_.reserve(likely_size); }

  template <class... Parts>
  void append(Parts... parts) {
    // No part is longer: a double takes at most 24 characters.
    constexpr std::size_t longest_part = 32;
    if (used_ + longest_part * sizeof...(parts) > block_.size()) {
      flush();
    }
    char* out = block_.data() + used_;
    ((out = put(out, parts)), ...);
    used_ = out - block_.data();
  }

  Bytes& flush() { return text_.append(block_.data(), std::exchange(used_, 0)); }

 private:
  static char* put(char* out, char letter) {
    *out = letter;
    return out + 1;
  }

  static char* put(char* out, std::string_view word) { return std::ranges::copy(word, out).out; }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  static char* put(char* out, Number number) {
    return fmt::format_to(out, FMT_COMPILE("{}"), number);
  }

  Bytes text_;
  std::array<char, 4096> block_;
  std::size_t used_ = 0;
};

/// Appends `"name":[...]`, where `write` appends one element's numbers, each followed by a comma.
template <class Elements, class Write>
void append_array(NumberText& out, std::string_view name, const Elements& elements, Write write) {
  out.append(",\n\""sv, name, "\": ["sv);
  std::ranges::for_each(elements, write);
  Bytes& text = out.flush();
  text.resize(text.size() - (elements.empty() ? 0 : 1));
  text += ']';
}

/// glTF's vertex colours are linear, and ours are sRGB.
std::array<float, 256> linear_levels() {
  std::array<float, 256> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double c = static_cast<double>(i) / 255;
    levels[i] = static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
  }
  return levels;
}

nlohmann::json add_attributes(Glb& glb, const FlatMesh& mesh) {
  const auto linear = linear_levels();
  std::vector<float> positions;
  std::vector<float> colors;
  std::vector<float> uvs;
  for (const auto& [position, color, uv] : mesh.vertices) {
    positions.insert(positions.end(), {position.x, position.y, 0});
    colors.insert(colors.end(), {linear[color.r], linear[color.g], linear[color.b], color.a / 255.0F});
    uvs.insert(uvs.end(), {uv.x, 1 - uv.y});
  }
  nlohmann::json attributes;
  attributes["POSITION"] = glb.add_floats(positions, 3);
  attributes["COLOR_0"] = glb.add_floats(colors, 4);
  attributes["TEXCOORD_0"] = glb.add_floats(uvs, 2);
  return attributes;
}

int add_material(Glb& glb, const FlatMesh& mesh) {
  nlohmann::json material = {{"alphaMode", "BLEND"}, {"doubleSided", true}};
  material["extensions"]["KHR_materials_unlit"] = nlohmann::json::object();
  material["pbrMetallicRoughness"]["metallicFactor"] = 0;
  if (!mesh.texture.empty()) {
    const Glb::Wrap along = mesh.repeat_u ? Glb::Wrap::repeat : Glb::Wrap::clamp;
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        glb.add_texture(mesh.texture, along, Glb::Wrap::clamp);
  }
  glb.add("extensionsUsed", "KHR_materials_unlit");
  return glb.add("materials", std::move(material));
}

}  // namespace

Bytes mesh_json(const FlatMesh& mesh, std::string_view more_fields) {
  NumberText out(likely_vertex_text * mesh.vertices.size());
  out.append("{\"version\": 1"sv);
  append_array(out, "positions", mesh.vertices, [&](const Vertex& vertex) {
    const Point p = absolute_position(mesh, vertex);
    out.append(p.x, ',', p.y, ',');
  });
  append_array(out, "colors", mesh.vertices, [&](const Vertex& vertex) {
    out.append(vertex.color.r, ',', vertex.color.g, ',', vertex.color.b, ',', vertex.color.a, ',');
  });
  append_array(out, "uvs", mesh.vertices,
               [&](const Vertex& vertex) { out.append(vertex.uv.x, ',', vertex.uv.y, ','); });
  append_array(out, "indices", mesh.indices, [&](std::uint32_t index) { out.append(index, ','); });
  return std::move(out.flush().append(more_fields.empty() ? "" : ",\n").append(more_fields).append("}\n"));
}

Bytes mesh_glb(const FlatMesh& mesh) {
  Glb glb;
  nlohmann::json node = {{"translation", {mesh.origin.x, mesh.origin.y, 0}}};
  if (!mesh.indices.empty()) {  // glTF forbids an empty accessor, so an empty mesh is a bare node.
    nlohmann::json primitive;
    primitive["attributes"] = add_attributes(glb, mesh);
    primitive["indices"] = glb.add_indices(mesh.indices);
    primitive["material"] = add_material(glb, mesh);
    node["mesh"] = glb.add("meshes", {{"primitives", nlohmann::json::array({primitive})}});
  }
  const int root = glb.add("nodes", std::move(node));
  const int scene = glb.add("scenes", {{"nodes", nlohmann::json::array({root})}});
  glb.document["scene"] = scene;
  return glb.finish();
}

Bytes mesh_obj(const FlatMesh& mesh) {
  NumberText out(likely_vertex_text * mesh.vertices.size());
  out.append("# hariko mesh\n"sv);
  for (const Vertex& vertex : mesh.vertices) {
    const Point p = absolute_position(mesh, vertex);
    out.append("v "sv, p.x, ' ', p.y, " 0\nvt "sv, vertex.uv.x, ' ', vertex.uv.y, '\n');
  }
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::array corners = {mesh.indices[i] + 1, mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1};
    out.append("f "sv, corners[0], '/', corners[0], ' ', corners[1], '/', corners[1], ' ', corners[2], '/',
               corners[2], '\n');
  }
  return std::move(out.flush());
}

}  // namespace hariko::io
