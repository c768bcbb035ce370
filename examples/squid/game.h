// The squid game, part 1: the rules. They use hariko's runtime and nothing else.
//
// A squid swims among stars and spits ink. Ink paints a star black, which scores. A painted star
// cannot be seen against space but still kills, so you can paint only as many as you can remember.
//
// The painting is a trick: ink cuts the star's mesh away, and a black disc beneath shows through.
#pragma once

#include <hariko/destructible.h>

#include <random>
#include <vector>

namespace squid {

using hariko::Point;

/// The squid leaves by one side of the arena, and comes back by the other.
inline constexpr Point arena = {1280, 720};
inline constexpr int ticks_per_second = 60;
inline constexpr double squid_radius = 13;
/// A point is scored for this much painted area.
inline constexpr double area_per_point = 10;

struct Keys {
  bool left = false;
  bool right = false;
  bool spit = false;
  bool restart = false;

  friend bool operator==(Keys, Keys) = default;
};

struct Star {
  /// What is still unpainted, in the sprite's own pixels. It meets only ink.
  hariko::Destructible shape;
  /// From those pixels to the arena.
  hariko::Affine to_arena;
  /// The disc beneath. It is never cut, and it is what kills.
  Point center;
  double radius = 0;
};

struct Ink {
  Point position;
  Point velocity;
  double radius = 0;
  int ticks_left = 0;
};

/// The same seed and keys give the same game on every machine: hariko's cuts are exact, and the rules
/// keep to + - * /.
class Game {
 public:
  /// The sprite is square, and must outlive the game.
  Game(hariko::ImageView star_sprite, std::uint32_t seed);

  void tick(Keys keys);
  int score() const { return static_cast<int>(painted_area / area_per_point); }

  Point position;
  /// A unit vector.
  Point heading;
  std::vector<Star> stars;
  /// Each blot has just painted all that it covers.
  std::vector<Ink> inks;
  double painted_area = 0;
  bool is_over = false;
  /// Since the last start.
  int ticks = 0;

 private:
  void start();
  double between(double low, double high);
  void add_star();
  void swim(Keys keys);
  void spit();
  void paint();

  hariko::ImageView star_sprite_;
  std::mt19937 random_;
  int reload_ticks_ = 0;
};

}  // namespace squid
