#include "destructible/inspection.h"

#include <algorithm>

namespace hariko::testing {

::testing::AssertionResult keeps_the_guarantee(Destructible& shape) {
  Points corners;
  for (const MeshPage& page : shape.pages()) {
    for (std::size_t i = 0; i < page.indices.size(); ++i) {
      corners.push_back(shape.origin() + widened(page.vertices[page.indices[i]].position));
    }
  }
  const std::span<const Island> outlines = checked(shape.outlines());
  if (auto tiled = tiles_exactly(corners, outlines); !tiled) {
    return tiled;
  }
  const std::span<const IslandInfo> islands = checked(shape.islands());
  if (!std::ranges::equal(islands, outlines, {}, &IslandInfo::area, &Island::area)) {
    return ::testing::AssertionFailure() << "the tracked islands are not those of the outlines";
  }
  return ::testing::AssertionSuccess();
}

Geos region_of(Destructible& shape) {
  return Geos::of(checked(shape.outlines()));
}

Destructible played(const Workload& workload, std::size_t cuts, const DestructibleOptions& options) {
  Destructible shape = checked(Destructible::from_shape(polygon(workload.outline), options));
  for (std::size_t i = 0; i < std::min(cuts, workload.cuts.size()); ++i) {
    EXPECT_TRUE(shape.subtract(polygon(workload.cuts[i])));
  }
  return shape;
}

void upload(std::span<const MeshPage> pages, Uploaded& held) {
  for (const MeshPage& page : pages) {
    held.erase(page.id);
    for (std::size_t i = 0; i < page.indices.size(); ++i) {
      held[page.id].push_back(page.vertices[page.indices[i]]);
    }
  }
}

Uploaded uploaded(std::span<const MeshPage> pages) {
  Uploaded held;
  upload(pages, held);
  return held;
}

Destructible Lattice::solid(DestructibleOptions options) const {
  options.bounds = box();
  return checked(Destructible::from_shape(rectangle(box().min, box().max), options));
}

RandomEdit RandomEdit::draw(Random& random, const Lattice& lattice) {
  const std::uint32_t kind = random.below(100);
  const std::uint32_t reach = kind < 3 ? lattice.size : 2 + random.below(lattice.size / 4);
  const Point corner = lattice_ring(random, 1, lattice.size - reach, lattice.step, lattice.origin)[0];
  Points ring = lattice_ring(random, kind == 0 ? 20 : 3 + random.below(5), reach, lattice.step, corner);
  if (kind % 4 == 3) {
    ring = {ring[0], {ring[1].x, ring[0].y}, ring[1], {ring[0].x, ring[1].y}};
  }
  return {kind == 0 ? Boolean::intersect : kind % 5 < 2 ? Boolean::unite : Boolean::subtract, ring};
}

Edit RandomEdit::apply(Destructible& shape, Destructible* debris) const {
  return operation == Boolean::unite      ? shape.add(polygon(ring))
         : operation == Boolean::subtract ? shape.subtract(polygon(ring), debris)
                                          : shape.intersect(polygon(ring), debris);
}

}  // namespace hariko::testing
