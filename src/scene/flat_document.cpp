#include "scene/flat_document.h"

#include "core/runtime.h"
#include "hariko/stroke.h"
#include "io/error.h"
#include "io/frame_file.h"
#include "io/point_file.h"
#include "io/shape_file.h"
#include "scene/fields.h"

namespace hariko::scene {
namespace {

Object flat_object(const io::FlatMesh& mesh) {
  return {std::make_shared<Geometry>(flat_geometry(mesh)),
          {"texture", "vertex_color", "alpha_blend", "double_sided"}};
}

Object flat_object(const Mesh& mesh) {
  io::FlatMesh flat;
  flat.append(mesh);
  return flat_object(flat);
}

}  // namespace

Object read_frame(const io::Json& entry, const io::Image* texture) {
  allow_object_fields(entry, {"frame", "size", "fringe"});
  const std::string path = read_path(entry.field("frame"));
  io::FrameDocument document = io::parse_frame(io::Json::read(path));
  const Vec4 size = read_extents(entry.field("size"), 2);
  FrameOptions options;
  options.size = {size.x, size.y};
  options.color = document.color;
  options.fill = document.fill;
  options.textured = texture != nullptr;
  options.fringe = 0;
  read_field(entry, "fringe", options.fringe, 0);
  Mesh mesh;
  io::require(document.frame.draw(options, mesh), path);
  return flat_object(mesh);
}

Object read_stroke(const io::Json& entry, const io::Image* texture) {
  allow_object_fields(entry, {"stroke", "width", "join", "cap", "closed", "fringe"});
  StrokeStyle style;
  style.width = static_cast<float>(entry.field("width").number(min_length, max_magnitude));
  style.fringe = 0;
  read_field(entry, "fringe", style.fringe, 0);
  if (const auto join = entry.find("join")) {
    style.join = static_cast<Join>(join->choice({"miter", "bevel", "round"}));
  }
  if (const auto cap = entry.find("cap")) {
    style.cap = static_cast<Cap>(cap->choice({"butt", "square", "round"}));
  }
  if (texture != nullptr) {
    style.textured = true;
    style.texture_rate =
        static_cast<float>(texture->height) / (static_cast<float>(texture->width) * style.width);
  } else {
    // The material may make it translucent.
    style.overlap = Overlap::blend_once;
  }
  bool closed = false;
  read_field(entry, "closed", closed);

  const std::string path = read_path(entry.field("stroke"));
  const io::PointFile file = io::read_points(path);
  std::vector<Vec2> points;
  points.reserve(file.rows.size());
  for (const io::PointRow& row : file.rows) {
    points.push_back(narrowed(row.position));
  }
  Mesh mesh;
  io::require(
      io::require(Brush::create(style), path).draw(points, mesh, closed ? PathKind::closed : PathKind::open),
      path);
  return flat_object(mesh);
}

Object read_sprite(const io::Json& entry, const std::shared_ptr<const io::Image>& image) {
  allow_object_fields(entry, {"sprite", "cuts"});
  const std::string path = read_path(entry.field("sprite"));
  Destructible sprite =
      io::require(Destructible::from_image(image->view(), {}, {.track_islands = false}), path);
  if (const auto cuts = entry.find("cuts")) {
    io::apply_cuts(io::Json::read(read_path(*cuts)), sprite);
  }
  io::FlatMesh mesh = {.origin = sprite.origin()};
  mesh.append(sprite.pages());
  Object object = flat_object(mesh);
  object.material["texture"].set("map", material::Picture{image, TextureWrap::clamp, TextureWrap::clamp});
  return object;
}

}  // namespace hariko::scene
