// Terrain under Box2D 2.4: a crate slides over its seams, then a slab is cut loose and falls.
#include <box2d/box2d.h>
#include <hariko/destructible.h>

#include <cmath>
#include <cstdio>
#include <unordered_map>
#include <vector>

namespace {

constexpr double pixels_per_meter = 32;
constexpr float time_step = 1 / 60.0F;

/// A destructible, and the body whose fixtures follow it. The terrain is static and made of chains;
/// a loose piece is dynamic and made of convex parts.
class Solid {
 public:
  Solid(b2World& world, hariko::Destructible made, b2BodyType type) : shape(std::move(made)) {
    b2BodyDef definition;
    definition.type = type;
    const hariko::Point origin = shape.origin() / pixels_per_meter;
    definition.position.Set(static_cast<float>(origin.x), static_cast<float>(origin.y));
    body = world.CreateBody(&definition);
    update_fixtures();
  }

  /// Call it once before a physics step, however many edits there were.
  void update_fixtures() {
    const bool moves = body->GetType() == b2_dynamicBody;
    const hariko::ColliderKind kind = moves ? hariko::ColliderKind::convex : hariko::ColliderKind::chains;
    const hariko::ColliderChanges changes = shape.update_colliders({kind, pixels_per_meter}).value();
    while (changes.replaces_all && !fixtures_.empty()) {
      body->DestroyFixture(fixtures_.extract(fixtures_.begin()).mapped());
    }
    for (const std::uint32_t id : changes.removed) {
      body->DestroyFixture(fixtures_.extract(id).mapped());
    }
    for (const hariko::Collider& collider : changes.added) {
      fixtures_[collider.id] = add_fixture(collider, moves);
    }
  }

  hariko::Destructible shape;
  b2Body* body;

 private:
  b2Fixture* add_fixture(const hariko::Collider& collider, bool convex) const {
    std::vector<b2Vec2> points;
    for (const hariko::Vec2 point : collider.points) {
      points.emplace_back(point.x, point.y);
    }
    const auto count = static_cast<int>(points.size());
    if (convex) {
      b2PolygonShape part;
      part.Set(points.data(), count);
      return body->CreateFixture(&part, 1);
    }
    b2ChainShape chain;
    if (collider.closed) {
      chain.CreateLoop(points.data(), count);
    } else {
      chain.CreateChain(points.data(), count, {collider.before.x, collider.before.y},
                        {collider.after.x, collider.after.y});
    }
    return body->CreateFixture(&chain, 0);
  }

  std::unordered_map<std::uint32_t, b2Fixture*> fixtures_;
};

b2Body* add_crate(b2World& world) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position.Set(1, 8.515F);
  definition.linearVelocity.Set(5, 0);
  b2Body* crate = world.CreateBody(&definition);
  b2PolygonShape square;
  square.SetAsBox(0.5F, 0.5F);
  crate->CreateFixture(&square, 1)->SetFriction(0);
  return crate;
}

}  // namespace

int main() {
  b2World world({0, -10});
  Solid terrain(world, hariko::Destructible::from_shape(hariko::rectangle({0, 0}, {1024, 256})).value(),
                b2_staticBody);
  const hariko::Box bedrock[] = {{{0, 0}, {1024, 0}}};
  if (!terrain.shape.set_anchors(bedrock)) {
    return 1;
  }

  // A mole digs just under the crate, so the ground is divided and replaced as it slides.
  const b2Body* crate = add_crate(world);
  for (int step = 0; step < 240; ++step) {
    terrain.shape.subtract(
        hariko::circle({crate->GetPosition().x * pixels_per_meter, 246 + 3 * std::sin(step)}, 4));
    terrain.update_fixtures();
    world.Step(time_step, 8, 3);
  }
  const float speed = crate->GetLinearVelocity().x;
  std::printf("the crate left at 5 m/s, and is doing %.3f m/s after %.1f m\n", speed,
              crate->GetPosition().x - 1);

  // Events last only until the next edit, and detaching is one.
  const hariko::Point trench[] = {{800, 280}, {820, 160}, {960, 160}, {980, 280}};
  const hariko::Edit cut = terrain.shape.subtract(hariko::thick_path(trench, 32));
  std::vector<Solid> loose;
  for (const hariko::IslandEvent& event : std::vector(cut.events.begin(), cut.events.end())) {
    if (event.kind == hariko::IslandEvent::Kind::split && !event.island.held) {
      loose.emplace_back(world, terrain.shape.detach(event.island.id).value(), b2_dynamicBody);
    }
  }
  terrain.update_fixtures();
  if (loose.size() != 1) {
    return 1;
  }
  const float height = loose[0].body->GetWorldCenter().y;
  for (int step = 0; step < 120; ++step) {
    world.Step(time_step, 8, 3);
  }
  const float drop = height - loose[0].body->GetWorldCenter().y;
  std::printf("the slab fell %.2f m into a trench 1 m wide\n", drop);
  return std::abs(speed - 5) < 0.01F && std::abs(drop - 1) < 0.05F ? 0 : 1;
}
