#include <memory>

#include "bench/scale/operation.h"
#include "destructible/workloads.h"
#include "hariko/destructible.h"

namespace hariko::bench {
namespace {

using Shared = std::shared_ptr<Destructible>;

void show(Destructible& shape, const Edit& edit = {}) {
  checked(edit.status);
  keep(shape.changed_pages());
}

Destructible slab(const DestructibleOptions& options = {}) {
  return checked(Destructible::from_shape(rectangle({-100, -100}, {100, 100}), options));
}

Shared terrain(int cuts) {
  const testing::Workload workload = testing::terrain_workload(cuts / 5000.0);
  auto shape = std::make_shared<Destructible>(checked(Destructible::from_shape(polygon(workload.outline))));
  for (const auto& cut : workload.cuts) {
    show(*shape, shape->subtract(polygon(cut)));
  }
  return shape;
}

/// A square with holes of 12 corners on a jittered grid.
class Sieve {
 public:
  explicit Sieve(int holes) {
    const int side = static_cast<int>(std::ceil(std::sqrt(holes)));
    const double width = 10.0 * side;
    rings_.push_back({{0, 0}, {width, 0}, {width, width}, {0, width}});
    Random random(1);
    for (int i = 0; i < holes; ++i) {
      const int row = i / side;
      const Point corner = {10.0 * (i % side), 10.0 * row};
      rings_.push_back(blob(12, corner + Point{random.uniform(4, 6), random.uniform(4, 6)}, 3));
    }
    views_.assign(rings_.begin(), rings_.end());
  }
  Shape shape() const { return polygon(views_); }

 private:
  std::vector<std::vector<Point>> rings_;
  std::vector<Ring> views_;
};

Operation on_sieve(const std::string& name, const std::function<void(Polygon&)>& use) {
  return {name + "-holes", 1000, [use](int holes) -> Run {
            return [use, sieve = std::make_shared<Sieve>(holes), region = std::make_shared<Polygon>()] {
              checked(region->assign(sieve->shape()));
              use(*region);
            };
          }};
}

Operation on_terrain(const std::string& name, const std::function<void(Destructible&)>& use) {
  return {name + "-cuts", 1000,
          [use](int cuts) -> Run { return [use, shape = terrain(cuts)] { use(*shape); }; }};
}

Operation cutter(const std::string& name, const DestructibleOptions& options,
                 const std::function<Edit(Destructible&, Ring)>& cut) {
  return {name + "-vertices", 1000, [=](int vertices) -> Run {
            return [=, ring = blob(vertices, {30, 20}, 90)] {
              Destructible shape = slab(options);
              show(shape, cut(shape, ring));
            };
          }};
}

void shatter(int pieces, bool detaches) {
  Destructible shape = slab();
  show(shape, shape.shatter({10, 20}, {.pieces = pieces}));
  const auto found = checked(shape.islands());
  for (const IslandInfo& island : std::vector(found.begin(), detaches ? found.end() : found.begin())) {
    Destructible piece = checked(shape.detach(island.id));
    show(piece);
    checked(piece.update_colliders({.kind = ColliderKind::convex}));
  }
}

void cut_tiny_ones(int count) {
  std::vector<Destructible> shapes;
  shapes.reserve(count);
  for (int i = 0; i < count; ++i) {
    shapes.push_back(checked(Destructible::from_shape(circle({}, 8, 12))));
    show(shapes.back(), shapes.back().subtract(circle({6, i % 5 * 1.0}, 4, 12)));
  }
}

void query(Destructible& shape, int count) {
  const Box box = shape.bounds();
  Random random(2);
  for (int i = 0; i < count; ++i) {
    const Point from = {random.uniform(box.min.x, box.max.x), random.uniform(box.min.y, box.max.y)};
    keep(shape.contains(from));
    keep(shape.ray_cast(from, from + Point{random.uniform(-99, 99), random.uniform(-99, 99)}));
    keep(shape.overlaps(circle(from, 10, 8)));
  }
}

Run load(int cuts) {
  const Shared shape = terrain(cuts);
  return [shape, saved = checked(shape->save())] {
    Destructible loaded = checked(Destructible::load(saved));
    show(loaded);
  };
}

/// Changed options make the colliders afresh.
Operation colliders(const std::string& name, ColliderKind kind) {
  return on_terrain(name, [kind, scale = 32.0](Destructible& shape) mutable {
    checked(shape.update_colliders({.kind = kind, .units_per_meter = scale += 0.001}));
  });
}

}  // namespace

std::vector<Operation> cutting_operations() {
  const auto subtract = [](Destructible& shape, Ring ring) { return shape.subtract(polygon(ring)); };
  return {
      cutter("cutter", {}, subtract),
      cutter("fringed-cutter", {.fringe = 0.1, .strip = {.inside = 1}}, subtract),
      cutter("slice", {}, [](Destructible& shape, Ring ring) { return shape.slice(ring); }),
      cutter("thick-path", {},
             [](Destructible& shape, Ring ring) { return shape.subtract(thick_path(ring, 4)); }),
      {"destructible-holes", 1000,
       [](int holes) -> Run {
         return [sieve = std::make_shared<Sieve>(holes)] {
           Destructible shape = checked(Destructible::from_shape(sieve->shape()));
           show(shape);
         };
       }},
      {"shatter-pieces", 100, [](int pieces) -> Run { return [pieces] { shatter(pieces, false); }; }},
      {"detach-pieces", 100, [](int pieces) -> Run { return [pieces] { shatter(pieces, true); }; }},
      {"tiny-destructibles", 1000, [](int count) -> Run { return [count] { cut_tiny_ones(count); }; }},
      {"queries", 1000,
       [](int count) -> Run { return [count, shape = terrain(count)] { query(*shape, count); }; }},
      on_terrain("save", [](Destructible& shape) { checked(shape.save()); }),
      {"load-cuts", 1000, load},
      colliders("chains", ColliderKind::chains),
      colliders("outlines", ColliderKind::outlines),
      colliders("convex", ColliderKind::convex),
      on_sieve("polygon", [](Polygon&) {}),
      on_sieve("triangulate", [](Polygon& region) { checked(region.triangulate()); }),
      on_sieve("convex-parts", [](Polygon& region) { checked(region.convex_parts()); }),
      on_sieve("offset", [](Polygon& region) { checked(region.offset(-1)); }),
      on_sieve("simplify", [](Polygon& region) { checked(region.simplify(0.5)); }),
  };
}

}  // namespace hariko::bench
