// The squid game's rules, judged by GEOS, and its replays.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/demo/space_art.h"
#include "polygon/geos.h"
#include "squid/game.h"
#include "studio/desktop.h"

namespace hariko::testing {
namespace {

using squid::Game;
using squid::Keys;

const io::Image& star_sprite() {
  static const io::Image sprite = demo::star_sprite(256);
  return sprite;
}

Outcome replay(const Workspace& work, const std::string& log) {
  return work.shell(fmt::format("env -u DISPLAY '{}' --replay {}", HARIKO_SQUID, log));
}

Keys towards(const Game& game, Point target) {
  const bool is_left = cross(game.heading, target - game.position) > 0;
  return {.left = is_left, .right = !is_left};
}

/// Spits at each star in turn, and turns away from any that is close.
Keys hunt(const Game& game) {
  Keys keys = towards(game, game.stars[game.ticks / 150 % game.stars.size()].center);
  for (const squid::Star& star : game.stars) {
    const Point offset = star.center - game.position;
    if (std::sqrt(dot(offset, offset)) < star.radius + 75 && dot(offset, game.heading) > 0) {
      keys = towards(game, game.position - offset);
    }
  }
  keys.spit = true;
  return keys;
}

Geos outline_of(squid::Star& star) {
  std::vector<Points> rings;
  for (const Island& island : star.shape.outlines().value()) {
    for (const Ring ring : island.rings) {
      std::ranges::transform(ring, std::back_inserter(rings.emplace_back()), star.to_arena);
    }
  }
  return Geos::filled(rings, FillRule::even_odd);
}

Geos blot_of(const squid::Ink& ink) {
  Points corners;
  for (int i = 0; i < Shape{}.sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / Shape{}.sides;
    corners.push_back(ink.position + Point{std::cos(angle), std::sin(angle)} * ink.radius);
  }
  return Geos::of(corners);
}

TEST(Squid, AReplayScoresTheAreaThatGeosFindsPainted) {
  constexpr std::uint32_t seed = 7;
  Game game(star_sprite().view(), seed);
  // Each star as it was born, and every blot that came near it afterwards.
  std::vector<std::pair<Geos, std::vector<Geos>>> stars;
  std::string keys_text = R"([0, ""])";
  while (!game.is_over && game.ticks < 1200) {
    const Keys keys = hunt(game);
    keys_text += keys.left ? R"(, [1, "LS"])" : R"(, [1, "RS"])";
    game.tick(keys);
    for (std::size_t i = 0; i < game.stars.size(); ++i) {
      if (i == stars.size()) {
        squid::Star unpainted = {
            Destructible::from_image(star_sprite().view(), {.pivot = {0.5, 0.5}}).value(),
            game.stars[i].to_arena};
        stars.push_back({outline_of(unpainted), {}});
      }
      for (const squid::Ink& ink : game.inks) {
        if (const Point offset = ink.position - game.stars[i].center; dot(offset, offset) < 160 * 160) {
          stars[i].second.push_back(blot_of(ink));
        }
      }
    }
  }
  double painted = 0;
  for (const auto& [outline, blots] : stars) {
    painted += blots.empty() ? 0 : outline.combine(Boolean::intersect, Geos::union_of(blots)).area();
  }
  EXPECT_GT(painted, 20000);
  EXPECT_NEAR(game.painted_area, painted, 1e-5 * painted);

  const Workspace work;
  work.write("log.json", fmt::format(R"({{"version": 1, "seed": {}, "keys": [{}]}})", seed, keys_text));
  const Outcome first = replay(work, "log.json");
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_EQ(first.out, replay(work, "log.json").out);
  EXPECT_EQ(std::stoi(first.out.substr(first.out.find(' '))),
            static_cast<int>(painted / squid::area_per_point));
}

TEST(Squid, APaintedStarStillKillsAndRestartBeginsAgain) {
  Game game(star_sprite().view(), 3);
  game.stars.resize(1);
  ASSERT_TRUE(game.stars[0].shape.subtract(circle({0, 0}, 250)));
  ASSERT_EQ(game.stars[0].shape.area(), 0);
  game.position = game.stars[0].center - game.heading * 100;
  while (!game.is_over && game.ticks < 60) {
    game.tick({.spit = true});
  }
  EXPECT_TRUE(game.is_over);
  EXPECT_EQ(game.score(), 0);
  const Point resting = game.position;
  game.tick({.left = true});
  EXPECT_EQ(game.position, resting);
  game.tick({.restart = true});
  EXPECT_FALSE(game.is_over);
  EXPECT_GT(game.stars.size(), 5U);
}

TEST(Squid, AGamePlayedInTheWindowReplaysToItsScore) {
  const Workspace work;
  Desktop desktop(work, fmt::format("'{}' --record log.json", HARIKO_SQUID));
  desktop.hold("space", true);
  desktop.hold("Left", true);
  // The wet edge of a bite, or ink in flight.
  desktop.await("ink", [&] { return desktop.find({139, 85, 240}).has_value(); });
  desktop.hold("Left", false);
  const io::Image unscored = desktop.picture();
  desktop.await("the squid to move", [&] { return desktop.picture().pixels != unscored.pixels; });
  desktop.press({"Escape"});
  ASSERT_EQ(desktop.await_exit(), 0) << desktop.output();
  EXPECT_NE(work.read("log.json").find("S\""), std::string::npos);
  EXPECT_EQ(replay(work, "log.json").out, desktop.output());
}

TEST(Squid, RefusesALogThatCannotBeWrittenBeforeItNeedsADisplay) {
  const Workspace work;
  work.write("taken/file", "");
  expect_refusal(work.shell(fmt::format("env -u DISPLAY '{}' --record taken", HARIKO_SQUID)), "taken",
                 "a folder");
}

TEST(Squid, RefusesABadLog) {
  const Workspace work;
  work.write("letter.json", R"({"seed": 1, "keys": [[5, "X"]]})");
  work.write("endless.json", R"({"seed": 1, "keys": [[2000000, ""], [2000000, ""]]})");
  expect_refusal(replay(work, "letter.json"), "letter.json", "LRSN");
  expect_refusal(replay(work, "endless.json"), "endless.json", "keys[1]");
}

}  // namespace
}  // namespace hariko::testing
