#include <memory>

#include "bench/scale/operation.h"
#include "cli/demo/forest_art.h"
#include "cli/demo/space_art.h"
#include "hariko/destructible.h"
#include "hariko/frame.h"
#include "hariko/impostor.h"
#include "hariko/pen.h"
#include "hariko/shadow_shape.h"
#include "hariko/sprite.h"
#include "hariko/trail.h"
#include "support/stroke_inputs.h"

namespace hariko::bench {
namespace {

constexpr Color translucent = {255, 255, 255, 128};
constexpr std::array<float, 2> dashes = {7, 5};

/// A hand that hatches its way across the page, going over each place about five times.
std::vector<Vec2> scribble(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Vec2> points;
  for (double at = 0; points.size() < count; at += random.uniform(0.8, 1.2)) {
    points.push_back(narrowed({at * 0.3 + 12 * std::sin(at * 0.31), 30 * std::sin(at * 0.2)}));
  }
  return points;
}

Operation stroke(const std::string& name, const StrokeStyle& style, decltype(scribble)* path) {
  return {name + "-points", 1000, [=](int count) -> Run {
            return [points = path(count, 7), brush = std::make_shared<Brush>(checked(Brush::create(style))),
                    mesh = std::make_shared<Mesh>()] {
              mesh->clear();
              checked(brush->draw(points, *mesh));
            };
          }};
}

Run smoothed_pen(int count) {
  const PenOptions options = {.smoothing = 0.5F, .width_source = WidthSource::speed};
  return [points = scribble(count, 7),
          pen = std::make_shared<Pen>(checked(Pen::create({.width = 6, .cap = Cap::round}, options)))] {
    pen->begin();
    double time = 0;
    for (const Vec2 point : points) {
      checked(pen->add({point, 1, time += 0.008}));
    }
    checked(pen->end());
  };
}

Run ribbon(int count) {
  auto trail =
      std::make_shared<Trail>(checked(Trail::create({.capacity = static_cast<std::uint32_t>(count)})));
  for (const Vec2 point : testing::smooth_walk(count, 7)) {
    checked(trail->move_to({point.x, point.y, point.x / 3}, 0));
  }
  return [trail, strip = std::make_shared<Ribbon>()] {
    checked(strip->build(trail->points(0.5), {}, {0, 0, 99, 1}));
  };
}

Run filled_frame(int pairs) {
  const std::vector<Point> ring = blob(pairs, {0.5, 0.5}, 0.5);
  std::vector<Vec2> corners(ring.size());
  std::ranges::transform(ring, corners.begin(), [](Point point) { return narrowed(point); });
  return [pairs, frame = std::make_shared<Frame>(checked(polygon_frame(corners, 2))),
          mesh = std::make_shared<Mesh>()] {
    const auto side = static_cast<float>(4 * pairs);
    mesh->clear();
    checked(frame->draw({.size = {side, side}, .fill = translucent, .wobble = {.amplitude = 2}}, *mesh));
  };
}

/// Squids of 256 pixels a side, with about `pixels` in all.
std::shared_ptr<io::Image> sheet(int pixels) {
  constexpr int cell = 256;
  const io::Image squid = demo::squid_sprite(cell);
  const int side = static_cast<int>(std::sqrt(pixels));
  auto image = std::make_shared<io::Image>(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image->at(x, y) = squid.at(x % cell, y % cell);
    }
  }
  return image;
}

Operation on_sheet(const std::string& name, const std::function<void(const ImageView&)>& use) {
  return {name + "-pixels", 4096 * 4096 / 10 + 1,
          [use](int pixels) -> Run { return [use, image = sheet(pixels)] { use(image->view()); }; }};
}

Run bake_clip(int frames) {
  return [frames, walker = std::make_shared<io::OwnedModel>(demo::toadstool())] {
    ImpostorBaker baker = checked(ImpostorBaker::create(walker->model, {.clip = 0, .frames = frames}));
    for (int frame = 0; frame < frames; ++frame) {
      checked(baker.bake(frame));
    }
  };
}

Run shadows(int count) {
  const io::OwnedModel walker = demo::toadstool();
  auto posed = std::make_shared<PosedModel>();
  checked(posed->pose(walker.model));
  auto positions = std::make_shared<std::vector<Vec3>>();
  for (const PosedVertex& vertex : posed->vertices()) {
    positions->push_back(vertex.position / (posed->high().y - posed->low().y));
  }
  const auto side = static_cast<float>(std::sqrt(count));
  std::vector<ShadowCaster> casters(count, {*positions, posed->indices()});
  Random random(3);
  for (ShadowCaster& caster : casters) {
    caster.transform.m[12] = static_cast<float>(random.uniform(0, side));
    caster.transform.m[14] = static_cast<float>(random.uniform(0, side));
  }
  return [posed, positions, casters, side, shape = std::make_shared<ShadowShape>()] {
    checked(shape->cast({{-2, 0, side + 2}, {side + 4, 0, 0}, {0, 0, -side - 4}}, {1, 2, 1, 0}, casters));
    checked(shape->mesh(0));
  };
}

}  // namespace

std::vector<Operation> drawing_operations() {
  return {
      stroke("dashes", {.width = 3, .dashes = dashes}, testing::smooth_walk),
      stroke("round-dashes", {.width = 3, .cap = Cap::round, .dashes = dashes}, testing::smooth_walk),
      stroke("textured-taper", {.width = 9, .textured = true, .taper_end = 500}, testing::smooth_walk),
      stroke("once-scribble", {.width = 8, .color = translucent, .join = Join::round}, scribble),
      {"smoothed-pen-points", 1000, smoothed_pen},
      {"ribbon-points", 1000, ribbon},
      {"filled-frame-pairs", 100, filled_frame},
      on_sheet("trace",
               [](const ImageView& image) {
                 Mesh mesh;
                 checked(trace_sprite(image, {.max_vertices = image.width * image.height / 2048}, mesh));
               }),
      on_sheet(
          "destructible",
          [](const ImageView& image) { keep(checked(Destructible::from_image(image)).changed_pages()); }),
      {"bake-frames", 10, bake_clip},
      {"shadow-casters", 10, shadows},
  };
}

}  // namespace hariko::bench
