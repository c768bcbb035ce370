#include "studio/viewport.h"

#include <algorithm>
#include <cmath>

#include "gl/display.h"
#include "gl/flat_painter.h"
#include "gl/renderer.h"
#include "material/linear_color.h"

namespace hariko::studio {

struct Viewport::Painters {
  gl::Display display;
  gl::FlatPainter flat;
  gl::Renderer renderer;
  gl::Texture white{ImageView{}};
};

Viewport::Viewport() : painters_(std::make_unique<Painters>()) {}
Viewport::~Viewport() = default;

void Viewport::begin(const Box2<int>& area, double scale) {
  area_ = {area.min, {std::max(area.max.x, area.min.x + 2), std::max(area.max.y, area.min.y + 2)}};
  scale_ = scale;
  counts = {};
}

const gl::Target& Viewport::target(Vector2<int> size, int samples) {
  samples = multisamples ? samples : 1;
  if (target_.width() != size.x || target_.height() != size.y || samples_ != samples) {
    target_ = gl::Target(size.x, size.y, {.samples = samples, .depth = true});
    samples_ = samples;
  }
  return target_;
}

void Viewport::draw(std::span<Layer* const> layers, const FlatView& flat, gl::View as) {
  const Point scale = Point{2.0 / area_.size().x, 2.0 / area_.size().y} * flat.zoom;
  const Vec4 to_clip = {static_cast<float>(scale.x), static_cast<float>(scale.y),
                        static_cast<float>(-flat.center.x * scale.x),
                        static_cast<float>(-flat.center.y * scale.y)};
  for (Layer* layer : layers) {
    if (layer->mesh_.indices.empty() || (layer->is_scenery && as != gl::View::shaded)) {
      continue;
    }
    if (std::exchange(layer->is_stale_, false)) {
      layer->uploaded_ = gl::upload(layer->mesh_);
    }
    Picture* picture = layer->picture.get();
    if (picture != nullptr && !picture->uploaded) {
      picture->uploaded.emplace(picture->image.view(), picture->options);
    }
    painters_->flat.draw(*layer->uploaded_, layer->mesh_.indices,
                         picture != nullptr ? *picture->uploaded : painters_->white, to_clip, as);
  }
}

void Viewport::show(const gl::Overdraw& overdraw, Vector2<int> corner) {
  counts.shaded_pixels += overdraw.shaded_pixels();
  painters_->display.show(overdraw, corner, {10, 10, 16});
}

void Viewport::show(std::span<Layer* const> layers, const FlatView& flat, Color background, int samples) {
  for (const Layer* layer : layers) {
    if (!layer->is_scenery && !layer->mesh_.indices.empty()) {
      counts.meshes += 1;
      counts.vertices += layer->mesh_.vertices.size();
      counts.triangles += layer->mesh_.triangle_count();
    }
  }
  if (view == gl::View::overdraw) {
    const gl::Overdraw overdraw(area_.size().x, area_.size().y);
    draw(layers, flat, view);
    show(overdraw, area_.min);
    return;
  }
  target(area_.size(), samples).clear(material::linear(background));
  gl::set_blend(gl::Blend::over);
  draw(layers, flat, gl::View::shaded);
  if (view == gl::View::wireframe) {
    draw(layers, flat, view);
  }
  painters_->display.show(target_, area_.min);
}

void Viewport::show(scene::Scene& scene, int column, int columns) {
  constexpr std::size_t card_vertices = 8;
  for (const scene::Object& object : scene.objects) {
    const std::size_t cards = object.crowd ? object.crowd->instances.size() : 0;
    counts.meshes += 1;
    counts.vertices += object.crowd ? cards * card_vertices : object.geometry->vertices.size();
    counts.triangles += cards * (card_vertices - 2) + object.geometry->indices.size() / 3;
  }
  scene.width = area_.size().x / columns;
  scene.height = area_.size().y;
  // Outlines and points keep their size on a dense screen.
  scene.supersample = std::max(static_cast<int>(std::lround(scale_)), 1);
  const Vector2<int> corner = area_.min + Vector2<int>{column * scene.width, 0};
  gl::Renderer& renderer = painters_->renderer;
  if (view == gl::View::overdraw) {
    show(renderer.overdraw_of(scene), corner);
    return;
  }
  renderer.draw(scene, target({scene.width, scene.height}, 4));
  if (view == gl::View::wireframe) {
    renderer.draw_edges(scene, target_);
  }
  painters_->display.show(target_, corner);
}

io::Image Viewport::picture(const scene::Scene& scene) {
  return painters_->renderer.picture(scene);
}

}  // namespace hariko::studio
