#include <box2d/box2d.h>

#include <algorithm>

#include "destructible/inspection.h"

namespace hariko::testing {
namespace {

/// What a physics world holds, built from the reports alone.
struct Held {
  struct Copy {
    std::vector<Vec2> points;
    bool closed;
    Vec2 before;
    Vec2 after;
  };

  ColliderOptions options;
  std::map<std::uint32_t, Copy> colliders;
  std::size_t additions = 0;

  /// Box2D keeps its assertions, so it aborts on a shape that it does not accept.
  void add_to(b2Body& body, const Copy& collider) const {
    std::vector<b2Vec2> points;
    points.reserve(collider.points.size());
    for (const Vec2 point : collider.points) {
      points.emplace_back(point.x, point.y);
    }
    const auto count = static_cast<int>(points.size());
    b2PolygonShape part;
    b2ChainShape chain;
    if (options.kind == ColliderKind::convex) {
      part.Set(points.data(), count);
      ASSERT_EQ(part.m_count, count);
      ASSERT_TRUE(part.Validate());
    } else if (collider.closed) {
      chain.CreateLoop(points.data(), count);
    } else {
      chain.CreateChain(points.data(), count, {collider.before.x, collider.before.y},
                        {collider.after.x, collider.after.y});
    }
    body.CreateFixture(options.kind == ColliderKind::convex ? static_cast<b2Shape*>(&part) : &chain, 1);
  }

  void update(Destructible& shape) {
    const ColliderChanges changes = checked(shape.update_colliders(options));
    ASSERT_EQ(changes.replaces_all, additions == 0);
    for (const std::uint32_t id : changes.removed) {
      ASSERT_EQ(colliders.erase(id), 1U);
    }
    b2World world({0, 0});
    const b2BodyDef fixed;
    for (const auto& [id, points, closed, before, after] : changes.added) {
      const auto [entry, is_new] =
          colliders.insert({id, {{points.begin(), points.end()}, closed, before, after}});
      ASSERT_TRUE(is_new);
      for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        ASSERT_GE(length(points[i] - points[(i == 0 ? points.size() : i) - 1]),
                  options.kind == ColliderKind::convex ? 0.02 : 0.01);
      }
      add_to(*world.CreateBody(&fixed), entry->second);
      ++additions;
    }
  }

  /// Links the chains by their ends, and expects their ghosts to be their neighbours' vertices.
  std::vector<Points> rings(Point origin) const {
    using Link = std::array<float, 4>;
    std::multimap<Link, const Copy*> open;
    std::vector<Points> loops;
    const auto extend = [&](const Copy& collider) {
      for (const Vec2 point : std::span(collider.points).subspan(collider.closed ? 0 : 1)) {
        loops.back().push_back(origin + widened(point) * options.units_per_meter);
      }
    };
    const auto link = [](Vec2 a, Vec2 b) { return Link{a.x, a.y, b.x, b.y}; };
    for (const auto& [id, collider] : colliders) {
      if (collider.closed) {
        loops.emplace_back();
        extend(collider);
      } else {
        open.insert({link(collider.points[0], collider.points[1]), &collider});
      }
    }
    while (!open.empty()) {
      const Link first = open.begin()->first;
      loops.emplace_back();
      for (auto at = open.begin(); at != open.end();) {
        const Copy& chain = *open.extract(at).mapped();
        extend(chain);
        at = open.find(link(chain.points.back(), chain.after));
        EXPECT_TRUE(at == open.end() ? link(chain.points.back(), chain.after) == first
                                     : at->second->before == chain.points.end()[-2]);
      }
    }
    return loops;
  }

  Geos region(Point origin) const {
    if (options.kind != ColliderKind::convex) {
      return Geos::filled(rings(origin), FillRule::non_zero);
    }
    std::vector<Geos> parts;
    for (const Points& part : rings(origin)) {
      EXPECT_LE(part.size(), 8U);
      parts.push_back(Geos::of(part));
    }
    return Geos::union_of(parts);
  }
};

class Colliders : public ::testing::TestWithParam<ColliderKind> {};

TEST_P(Colliders, Box2DAcceptsAllThatTheWorkloadsMake) {
  for (const Workload& workload : {star_workload(), terrain_workload(), dig_workload()}) {
    Destructible shape = played(workload, 0);
    Held held = {{GetParam(), workload.name == "star" ? 1.0 : 32.0}};
    const std::size_t every = GetParam() == ColliderKind::outlines ? 100 : 1;
    for (std::size_t i = 0; i < workload.cuts.size(); ++i) {
      ASSERT_TRUE(shape.subtract(polygon(workload.cuts[i])));
      if (i % every == 0) {
        ASSERT_NO_FATAL_FAILURE(held.update(shape));
      }
    }
    EXPECT_GT(held.additions, workload.cuts.size() / every);
    EXPECT_LT(held.additions, workload.cuts.size() * 25) << "a cut reports only what is near it";
  }
}

TEST_P(Colliders, StayWithinTheToleranceAtAnyScale) {
  for (int seed = 0; seed < case_count(8); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Lattice lattice = {32, 1, {seed % 2 * 1e6, 0}};
    Destructible shape = lattice.solid();
    Held held = {{GetParam(), std::array{0.1, 3.0, 32.0, 200.0}[seed / 2 % 4]}};
    for (int i = 0; i < 200; ++i) {
      ASSERT_NO_FATAL_FAILURE(i % 3 == 0 ? held.update(shape) : void());
      ASSERT_TRUE(RandomEdit::draw(random, lattice).apply(shape));
    }
    held.update(shape);
    const Geos solid = region_of(shape);
    const Geos collided = held.region(shape.origin());
    const double reach = (held.options.tolerance + 0.02) * held.options.units_per_meter;
    const double specks = GetParam() == ColliderKind::convex ? 0 : 4 * reach * reach;
    EXPECT_LE(collided.combine(Boolean::subtract, solid.buffer(reach, 32)).area(), specks);
    EXPECT_LE(collided.mismatch(solid), solid.length() * reach / 2);
    // Only a hairline may open between parts, where a corner was too flat to keep.
    const Geos sealed = collided.buffer(2e-4 * held.options.units_per_meter, 8);
    EXPECT_LE(solid.buffer(-reach, 32).combine(Boolean::subtract, sealed).area(), specks);
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, Colliders,
                         ::testing::Values(ColliderKind::chains, ColliderKind::outlines,
                                           ColliderKind::convex));

TEST(ConvexColliders, CoverNinetyNinePercentOfTheTerrain) {
  Destructible terrain = played(terrain_workload(0.25));
  Held held = {{ColliderKind::convex, 32}};
  held.update(terrain);
  const double covered =
      held.region(terrain.origin()).combine(Boolean::intersect, region_of(terrain)).area() / terrain.area();
  RecordProperty("covered", std::to_string(covered));
  EXPECT_GE(covered, 0.99);
}

TEST(ChainColliders, ABoxSlidesAcrossSeamsWithoutCatching) {
  for (const double slope : {0.0, -0.13}) {
    // Caves just under the surface make the cells small.
    Destructible ground = checked(
        Destructible::from_shape(polygon(Points{{0, -400}, {2048, -400}, {2048, 2048 * slope}, {0, 0}})));
    for (int x = 0; x < 2048; x += 9) {
      ASSERT_TRUE(ground.subtract(circle({x + 0.3, x * slope - 6}, 4)));
    }
    Held held = {{ColliderKind::chains, 32}};
    held.update(ground);
    b2World world({0, -10});
    b2BodyDef definition;
    b2Body* fixed = world.CreateBody(&definition);
    std::size_t seams = 0;
    for (const auto& [id, chain] : held.colliders) {
      held.add_to(*fixed, chain);
      seams += !chain.closed && std::abs(chain.points[0].y - chain.points[0].x * slope) < 1e-3 ? 1 : 0;
    }
    ASSERT_GT(seams, 100U);
    const b2Rot tilt(static_cast<float>(std::atan(slope)));
    definition.type = b2_dynamicBody;
    definition.angle = tilt.GetAngle();
    definition.position = b2Mul(tilt, {1, 0.515F});
    definition.linearVelocity = b2Mul(tilt, {6, 0});
    b2Body* box = world.CreateBody(&definition);
    b2PolygonShape square;
    square.SetAsBox(0.5F, 0.5F);
    box->CreateFixture(&square, 1)->SetFriction(0);
    for (int step = 1; step <= 300; ++step) {
      world.Step(1 / 60.0F, 8, 3);
      const b2Vec2 velocity = b2MulT(tilt, box->GetLinearVelocity());
      ASSERT_NEAR(velocity.x, 6 - 10 * tilt.s * static_cast<float>(step) / 60, 0.02) << step;
      ASSERT_NEAR(box->GetAngle(), tilt.GetAngle(), 0.01);
    }
  }
}

}  // namespace
}  // namespace hariko::testing
