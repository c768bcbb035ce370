#include "game.h"

#include <algorithm>

namespace squid {
namespace {

using hariko::Affine;

// Speeds are in units a tick.
constexpr double swim_speed = 2.4;
constexpr double ink_speed = 9;
constexpr int first_stars = 10;
constexpr std::size_t most_stars = 32;
constexpr int ticks_between_stars = 4 * ticks_per_second;

bool are_within(Point a, Point b, double distance) {
  return dot(a - b, a - b) < distance * distance;
}

/// Turns by about 2t radians. Unlike sin and cos, this rounds alike everywhere.
Point turned(Point v, double t) {
  return (v * (1 - t * t) + perpendicular(v) * (2 * t)) / (1 + t * t);
}

double wrapped(double x, double size) {
  return x < 0 ? x + size : x >= size ? x - size : x;
}

}  // namespace

Game::Game(hariko::ImageView star_sprite, std::uint32_t seed) : star_sprite_(star_sprite), random_(seed) {
  start();
}

void Game::start() {
  position = arena / 2;
  heading = {0, 1};
  stars.clear();
  inks.clear();
  painted_area = 0;
  is_over = false;
  ticks = 0;
  for (int i = 0; i < first_stars; ++i) {
    add_star();
  }
}

/// The standard fixes the generator's numbers, but not what its distributions make of them.
double Game::between(double low, double high) {
  return low + (high - low) * (static_cast<double>(random_()) / std::mt19937::max());
}

// Step 1. A star is its sprite's alpha outline, made into a destructible. It stays in the sprite's
// pixels, with (0, 0) in the middle, so its texture stays put however it is cut.
void Game::add_star() {
  constexpr double room_for_squid = 240;
  for (int tries = 0; tries < 20; ++tries) {
    const double size = between(100, 180);
    const Point center = {between(80, arena.x - 80), between(80, arena.y - 110)};
    const auto is_in_the_way = [&](const Star& star) {
      return are_within(center, star.center, size / 2 + 2 * star.radius);
    };
    if (are_within(center, position, room_for_squid) || std::ranges::any_of(stars, is_in_the_way)) {
      continue;
    }
    // The strip is the wet edge round each bite. Nothing here falls, so islands need no tracking.
    const hariko::EdgeStrip wet_edge = {.inside = 9, .outside = 2, .repeat_length = 80, .cuts_only = true};
    auto shape = hariko::Destructible::from_image(star_sprite_, {.pivot = {0.5, 0.5}},
                                                  {.fringe = 1, .strip = wet_edge, .track_islands = false});
    const Point x_axis = turned({size / star_sprite_.width, 0}, between(-0.2, 0.2));
    stars.push_back({std::move(shape).value(), {x_axis, perpendicular(x_axis), center}, center, 0.27 * size});
    return;
  }
}

void Game::swim(Keys keys) {
  heading = turned(heading, 0.03 * (keys.left - keys.right));
  position = position + heading * swim_speed;
  position = {wrapped(position.x, arena.x), wrapped(position.y, arena.y)};
}

void Game::spit() {
  const Point aim = turned(heading, between(-0.08, 0.08));
  inks.push_back({position + heading * 30, aim * ink_speed, between(5, 9), 36});
  reload_ticks_ = 5;
}

// Step 2. The ink is taken to each star's own space and subtracted. The edit says how much it
// removed, and that is the score: ink on what is already painted removes nothing.
void Game::paint() {
  std::erase_if(inks, [](const Ink& ink) { return ink.ticks_left <= 0; });
  for (Ink& ink : inks) {
    ink.position = ink.position + ink.velocity;
    ink.radius += 0.3;
    --ink.ticks_left;
    for (Star& star : stars) {
      const Affine to_star = star.to_arena.inverse();
      const hariko::Edit bite =
          star.shape.subtract(hariko::circle(ink.position, ink.radius).transformed(to_star));
      if (bite.area > 0) {
        painted_area += bite.area * star.to_arena.determinant();
        ink.ticks_left -= 5;
      }
    }
  }
}

// Step 3. What kills is the disc, so a star is as deadly painted as bright.
void Game::tick(Keys keys) {
  if (is_over) {
    if (keys.restart) {
      start();
    }
    return;
  }
  if (++ticks % ticks_between_stars == 0 && stars.size() < most_stars) {
    add_star();
  }
  swim(keys);
  if (--reload_ticks_ <= 0 && keys.spit) {
    spit();
  }
  paint();
  is_over = std::ranges::any_of(
      stars, [&](const Star& star) { return are_within(position, star.center, star.radius + squid_radius); });
}

}  // namespace squid
