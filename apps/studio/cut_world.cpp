#include "studio/cut_world.h"

#include <box2d/box2d.h>

#include <algorithm>

#include "io/error.h"
#include "studio/canvas.h"

namespace hariko::studio {
namespace {

constexpr const char* subject = "the sprite";
/// Whatever its pixels, so that every sprite falls alike.
constexpr double sprite_meters = 6;
constexpr double collider_tolerance = 0.03;
constexpr float time_step = 1 / 60.0F;

b2Vec2 b2(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

Box reach_of(Point from, Point to, double radius) {
  Box box = {from, from};
  box.include(to);
  return {box.min - Point{radius, radius}, box.max + Point{radius, radius}};
}

b2Fixture* add_fixture(b2Body& body, const Collider& collider) {
  constexpr float friction = 0.6F;
  std::vector<b2Vec2> corners;
  for (const Vec2 corner : collider.points) {
    corners.emplace_back(corner.x, corner.y);
  }
  const auto count = static_cast<int>(corners.size());
  b2PolygonShape convex;
  b2ChainShape chain;
  b2FixtureDef definition;
  definition.shape = &chain;
  definition.density = 1;
  definition.friction = friction;
  if (body.GetType() == b2_dynamicBody) {
    convex.Set(corners.data(), count);
    definition.shape = &convex;
  } else if (collider.closed) {
    chain.CreateLoop(corners.data(), count);
  } else {
    chain.CreateChain(corners.data(), count, b2(point(collider.before)), b2(point(collider.after)));
  }
  return body.CreateFixture(&definition);
}

}  // namespace

CutWorld::CutWorld(Vector2<int> sprite_size)
    : size_{static_cast<double>(sprite_size.x), static_cast<double>(sprite_size.y)},
      side_(std::max(size_.x, size_.y)),
      units_per_meter_(side_ / sprite_meters),
      world_(std::make_unique<b2World>(b2Vec2(0, -10))) {
  // Nothing here is fast enough to pass through a wall.
  world_->SetContinuousPhysics(false);
  const b2BodyDef definition;
  b2Body* body = world_->CreateBody(&definition);
  for (const Box& box : tray()) {
    const b2Vec2 half = b2(box.size() / (2 * units_per_meter_));
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y, b2((box.min + box.max) / (2 * units_per_meter_)), 0);
    body->CreateFixture(&shape, 0);
  }
}

CutWorld::~CutWorld() = default;

std::array<Box, 3> CutWorld::tray() const {
  const double thick = 0.05 * side_;
  const Box inside = {{size_.x / 2 - 0.8 * side_, -0.3 * side_}, {size_.x / 2 + 0.8 * side_, 0}};
  return {{{inside.min - Point{thick, thick}, {inside.max.x + thick, inside.min.y}},
           {{inside.min.x - thick, inside.min.y}, {inside.min.x, inside.max.y}},
           {{inside.max.x, inside.min.y}, {inside.max.x + thick, inside.max.y}}}};
}

DestructibleOptions CutWorld::options() const {
  return {.bounds = Box{Point{side_, side_} * -0.5, Point{side_, side_} * 1.5},
          .uv = Affine{{1 / size_.x, 0}, {0, 1 / size_.y}, {}}};
}

void CutWorld::clear() {
  for (const Piece& piece : pieces_) {
    world_->DestroyBody(piece.body);
  }
  pieces_.clear();
}

void CutWorld::reset(const ImageView& sprite) {
  Destructible whole = io::require(Destructible::from_image(sprite, {}, options()), subject);
  clear();
  add(std::move(whole), {}, 0, false);
}

void CutWorld::restore(const std::vector<PieceState>& pieces) {
  const auto shape_of = [&](const std::vector<Ring>& rings) {
    return io::require(Destructible::from_shape(polygon(rings), options()), subject);
  };
  std::vector<Ring> hanging;
  for (const PieceState& piece : pieces) {
    if (!piece.is_loose) {
      hanging.insert(hanging.end(), piece.rings.begin(), piece.rings.end());
    }
  }
  Destructible first = shape_of(hanging);
  clear();
  add(std::move(first), {}, 0, false);
  for (const PieceState& piece : pieces) {
    if (piece.is_loose) {
      add(shape_of({piece.rings.begin(), piece.rings.end()}), piece.position, piece.angle, true);
    }
  }
  drop_specks();
}

std::vector<PieceState> CutWorld::state() {
  std::vector<PieceState> states;
  for (Piece& piece : pieces_) {
    PieceState state = {{}, pose(piece).offset, piece.body->GetAngle(), !states.empty()};
    for (const Island& island : io::require(piece.shape.outlines(), subject)) {
      for (const Ring ring : island.rings) {
        state.rings.emplace_back(ring.begin(), ring.end());
      }
    }
    states.push_back(std::move(state));
  }
  return states;
}

void CutWorld::add(Destructible shape, Point position, double angle, bool is_loose) {
  const Point axis = {std::cos(angle), std::sin(angle)};
  b2BodyDef definition;
  definition.type = is_loose ? b2_dynamicBody : b2_staticBody;
  definition.position = b2(Affine{axis, perpendicular(axis), position}(shape.origin()) / units_per_meter_);
  definition.angle = static_cast<float>(angle);
  refresh(pieces_.emplace_back(Piece{std::move(shape), world_->CreateBody(&definition)}));
}

Affine CutWorld::pose(const Piece& piece) const {
  if (piece.body->GetType() == b2_staticBody) {
    return {};
  }
  const b2Transform& transform = piece.body->GetTransform();
  const Point axis = {transform.q.c, transform.q.s};
  return Affine{axis, perpendicular(axis), Point{transform.p.x, transform.p.y} * units_per_meter_} *
         Affine{.offset = -piece.shape.origin()};
}

void CutWorld::refresh(Piece& piece) const {
  const ColliderKind kind =
      piece.body->GetType() == b2_dynamicBody ? ColliderKind::convex : ColliderKind::chains;
  const ColliderChanges changes =
      io::require(piece.shape.update_colliders({kind, units_per_meter_, collider_tolerance}), subject);
  while (changes.replaces_all && !piece.fixtures.empty()) {
    piece.body->DestroyFixture(piece.fixtures.extract(piece.fixtures.begin()).mapped());
  }
  for (const std::uint32_t id : changes.removed) {
    piece.body->DestroyFixture(piece.fixtures.extract(id).mapped());
  }
  for (const Collider& collider : changes.added) {
    piece.fixtures[collider.id] = add_fixture(*piece.body, collider);
  }
  piece.body->SetAwake(true);
  piece.mesh.vertices.clear();
  piece.mesh.indices.clear();
  piece.mesh.append(piece.shape.pages());
  const Box2<float> bounds = piece.mesh.bounds();
  piece.bounds = {piece.shape.origin() + point(bounds.min), piece.shape.origin() + point(bounds.max)};
}

void CutWorld::split(std::size_t index, const Edit& made) {
  // Events last only until the next edit, and detaching is one.
  std::vector<std::uint32_t> broken;
  for (const IslandEvent& event : made.events) {
    if (event.kind == IslandEvent::Kind::split) {
      broken.push_back(event.island.id);
    }
  }
  const b2Body& parent = *pieces_[index].body;
  for (const std::uint32_t island : broken) {
    add(io::require(pieces_[index].shape.detach(island), subject), pose(pieces_[index]).offset,
        parent.GetAngle(), true);
    b2Body& body = *pieces_.back().body;
    body.SetLinearVelocity(parent.GetLinearVelocityFromWorldPoint(body.GetWorldCenter()));
    body.SetAngularVelocity(parent.GetAngularVelocity());
  }
  refresh(pieces_[index]);
}

/// Those too thin to have a collider, and those that have fallen out of the tray.
void CutWorld::drop_specks() {
  std::erase_if(pieces_, [&](const Piece& piece) {
    const bool goes = piece.body->GetType() == b2_dynamicBody &&
                      (piece.fixtures.empty() || piece.body->GetWorldCenter().y < -4 * sprite_meters);
    if (goes) {
      world_->DestroyBody(piece.body);
    }
    return goes;
  });
}

bool CutWorld::edit(const Box& reach, const std::function<Edit(Destructible&, const Affine&)>& apply) {
  bool changed = false;
  for (std::size_t index = 0, count = pieces_.size(); index < count; ++index) {
    const Affine to_local = pose(pieces_[index]).inverse();
    const Point middle = to_local((reach.min + reach.max) / 2);
    if (!reach_of(middle, middle, distance(reach.min, reach.max) / 2).overlaps(pieces_[index].bounds)) {
      continue;
    }
    const Edit made = apply(pieces_[index].shape, to_local);
    io::require(made.status, subject);
    if (made.area > 0 || !made.events.empty()) {
      split(index, made);
      changed = true;
    }
  }
  drop_specks();
  return changed;
}

bool CutWorld::carve(Point from, Point to, double radius) {
  return edit(reach_of(from, to, radius), [&](Destructible& shape, const Affine& to_local) {
    return shape.subtract(capsule(from, to, radius).transformed(to_local));
  });
}

bool CutWorld::fill(Point from, Point to, double radius) {
  if (!reach_of(from, to, radius).overlaps({{}, size_})) {
    return false;
  }
  const auto inside = [&](Point p) {
    return Point{std::clamp(p.x, 0.0, size_.x), std::clamp(p.y, 0.0, size_.y)};
  };
  Destructible& shape = pieces_.front().shape;
  const double before = shape.area();
  io::require(shape.add(capsule(inside(from), inside(to), radius)).status, subject);
  io::require(shape.intersect(rectangle({}, size_)).status, subject);
  refresh(pieces_.front());
  return shape.area() != before;
}

bool CutWorld::slice(Point from, Point to) {
  return from != to && edit(reach_of(from, to, 0), [&](Destructible& shape, const Affine& to_local) {
           return shape.slice(std::array{from, to}, to_local);
         });
}

bool CutWorld::shatter(Point at, const ShatterOptions& options) {
  constexpr float burst = 2.5F;
  const std::size_t before = pieces_.size();
  const bool changed = edit({at, at}, [&](Destructible& shape, const Affine& to_local) {
    return shape.contains(to_local(at)) ? shape.shatter(to_local(at), options) : Edit{};
  });
  for (std::size_t index = before; index < pieces_.size(); ++index) {
    b2Body& body = *pieces_[index].body;
    b2Vec2 away = body.GetWorldCenter() - b2(at / units_per_meter_);
    away.Normalize();
    body.SetLinearVelocity(burst * away);
  }
  return changed;
}

bool CutWorld::let_go() {
  const std::span<const IslandInfo> listed = io::require(pieces_.front().shape.islands(), subject);
  const std::vector islands(listed.begin(), listed.end());
  for (const IslandInfo& island : islands) {
    add(io::require(pieces_.front().shape.detach(island.id), subject), {}, 0, true);
  }
  refresh(pieces_.front());
  drop_specks();
  return !islands.empty();
}

bool CutWorld::sweep_up() {
  const bool changed = loose_count() > 0;
  for (; loose_count() > 0; pieces_.pop_back()) {
    world_->DestroyBody(pieces_.back().body);
  }
  return changed;
}

void CutWorld::advance(float seconds) {
  // After a slow frame the world runs late, rather than make the next one slower still.
  constexpr int most_steps = 4;
  owed_seconds_ = std::min(owed_seconds_ + seconds, most_steps * time_step);
  for (int steps = static_cast<int>(owed_seconds_ / time_step); steps > 0; --steps) {
    world_->Step(time_step, 6, 2);
    owed_seconds_ -= time_step;
  }
  drop_specks();
}

bool CutWorld::is_moving() const {
  return std::any_of(pieces_.begin() + 1, pieces_.end(),
                     [](const Piece& piece) { return piece.body->IsAwake(); });
}

void CutWorld::append_triangles(io::FlatMesh& mesh) const {
  for (const Piece& piece : pieces_) {
    const Affine to_world = pose(piece) * Affine{.offset = piece.shape.origin()};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vertex& vertex : piece.mesh.vertices) {
      mesh.vertices.push_back({vec2(to_world(point(vertex.position))), vertex.color, vertex.uv});
    }
    for (const std::uint32_t index : piece.mesh.indices) {
      mesh.indices.push_back(first + index);
    }
  }
}

void CutWorld::each_collider(const std::function<void(std::span<const Vec2>, bool)>& visit) const {
  std::vector<Vec2> corners;
  for (const Piece& piece : pieces_) {
    for (const auto& [id, fixture] : piece.fixtures) {
      const b2Shape* shape = fixture->GetShape();
      const bool is_convex = shape->GetType() == b2Shape::e_polygon;
      const auto corners_of = [](const auto* kind) {
        return std::span<const b2Vec2>(kind->m_vertices, kind->m_count);
      };
      corners.clear();
      for (const b2Vec2 local : is_convex ? corners_of(static_cast<const b2PolygonShape*>(shape))
                                          : corners_of(static_cast<const b2ChainShape*>(shape))) {
        const b2Vec2 meters = piece.body->GetWorldPoint(local);
        corners.push_back(vec2(Point{meters.x, meters.y} * units_per_meter_));
      }
      visit(corners, is_convex);
    }
  }
}

std::size_t CutWorld::collider_count() const {
  std::size_t count = 0;
  for (const Piece& piece : pieces_) {
    count += piece.fixtures.size();
  }
  return count;
}

double CutWorld::area() const {
  double total = 0;
  for (const Piece& piece : pieces_) {
    total += piece.shape.area();
  }
  return total;
}

}  // namespace hariko::studio
