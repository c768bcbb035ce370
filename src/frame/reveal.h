// Cuts out the part of a band that is revealed, which is then drawn as any open band is.
#pragma once

#include <span>

#include "frame/kernel.h"

namespace hariko::frame {

struct Part {
  /// Some way from a pair of the whole band to the next. It may count on into a second lap.
  struct Place {
    std::size_t pair = 0;
    float fraction = 0;
  };

  float whole_length = 0;
  bool whole_is_closed = false;
  /// From the start of the whole band.
  float distance = 0;
  /// Its two ends included, or 0 if it has no length.
  std::size_t pairs = 0;
  Place start;
  Place stop;

  Place place_of(std::size_t pair) const {
    return pair == 0 ? start : (pair + 1 == pairs ? stop : Place{start.pair + pair});
  }
};

/// `from` and `to` are fractions of the length, and less than a lap apart on a closed track.
Part find_part(const Track& whole, const float* distances, float from, float to);

/// From the placed points of `whole`. The slots past the part's hold other points of it.
void copy_part(const Track& whole, const Part& part, std::span<Block> blocks);

}  // namespace hariko::frame
