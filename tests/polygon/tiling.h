// Checks the guarantee: valid islands, and triangles that tile them exactly.
#pragma once

#include <gtest/gtest.h>

#include "core/random.h"
#include "polygon/geos.h"

namespace hariko::testing {

/// `corners` holds three points a triangle. The islands must be valid together, with their stated
/// areas and orientations. Every triangle must be positive, and once sides that two triangles share
/// end to end have cancelled, exactly the islands' rings must remain: so there is no gap, overlap,
/// crack or T-junction.
::testing::AssertionResult tiles_exactly(const Points& corners, std::span<const Island> islands);

/// The same, for a polygon's own triangles.
::testing::AssertionResult keeps_the_guarantee(Polygon& polygon);

/// A ring of random points on a lattice of `size` steps, where coincidences are common.
Points lattice_ring(Random& random, std::uint32_t corners, std::uint32_t size, double step = 1,
                    Point origin = {});

/// How many cases a property test runs: `quick`, times $HARIKO_SOAK if that is set.
int case_count(int quick);

}  // namespace hariko::testing
