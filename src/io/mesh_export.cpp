#include "io/mesh_export.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <iterator>

#include "io/glb.h"

namespace hariko::io {
namespace {

Point absolute_position(const FlatMesh& mesh, const Vertex& vertex) {
  return mesh.origin + Point{vertex.position.x, vertex.position.y};
}

/// Appends `"name":[...]`, where `write` appends one element's numbers, each followed by a comma.
template <class Elements, class Write>
void append_array(fmt::memory_buffer& out, std::string_view name, const Elements& elements, Write write) {
  fmt::format_to(fmt::appender(out), ",\n\"{}\": [", name);
  for (const auto& element : elements) {
    write(fmt::appender(out), element);
  }
  out.resize(out.size() - (elements.empty() ? 0 : 1));
  out.push_back(']');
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
  fmt::memory_buffer out;
  out.append(std::string_view("{\"version\": 1"));
  append_array(out, "positions", mesh.vertices, [&](auto to, const Vertex& vertex) {
    const Point p = absolute_position(mesh, vertex);
    fmt::format_to(to, FMT_COMPILE("{},{},"), p.x, p.y);
  });
  append_array(out, "colors", mesh.vertices, [](auto to, const Vertex& vertex) {
    fmt::format_to(to, FMT_COMPILE("{},{},{},{},"), vertex.color.r, vertex.color.g, vertex.color.b,
                   vertex.color.a);
  });
  append_array(out, "uvs", mesh.vertices, [](auto to, const Vertex& vertex) {
    fmt::format_to(to, FMT_COMPILE("{},{},"), vertex.uv.x, vertex.uv.y);
  });
  append_array(out, "indices", mesh.indices,
               [](auto to, std::uint32_t index) { fmt::format_to(to, FMT_COMPILE("{},"), index); });
  fmt::format_to(fmt::appender(out), "{}{}}}\n", more_fields.empty() ? "" : ",\n", more_fields);
  return fmt::to_string(out);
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
  fmt::memory_buffer out;
  out.append(std::string_view("# hariko mesh\n"));
  for (const Vertex& vertex : mesh.vertices) {
    const Point p = absolute_position(mesh, vertex);
    fmt::format_to(fmt::appender(out), FMT_COMPILE("v {} {} 0\nvt {} {}\n"), p.x, p.y, vertex.uv.x,
                   vertex.uv.y);
  }
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    fmt::format_to(fmt::appender(out), "f {0}/{0} {1}/{1} {2}/{2}\n", mesh.indices[i] + 1,
                   mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
  }
  return fmt::to_string(out);
}

}  // namespace hariko::io
