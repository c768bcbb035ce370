// Included by every runtime source that computes: reproducible arithmetic, and early returns.
#pragma once

#include <cmath>

#include "hariko/status.h"
#include "hariko/vector.h"

// Engines compile the runtime with flags of their own, and a fused multiply-add rounds differently.
// GCC's pragma would stop inlining, so there the build passes -ffp-contract=off.
#if defined(__clang__)
#pragma clang fp contract(off)
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/// Returns the status of `call` if it failed.
#define HARIKO_TRY(call)                                 \
  do {                                                   \
    if (const ::hariko::Status tried = (call); !tried) { \
      return tried;                                      \
    }                                                    \
  } while (false)

/// Returns `out_of_memory()` if `call`, which grows a buffer, gives false.
#define HARIKO_GROW(call)               \
  do {                                  \
    if (!(call)) [[unlikely]] {         \
      return ::hariko::out_of_memory(); \
    }                                   \
  } while (false)

namespace hariko {

inline constexpr double pi = 3.14159265358979323846;

template <class T>
bool is_finite(Vector2<T> v) {
  return std::isfinite(v.x) && std::isfinite(v.y);
}

inline bool is_finite(Vec3 v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

inline bool is_finite(const Affine& map) {
  return is_finite(map.x_axis) && is_finite(map.y_axis) && is_finite(map.offset);
}

constexpr Point widened(Vec2 v) {
  return {v.x, v.y};
}

constexpr Vec2 narrowed(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y)};
}

template <class T>
T length(Vector2<T> v) {
  return std::sqrt(dot(v, v));
}

inline float length(Vec3 v) {
  return std::sqrt(dot(v, v));
}

}  // namespace hariko
