// The two waves of a wobble. Each axis sways with one that runs mostly along the other, so that straight
// sides bend.
#pragma once

#include "core/random.h"
#include "frame/kernel.h"
#include "hariko/frame.h"

namespace hariko::frame {

class Waves {
 public:
  /// The wobble must be finite, with a wavelength above 0.
  std::array<Wave, 2> at(const Wobble& wobble) {
    if (wobble.seed != seed_ || wobble.wavelength != wavelength_) {
      choose(wobble.seed, wobble.wavelength);
    }
    // The two speeds repeat together every four cycles. Adding this rounds a double to a multiple of four.
    constexpr double fours = 0x1.8p54;
    const auto time = static_cast<float>(wobble.time - ((wobble.time + fours) - fours));
    return {{{waves_[0].frequency, waves_[0].phase + time},
             {waves_[1].frequency, waves_[1].phase - 0.75F * time}}};
  }

 private:
  void choose(std::uint32_t seed, float wavelength) {
    seed_ = seed;
    wavelength_ = wavelength;
    std::uint64_t bits = Random(seed).next();
    const auto uniform = [&bits] {
      const auto byte = static_cast<float>(bits & 0xff);
      bits >>= 8;
      return byte / 256;
    };
    const float frequency = 1 / wavelength;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const float across = (0.75F + 0.5F * uniform()) * frequency;
      const float along = (uniform() - 0.5F) * 0.5F * frequency;
      waves_[axis] = {axis == 0 ? Vec2{along, across} : Vec2{across, along}, uniform()};
    }
  }

  std::uint32_t seed_ = 0;
  float wavelength_ = 0;
  /// At time 0.
  std::array<Wave, 2> waves_{};
};

}  // namespace hariko::frame
