// One destructible, edited for a long time. HARIKO_SOAK=100 makes it a million edits.
#include "destructible/inspection.h"
#include "support/counting_allocator.h"

namespace hariko::testing {
namespace {

/// Follows a few hundred points through every edit, by winding numbers alone.
class Probes {
 public:
  Probes(Random& random, const Box& box) {
    for (Probe& probe : probes_) {
      probe.point = {random.uniform(box.min.x, box.max.x), random.uniform(box.min.y, box.max.y)};
    }
  }

  void apply(const RandomEdit& edit, double tolerance) {
    Box box = {edit.ring[0], edit.ring[0]};
    for (const Point corner : edit.ring) {
      box.include(corner - Point{tolerance, tolerance});
      box.include(corner + Point{tolerance, tolerance});
    }
    for (Probe& probe : probes_) {
      const Place place =
          box.contains(probe.point) ? locate(edit.ring, probe.point, tolerance) : Place::outside;
      if (place == Place::unsure) {
        probe.place = place;
      } else if ((place == Place::inside) != (edit.operation == Boolean::intersect)) {
        probe.place = edit.operation == Boolean::unite ? Place::inside : Place::outside;
      }
    }
  }

  void expect_agreement(const Destructible& shape) const {
    for (const auto& [point, place] : probes_) {
      ASSERT_TRUE(place == Place::unsure || shape.contains(point) == (place == Place::inside));
    }
  }

 private:
  enum class Place { inside, outside, unsure };

  struct Probe {
    Point point;
    Place place = Place::inside;
  };

  static Place locate(const Points& ring, Point p, double tolerance) {
    double angle = 0;
    Point a = ring.back() - p;
    for (const Point corner : ring) {
      const Point b = corner - p;
      if (a != b && std::abs(cross(a, b)) <= tolerance * length(b - a)) {
        return Place::unsure;
      }
      angle += std::atan2(cross(a, b), dot(a, b));
      a = b;
    }
    return std::abs(angle) > pi ? Place::inside : Place::outside;
  }

  std::array<Probe, 300> probes_;
};

TEST(Endurance, KeepsTheGuaranteeAndItsSizeThroughEveryKindOfEdit) {
  const Lattice coarse = {64, 1, {}};
  const Lattice fine = {64 * 4099, 1 / 4099.0, {}};
  CountingAllocator memory;
  Destructible shape = checked(
      Destructible::from_shape(rectangle({0, 0}, {64, 64}), {.dust_area = 1e-3, .allocator = &memory}));
  Random random(1);
  Probes probes(random, coarse.box());
  const int edits = case_count(10000);
  for (int i = 1; i <= edits; ++i) {
    const RandomEdit edit = RandomEdit::draw(random, i / 2000 % 2 == 0 ? coarse : fine);
    ASSERT_TRUE(edit.apply(shape)) << i;
    probes.apply(edit, 64 * 0x1p-20);
    ASSERT_TRUE(i % 10 != 0 || shape.update_colliders({static_cast<ColliderKind>(i / 1000 % 3), 8})) << i;
    if (i % 100 == 0) {
      ASSERT_NO_FATAL_FAILURE(probes.expect_agreement(shape)) << i;
      ASSERT_TRUE(keeps_the_guarantee(shape)) << i;
    }
  }
  RecordProperty("edits", edits);
  RecordProperty("peak_bytes", static_cast<int>(memory.peak_bytes));
  EXPECT_LT(memory.peak_bytes, 3'000'000U);
}

}  // namespace
}  // namespace hariko::testing
