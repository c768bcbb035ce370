// The squid game, part 3: a whole game is its seed and its keys.
//
//     {"version": 1, "seed": 7, "keys": [[40, ""], [25, "LS"], [90, "S"]]}
//
// Each entry is a number of ticks, and what was held: Left, Right, Spit, or N for a new game.
#pragma once

#include <string>
#include <vector>

#include "game.h"

namespace squid {

struct InputLog {
  /// Ten hours.
  static constexpr int most_ticks = 36000 * ticks_per_second;

  std::uint32_t seed = 0;
  /// One entry a tick.
  std::vector<Keys> keys;
};

/// Both throw hariko::io::FileError.
InputLog read_log(const std::string& file);
void write_log(const InputLog& log, const std::string& file);

}  // namespace squid
