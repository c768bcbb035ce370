// Runs a texture along a band.
#pragma once

#include "hariko/vector.h"

namespace hariko::frame {

struct Texture {
  /// U at the start of the track, and its growth for each unit.
  float offset = 0;
  float rate = 0;

  /// Of a point `from_middle` of a pair that is `distance` along the band. Measured along the direction of
  /// its own segment, U does not shear at a corner. `Real` is a float, or a SIMD batch of them.
  template <class Real>
  Real u_at(Real distance, Vector2<Real> from_middle, Vector2<Real> forward) const {
    return Real(offset) + (distance + dot(from_middle, forward)) * Real(rate);
  }
};

}  // namespace hariko::frame
