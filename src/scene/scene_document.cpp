#include "scene/scene_document.h"

#include <fmt/core.h>

#include "core/runtime.h"
#include "material/linear_color.h"
#include "scene/fields.h"
#include "scene/primitives.h"

namespace hariko::scene {
namespace {

constexpr int max_picture_side = 8192;
constexpr int max_supersample = 4;
constexpr int max_mask_side = 4096;

Vec3 light_of(Color color, float intensity) {
  const Vec4 value = material::linear(color);
  return Vec3{value.x, value.y, value.z} * intensity;
}

Vec3 read_direction(const io::Json& array) {
  const Vec4 numbers = read_numbers(array, 3);
  const Vec3 direction = unit({numbers.x, numbers.y, numbers.z});
  if (direction == Vec3{}) {
    array.fail("a direction must not be zero");
  }
  return direction;
}

void read_picture(const io::Json& document, Scene& scene) {
  if (const auto size = document.find("size")) {
    read_numbers(*size, 2);
    scene.width = static_cast<int>((*size)[0].integer(1, max_picture_side));
    scene.height = static_cast<int>((*size)[1].integer(1, max_picture_side));
  }
  read_field(document, "samples", scene.samples, 1, 4);
  if (scene.samples != 1 && scene.samples != 4) {
    document.field("samples").fail("expected 1 or 4");
  }
  read_field(document, "supersample", scene.supersample, 1, max_supersample);
  read_field(document, "background", scene.background);
  read_field(document, "time", scene.time);
}

void read_ambient(const io::Json& entry, Scene& scene) {
  if (entry.is_text()) {
    scene.sky = scene.ground = light_of(entry.color(), 1);
    return;
  }
  entry.allow_only({"sky", "ground"});
  scene.sky = light_of(entry.field("sky").color(), 1);
  scene.ground = light_of(entry.field("ground").color(), 1);
}

Light read_light(const io::Json& entry) {
  entry.allow_only({"direction", "position", "color", "intensity", "range", "shadow"});
  Light light;
  const auto position = entry.find("position");
  if (const auto direction = entry.find("direction")) {
    if (position) {
      entry.fail("a light has a direction or a position, not both");
    }
    const Vec3 towards = read_direction(*direction);
    light.position = {towards.x, towards.y, towards.z, 0};
  } else if (position) {
    const bool has_w = position->size() == 4;
    light.position = read_numbers(*position, has_w ? 4 : 3);
    light.position.w = has_w ? light.position.w : 1;
    if (light.position == Vec4{}) {
      position->fail("a light must not be all zeros");
    }
  }
  Color color;
  float intensity = light.color.x;
  read_field(entry, "color", color);
  read_field(entry, "intensity", intensity, 0);
  read_field(entry, "range", light.range, 0);
  read_field(entry, "shadow", light.casts_shadow);
  light.color = light_of(color, intensity);
  return light;
}

std::vector<Light> read_lights(const io::Json& list) {
  if (list.size() > max_lights) {
    list.fail(fmt::format("a scene takes at most {} lights", max_lights));
  }
  std::vector<Light> lights;
  for (const io::Json& entry : list.elements()) {
    lights.push_back(read_light(entry));
  }
  return lights;
}

Shadows read_shadows(const io::Json& entry) {
  entry.allow_only({"mode", "color", "fade", "softness", "size"});
  Shadows shadows;
  if (const auto mode = entry.find("mode")) {
    shadows.mode = static_cast<ShadowMode>(mode->choice({"auto", "mask", "direct", "off"}));
  }
  read_field(entry, "color", shadows.color);
  read_field(entry, "fade", shadows.fade, 0);
  read_field(entry, "softness", shadows.softness, 0, 1);
  read_field(entry, "size", shadows.size, 16, max_mask_side);
  if (shadows.mode == ShadowMode::direct && shadows.softness > 0) {
    entry.field("softness").fail("direct shadows have hard edges; use the mask mode");
  }
  return shadows;
}

/// Without a position, the camera frames the objects.
void read_camera(const std::optional<io::Json>& entry, Scene& scene) {
  Camera& camera = scene.camera;
  camera.position = {0.8F, 0.62F, 1};
  if (const auto up = entry ? entry->find("up") : std::nullopt) {
    camera.up = read_direction(*up);
  }
  if (!entry || !entry->find("position")) {
    if (entry) {
      if (entry->find("target") || entry->find("orthographic_height")) {
        entry->fail("a camera with a target or an orthographic height needs a \"position\"");
      }
      entry->allow_only({"position", "direction", "up", "fov"});
      read_field(*entry, "fov", camera.fov, 1, 170);
      camera.position =
          entry->find("direction") ? read_direction(entry->field("direction")) : camera.position;
    }
    frame_objects(scene);
    return;
  }
  entry->allow_only({"position", "target", "up", "fov", "orthographic_height"});
  read_field(*entry, "position", camera.position);
  read_field(*entry, "target", camera.target);
  read_field(*entry, "fov", camera.fov, 1, 170);
  read_field(*entry, "orthographic_height", camera.orthographic_height, min_length);
  if (length(camera.position - camera.target) < min_length) {
    entry->fail("the camera's position is its target");
  }
}

void require_in_range(const io::Json& entry, const Object& object) {
  // Leaves room for a floor under the largest objects.
  constexpr double farthest = 1000 * max_magnitude;
  Bounds bounds;
  bounds.include(object.geometry->bounds(), object.transform);
  if (!bounds.empty() && !(length(bounds.center()) + bounds.radius() <= farthest)) {
    entry.fail(fmt::format("the object reaches further than {:g} from the origin", farthest));
  }
}

/// A plane that runs well out of a view that frames the objects. Once it has been scaled and turned as
/// `table` is, they rest on it.
Object floor_under(const std::vector<Object>& objects, const Mat4& table) {
  constexpr float radii = 40;
  const Mat4 to_table = inverse(table);
  Bounds in_world;
  Bounds on_table;
  for (const Object& object : objects) {
    for (const SurfaceVertex& vertex : object.geometry->vertices) {
      const Vec3 point = transform_point(object.transform, vertex.position);
      in_world.include(point);
      on_table.include(transform_direction(to_table, point));
    }
  }
  const bool is_bare = in_world.radius() == 0;
  const float side = is_bare ? 1 : radii * in_world.radius();
  Object floor{std::make_shared<Geometry>(plane({side, side}))};
  floor.transform = is_bare ? Mat4{} : placement({on_table.center().x, on_table.min.y, on_table.center().z});
  return floor;
}

}  // namespace

SceneDocument::SceneDocument(const io::Json& document, ObjectReader reader) {
  document.version(1);
  document.allow_only({"version", "size", "samples", "supersample", "background", "time", "ambient", "camera",
                       "lights", "shadows", "table", "objects"});
  read_picture(document, scene);
  if (const auto ambient = document.find("ambient")) {
    read_ambient(*ambient, scene);
  }
  if (const auto lights = document.find("lights")) {
    scene.lights = read_lights(*lights);
  }
  if (const auto shadows = document.find("shadows")) {
    scene.shadows = read_shadows(*shadows);
  }
  for (const io::Json& entry : document.field("objects").elements()) {
    add(entry, reader.read(entry));
  }
  set_time(scene.time);
  if (const auto table = document.find("table")) {
    read_table(*table, reader);
  }
  read_camera(document.find("camera"), scene);
  lasting_objects_ = scene.objects.size();
  try {
    set_time(scene.time);
  } catch (const std::length_error& error) {
    document.fail(error.what());
  }
  warnings = std::move(reader.warnings);
}

void SceneDocument::add(const io::Json& entry, Figure figure) {
  if (figure.animation) {
    animations_.push_back({scene.objects.size(), std::move(figure.animation)});
  }
  for (Object& part : figure.parts) {
    require_in_range(entry, part);
    effect_lists_.insert(part.material.effects());
    triangles_ += part.geometry->indices.size() / 3;
    scene.objects.push_back(std::move(part));
  }
  if (effect_lists_.size() > max_scene_shaders) {
    entry.fail(fmt::format("a scene takes at most {} different lists of effects", max_scene_shaders));
  }
  if (triangles_ > max_scene_triangles || scene.objects.size() > max_scene_objects) {
    entry.fail(fmt::format("a scene takes at most {} objects and {} triangles", max_scene_objects,
                           max_scene_triangles));
  }
}

void SceneDocument::read_table(const io::Json& entry, ObjectReader& reader) {
  Figure table = ObjectReader::names_a_source(entry)
                     ? reader.read(entry)
                     : reader.read(entry, floor_under(scene.objects, read_placement(entry)));
  Bounds bounds;
  for (Object& part : table.parts) {
    part.is_table = true;
    bounds.include(part.geometry->bounds(), {});
  }
  if (bounds.empty() || bounds.min.x == bounds.max.x || bounds.min.z == bounds.max.z) {
    entry.fail("the table has no top; use a plane or a box, and turn it with \"rotation\"");
  }
  scene.receiver = top_of(bounds, table.parts.front().transform);
  add(entry, std::move(table));
  if (scene.shadows.mode == ShadowMode::direct && scene.has_blended_table()) {
    entry.fail("direct shadows need an opaque table; use the mask mode");
  }
}

void SceneDocument::set_time(float time) {
  scene.time = time;
  for (const Animation& animation : animations_) {
    std::size_t index = animation.first_object;
    for (const Object& part : animation.parts_at(time)) {
      scene.objects[index++].geometry = part.geometry;
    }
  }
  if (lasting_objects_ > 0) {
    scene.objects.resize(lasting_objects_);
    add_near_meshes(scene, max_scene_triangles - triangles_);
  }
}

}  // namespace hariko::scene
