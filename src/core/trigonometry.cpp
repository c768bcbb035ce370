#include "core/trigonometry.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace hariko::reproducible {
namespace {

// Each constant is split in two, so that a whole multiple of the first part is exact.
constexpr double half_pi_high = 0x1.921fb544p+0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// 1 / first!, 1 / (first + step)!, ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int step) {
  std::array<double, Count> terms{};
  double factorial = 1;
  int reached = 0;
  for (std::size_t i = 0; i < Count; ++i) {
    while (reached < first + static_cast<int>(i) * step) {
      factorial *= ++reached;
    }
    terms[i] = 1 / factorial;
  }
  return terms;
}

constexpr auto sine_terms = inverse_factorials<9>(1, 2);
constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
constexpr auto exponential_terms = inverse_factorials<14>(0, 1);

/// 1, 1/3, 1/5, ...: the series of atan and of atanh.
constexpr auto inverse_odds = [] {
  std::array<double, 13> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) {
    terms[i] = 1 / static_cast<double>(2 * i + 1);
  }
  return terms;
}();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = terms[Count - 1];
  for (std::size_t i = Count - 1; i-- > 0;) {
    sum = sum * x + terms[i];
  }
  return sum;
}

/// For t from 0 to 1. Halving the angle twice brings t under 0.2, where the series is short.
double arctangent(double t) {
  t /= 1 + std::sqrt(1 + t * t);
  t /= 1 + std::sqrt(1 + t * t);
  return 4 * t * polynomial(inverse_odds, -t * t);
}

}  // namespace

Point direction(double angle) {
  constexpr double largest_exact = 1e6;
  if (std::abs(angle) > largest_exact) {
    angle = std::fmod(angle, 2 * pi);
  }
  const double quarters = std::floor(angle * (2 / pi) + 0.5);
  const double rest = (angle - quarters * half_pi_high) - quarters * half_pi_low;
  const Point near = {polynomial(cosine_terms, -rest * rest), rest * polynomial(sine_terms, -rest * rest)};
  const int quadrant = std::isnan(quarters) ? 0 : static_cast<int>(quarters) & 3;
  const Point turned = (quadrant & 1) != 0 ? perpendicular(near) : near;
  return (quadrant & 2) != 0 ? -turned : turned;
}

double atan2(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) {
    return 0;
  }
  const double acute = up <= across ? arctangent(up / across) : pi / 2 - arctangent(across / up);
  const double angle = x < 0 ? pi - acute : acute;
  return y < 0 ? -angle : angle;
}

double acos(double x) {
  x = std::clamp(x, -1.0, 1.0);
  return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double exp(double x) {
  constexpr double past_double_range = 1000;
  if (std::isnan(x)) {
    return x;
  }
  x = std::clamp(x, -past_double_range, past_double_range);
  const double doublings = std::floor(x / ln2_high + 0.5);
  const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
  return std::ldexp(polynomial(exponential_terms, rest), static_cast<int>(doublings));
}

double log(double x) {
  constexpr double root_half = 0.7071067811865476;
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < root_half) {
    mantissa *= 2;
    --doublings;
  }
  const double t = (mantissa - 1) / (mantissa + 1);
  return doublings * ln2_high + (2 * t * polynomial(inverse_odds, t * t) + doublings * ln2_low);
}

double pow(double base, double exponent) {
  if (base == 0) {
    return exponent == 0 ? 1 : 0;
  }
  return exp(exponent * log(base));
}

}  // namespace hariko::reproducible
