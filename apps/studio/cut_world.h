// A sprite that hangs over a tray, and the pieces that fall from it under Box2D.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "hariko/destructible.h"
#include "io/flat_mesh.h"
#include "studio/cut_file.h"

class b2Body;
class b2Fixture;
class b2World;

namespace hariko::studio {

/// The world is in the sprite's pixels. Calls throw io::FileError.
class CutWorld {
 public:
  explicit CutWorld(Vector2<int> sprite_size);
  ~CutWorld();

  /// Replaces every piece with the whole sprite, or with these.
  void reset(const ImageView& sprite);
  void restore(const std::vector<PieceState>& pieces);
  std::vector<PieceState> state();

  // Each tells whether anything changed. What breaks off a piece becomes a loose one.
  bool carve(Point from, Point to, double radius);
  /// Adds to the piece that hangs, within the sprite's rectangle.
  bool fill(Point from, Point to, double radius);
  bool slice(Point from, Point to);
  bool shatter(Point at, const ShatterOptions& options);
  bool let_go();
  bool sweep_up();

  void advance(float seconds);
  bool is_moving() const;

  /// Where they now are.
  void append_triangles(io::FlatMesh& mesh) const;
  void each_collider(const std::function<void(std::span<const Vec2> corners, bool is_closed)>& visit) const;

  /// The floor and the two walls.
  std::array<Box, 3> tray() const;
  std::size_t loose_count() const { return pieces_.size() - 1; }
  std::size_t collider_count() const;
  double area() const;

 private:
  struct Piece {
    Destructible shape;
    b2Body* body = nullptr;
    std::map<std::uint32_t, b2Fixture*> fixtures;
    /// In the sprite's space.
    io::FlatMesh mesh;
    Box bounds;
  };

  DestructibleOptions options() const;
  void clear();
  void add(Destructible shape, Point position, double angle, bool is_loose);
  Affine pose(const Piece& piece) const;
  bool edit(const Box& reach, const std::function<Edit(Destructible&, const Affine& to_local)>& apply);
  void split(std::size_t index, const Edit& made);
  void refresh(Piece& piece) const;
  void drop_specks();

  Point size_;
  double side_;
  double units_per_meter_;
  std::unique_ptr<b2World> world_;
  /// The first hangs, even when nothing is left of it, and the rest are loose.
  std::vector<Piece> pieces_;
  float owed_seconds_ = 0;
};

}  // namespace hariko::studio
