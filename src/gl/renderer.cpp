#include "gl/renderer.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/runtime.h"
#include "io/error.h"
#include "material/linear_color.h"

namespace hariko::gl {
namespace {

/// Surfaces nearer to the receiver's plane than this share of its size lie on it.
constexpr float receiver_thickness = 1e-5F;

/// The table comes after what stands on it, so that its hidden pixels are not shaded, unless
/// cutouts would hide it too.
enum class Queue { early_table, cutout, opaque, table, blended };

bool is_cutout(const scene::Object& object) {
  return object.material.has(material::depth_only);
}

Queue queue_of(const scene::Object& object, bool table_is_early) {
  if (object.is_table) {
    return table_is_early ? Queue::early_table : Queue::table;
  }
  if (is_cutout(object)) {
    return Queue::cutout;
  }
  return object.material.has(material::blend) ? Queue::blended : Queue::opaque;
}

Blend blend_of(const scene::Object& object) {
  return object.material.has(material::blend) ? Blend::over : Blend::replace;
}

void write_color(bool writes) {
  glColorMask(writes, writes, writes, writes);
}

}  // namespace

Pass Renderer::camera_pass(const scene::Scene& scene, int width, int height) {
  if (scene.lights.size() > scene::max_lights) {
    throw Error(fmt::format("a scene takes at most {} lights", scene::max_lights));
  }
  painter_.release_unused();
  scene::Bounds contents;
  for (const scene::Object& object : scene.objects) {
    contents.include(painter_.shape_of(object).bounds, object.transform);
  }
  Pass pass;
  pass.switches = fmt::format("#define HK_LIGHTS {}\n", scene.lights.size());
  pass.viewport = {static_cast<float>(width), static_cast<float>(height)};
  pass.to_clip = scene::clip_transform(scene.camera, pass.viewport.x / pass.viewport.y, contents);
  pass.eye = scene::eye_of(scene.camera);
  const Receiver receiver = scene.receiver.value_or(Receiver{});
  pass.to_receiver = io::require(receiver_matrix(receiver), "the scene's table");
  pass.receiver_tolerance =
      receiver_thickness * (length(receiver.u) + length(receiver.v) + length(receiver.corner));
  return pass;
}

std::vector<const scene::Object*> Renderer::drawing_order(const scene::Scene& scene) {
  const Vec3 forward = scene.camera.target - scene.camera.position;
  const bool table_is_early = std::ranges::any_of(scene.objects, is_cutout);
  const auto rank = [&](const scene::Object* object) {
    const Queue queue = queue_of(*object, table_is_early);
    const scene::Bounds& bounds = painter_.shape_of(*object).bounds;
    const bool is_sorted = queue == Queue::blended && !bounds.empty();
    return std::pair(
        queue, is_sorted ? -dot(scene::transform_point(object->transform, bounds.center()), forward) : 0);
  };
  std::vector<const scene::Object*> order;
  order.reserve(scene.objects.size());
  for (const scene::Object& object : scene.objects) {
    order.push_back(&object);
  }
  std::ranges::sort(order, {}, [&](const scene::Object* object) { return std::pair(rank(object), object); });
  return order;
}

void Renderer::draw_object(const scene::Scene& scene, const Pass& pass, const scene::Object& object,
                           Blend blend) {
  using namespace material;
  const Material lit = object.material.lit();
  const Faces faces = lit.has(both_faces | depth_only) ? Faces::both : Faces::front;
  const bool is_blended = lit.has(State::blend);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  set_blend(blend);
  // A card that lies on the table shows.
  set_depth_bias(object.is_table ? DepthBias::rounding : DepthBias::none);
  // A hull would show through a blended object, unless that hides it in depth.
  if (lit.has(depth_only | depth_prepass) || (is_blended && lit.has(hull))) {
    write_color(false);
    painter_.draw(scene, pass, object, lit, faces);
    write_color(true);
  }
  if (lit.has(depth_only)) {
    return;
  }
  glDepthMask(!is_blended);
  if (is_blended && faces == Faces::both && !lit.has(points)) {
    painter_.draw(scene, pass, object, lit, Faces::back);
    painter_.draw(scene, pass, object, lit, Faces::front);
  } else {
    painter_.draw(scene, pass, object, lit, faces);
  }
  if (lit.has(hull) && !lit.has(points)) {
    Pass outline = pass;
    outline.switches += "#define HK_PASS_HULL\n";
    set_depth_bias(DepthBias::pixel);
    painter_.draw(scene, outline, object, lit, Faces::back);
  }
  set_depth_bias(DepthBias::none);
}

void Renderer::draw(const scene::Scene& scene, const Target& target) {
  using scene::ShadowMode;
  const ShadowMode mode = scene.shadow_mode();
  const Pass camera = camera_pass(scene, target.width(), target.height());
  const Pass table = mode == ShadowMode::mask ? shadows_.draw_masks(scene, camera) : camera;
  target.clear(material::premultiplied(material::linear(scene.background)));
  auto tables_left = std::ranges::count_if(scene.objects, &scene::Object::is_table);
  for (const scene::Object* object : drawing_order(scene)) {
    const bool takes_direct_shadows = object->is_table && mode == ShadowMode::direct;
    if (takes_direct_shadows) {
      ShadowPass::mark_table();
    }
    draw_object(scene, object->is_table ? table : camera, *object, blend_of(*object));
    if (takes_direct_shadows && --tables_left == 0) {
      shadows_.draw_direct(scene, camera);
      reset_pipeline();
    }
  }
}

void Renderer::draw_edges(const scene::Scene& scene, const Target& target) {
  Pass pass = camera_pass(scene, target.width(), target.height());
  pass.switches += wire_switch;
  // Lines take no polygon offset, so the depth that hides them is drawn again, further back.
  reset_pipeline();
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  for (const bool edges_only : {false, true}) {
    pass.edges_only = edges_only;
    write_color(edges_only);
    set_depth_bias(edges_only ? DepthBias::none : DepthBias::pixel);
    for (const scene::Object& object : scene.objects) {
      painter_.draw(scene, pass, object, object.material.caster(), Faces::both);
    }
  }
}

Overdraw Renderer::overdraw_of(const scene::Scene& scene) {
  Pass pass = camera_pass(scene, scene.width, scene.height);
  pass.switches += count_switch;
  Overdraw overdraw(scene.width, scene.height);
  for (const scene::Object* object : drawing_order(scene)) {
    draw_object(scene, pass, *object, Blend::add);
  }
  return overdraw;
}

io::Image Renderer::picture(const scene::Scene& scene, View view) {
  if (view == View::overdraw) {
    return overdraw_of(scene).picture(scene.background);
  }
  const Target target(scene.width * scene.supersample, scene.height * scene.supersample,
                      {.samples = scene.samples, .depth = true});
  draw(scene, target);
  if (view == View::wireframe) {
    draw_edges(scene, target);
  }
  return target.read_image(scene.supersample);
}

std::uint64_t Renderer::count_shaded_pixels(const scene::Scene& scene) {
  return overdraw_of(scene).shaded_pixels();
}

io::Image draw_scene(const scene::Scene& scene, View view) {
  require_context();
  return Renderer().picture(scene, view);
}

}  // namespace hariko::gl
