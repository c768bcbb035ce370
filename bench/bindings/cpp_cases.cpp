#include <map>
#include <memory>

#include "bench/bindings/cases.h"
#include "hariko/destructible.h"
#include "hariko/frame.h"
#include "hariko/impostor.h"
#include "hariko/shadow_shape.h"
#include "hariko/sprite.h"
#include "hariko/trail.h"

namespace hariko::bench {
namespace {

template <class T>
std::shared_ptr<T> shared(T value) {
  return std::make_shared<T>(std::move(value));
}

/// A round that fills a cleared mesh.
template <class Draw>
Round drawing(const Draw& draw) {
  return [draw, mesh = shared(Mesh())] {
    mesh->clear();
    return draw(*mesh) ? mesh->vertex_count() : 0;
  };
}

Round frame(int n) {
  std::vector<FrameOptions> draws(n);
  for (int i = 0; i < n; ++i) {
    draws[i].size = {static_cast<float>(100 + i % 400), 80};
  }
  return drawing([draws, balloon = shared(balloon_frame({}).value())](Mesh& mesh) {
    bool drawn = true;
    for (const FrameOptions& options : draws) {
      drawn = balloon->draw(options, mesh) && drawn;
    }
    return drawn;
  });
}

Round stroke(int n) {
  return drawing([points = walk(n), brush = shared(Brush::create({.width = 4}).value())](Mesh& mesh) {
    return brush->draw(points, mesh);
  });
}

Round pen(int n) {
  return [samples = pen_walk(n), live = shared(Pen::create({.width = 4}).value())] {
    live->begin();
    bool added = true;
    for (const PenSample& sample : samples) {
      added = live->add(sample) && added;
    }
    return added && !live->changes().empty() ? live->mesh().vertex_count() : 0;
  };
}

Round trail(int n) {
  auto left = shared(Trail::create({.capacity = static_cast<std::uint32_t>(n)}).value());
  for (const Vec2 point : walk(n)) {
    (void)left->move_to({point.x, point.y, 0}, 0);
  }
  return drawing([left, brush = shared(Brush::create({.width = 4}).value())](Mesh& mesh) {
    return brush->draw(left->flat_points(0), mesh);
  });
}

Round sprite(int n) {
  return drawing([n, pixels = disc(n)](Mesh& mesh) { return trace_sprite({pixels.data(), n, n}, {}, mesh); });
}

Round lens(int n) {
  return [n, region = shared(Polygon())] {
    const Status status =
        region->combine(Boolean::intersect, circle({0, 0}, 100, n), circle({50, 0}, 100, n));
    return status ? region->triangulate()->indices.size() : 0;
  };
}

Round cut(int n) {
  return [n] {
    Destructible ground = Destructible::from_shape(rectangle({0, 0}, {1024, 512})).value();
    std::size_t pages = 0;
    for (int i = 0; i < n; ++i) {
      const Point centre = {static_cast<double>(i * 389 % 1024), static_cast<double>(i * 233 % 512)};
      pages += ground.subtract(circle(centre, 9)) ? ground.changed_pages().size() : 0;
    }
    return pages;
  };
}

Round shadow(int n) {
  return [litter = Litter(n), shape = shared(ShadowShape())] {
    const ShadowCaster caster = {litter.positions, litter.indices};
    return shape->cast({}, {0, 1, 0.25F, 0}, {&caster, 1}) ? shape->mesh(0)->indices.size() : 0;
  };
}

Round impostor(int n) {
  static const Litter litter(40);
  static const ModelPrimitive primitive = {litter.positions, litter.indices};
  static const ModelNode node = {.primitives = {&primitive, 1}};
  static const ModelMaterial material;
  const Model model = {.nodes = {&node, 1}, .materials = {&material, 1}};
  return [baker = shared(ImpostorBaker::create(model, {.views = 4, .size = n}).value())] {
    return baker->bake().value()[ImpostorMap::albedo].size();
  };
}

}  // namespace

Round cpp_round(std::string_view feature, int n) {
  const std::map<std::string_view, Round (*)(int)> makers = {
      {"frame", frame},  {"stroke", stroke}, {"pen", pen},       {"trail", trail},      {"sprite", sprite},
      {"polygon", lens}, {"cut", cut},       {"shadow", shadow}, {"impostor", impostor}};
  return makers.at(feature)(n);
}

}  // namespace hariko::bench
