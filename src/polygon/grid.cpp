#include "polygon/grid.h"

namespace hariko::exact {
namespace {

constexpr double smallest_extent = 1e-30;
constexpr double largest_extent = 1e30;

/// The least power of two that is at least `value`.
double power_of_two_from(double value) {
  int exponent = 0;
  const double mantissa = std::frexp(value, &exponent);
  return mantissa == 0.5 ? value : std::ldexp(1.0, exponent);
}

/// The roundest multiple of `step` from which both ends are within reach. Zero is preferred, so that
/// vertices are the user's own coordinates wherever they can be.
bool find_origin(double low, double high, double step, double& origin) {
  const double reach = step * grid_reach;
  const auto serves = [&] { return origin - reach <= low && high <= origin + reach; };
  origin = 0;
  for (double multiple = reach; !serves() && multiple >= step; multiple /= 2) {
    origin = std::floor((low / 2 + high / 2) / multiple + 0.5) * multiple;
  }
  return serves();
}

}  // namespace

Result<Grid> Grid::fit(const Box& bounds) {
  const double extent = std::max(bounds.size().x, bounds.size().y);
  const double distance = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
  if (!(extent <= largest_extent && distance <= largest_extent)) {
    return past_limit("the shape reaches past the limit of 1e30");
  }
  if (extent == 0) {
    return Grid{bounds.min};
  }
  if (extent < smallest_extent) {
    return past_limit("the shape is smaller than the limit of 1e-30 across");
  }
  // Far from (0, 0) the doubles themselves are spaced more widely than the grid would be.
  Grid grid;
  grid.step = power_of_two_from(std::max(extent / (2.0 * grid_reach), distance * 0x1p-53));
  // A bit of precision is worth it for vertices that are the user's own coordinates.
  constexpr double widest_for_zero_origin = 1.5;
  if (power_of_two_from(distance) <= widest_for_zero_origin * extent) {
    grid.step = power_of_two_from(distance) / grid_reach;
  }
  while (!find_origin(bounds.min.x, bounds.max.x, grid.step, grid.origin.x) ||
         !find_origin(bounds.min.y, bounds.max.y, grid.step, grid.origin.y)) {
    grid.step *= 2;
  }
  grid.steps_per_unit = 1 / grid.step;
  return grid;
}

}  // namespace hariko::exact
