// Looks at a destructible as a game would, and makes random edits.
#pragma once

#include <map>

#include "destructible/workloads.h"
#include "hariko/destructible.h"
#include "polygon/tiling.h"

namespace hariko::testing {

/// Fails the test, and gives an empty value, when the call failed.
template <class T>
T checked(Result<T> result) {
  EXPECT_TRUE(result) << result.status().message;
  return std::move(result).value();
}

/// The guarantee, and that the tracked islands are those of the outlines.
::testing::AssertionResult keeps_the_guarantee(Destructible& shape);

Geos region_of(Destructible& shape);
Destructible played(const Workload& workload, std::size_t cuts = SIZE_MAX,
                    const DestructibleOptions& options = {});

/// Each page's vertices, one for each index, as an engine would hold them.
using Uploaded = std::map<std::uint32_t, std::vector<Vertex>>;
void upload(std::span<const MeshPage> pages, Uploaded& held);
Uploaded uploaded(std::span<const MeshPage> pages);

/// A square world whose edits have their corners on a lattice.
struct Lattice {
  std::uint32_t size;
  double step = 1;
  Point origin;

  Box box() const { return {origin, origin + Point{size * step, size * step}}; }
  Destructible solid(DestructibleOptions options = {}) const;
};

struct RandomEdit {
  Boolean operation;
  Points ring;

  /// Mostly small, self-crossing or boxy, and as often an addition as a cut.
  static RandomEdit draw(Random& random, const Lattice& lattice);
  Edit apply(Destructible& shape, Destructible* debris = nullptr) const;
};

}  // namespace hariko::testing
