// Elementary functions made of + - * / alone, so that they round alike on every platform.
// The C library's differ in their last bits from one system to the next.
#pragma once

#include "core/runtime.h"

namespace hariko::reproducible {

/// (cos, sin) of an angle in radians, within 1e-15 for angles up to a million.
Point direction(double angle);

inline double sin(double angle) {
  return direction(angle).y;
}

inline double cos(double angle) {
  return direction(angle).x;
}

/// From -pi to pi, and 0 at the origin.
double atan2(double y, double x);
/// Takes values outside [-1, 1] as the nearer end.
double acos(double x);
double exp(double x);
/// For finite x above 0.
double log(double x);
/// For a base of at least 0.
double pow(double base, double exponent);

}  // namespace hariko::reproducible
