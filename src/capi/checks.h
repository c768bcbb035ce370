// How a C function checks its arguments and reports its outcome. The macros that return from it
// expect its last parameter to be named `status`.
#pragma once

#include <algorithm>
#include <cstdint>

#include "capi/mirrors.h"
#include "core/runtime.h"

namespace hariko::capi {

static_assert(static_cast<int>(Error::cancelled) == HARIKO_ERROR_CANCELLED &&
              Status::no_index == HARIKO_NO_INDEX);

inline hariko_error report(Status outcome, hariko_status* status) {
  const auto error = static_cast<hariko_error>(outcome.error);
  if (status != nullptr) {
    *status = {error, outcome.index, outcome.message};
  }
  return error;
}

template <class C>
hariko_error report(const Result<Native<C>>& result, C* out, hariko_status* status) {
  if (result) {
    give(result.value(), out);
  }
  return report(result.status(), status);
}

template <class C>
hariko_error report(const Result<std::span<const Native<C>>>& result, const C** out, std::size_t* count,
                    hariko_status* status) {
  lend(result.value(), out, count);
  return report(result.status(), status);
}

template <class... T>
bool none_null(const T*... pointers) {
  return ((pointers != nullptr) && ...);
}

/// A negative count from another language arrives as one that no memory could hold.
template <class T>
bool is_array(const T* values, std::size_t count) {
  return count == 0 || (values != nullptr && count <= PTRDIFF_MAX / sizeof(T));
}

template <class... T>
bool all_finite(const T&... values) {
  const auto finite = []<class V>(const V& value) {
    if constexpr (std::is_floating_point_v<V>) {
      return std::isfinite(value);
    } else {
      return is_finite(value);
    }
  };
  return (finite(values) && ...);
}

inline bool each_finite(std::span<const Vec3> points) {
  return std::all_of(points.begin(), points.end(), [](Vec3 point) { return is_finite(point); });
}

inline Status at_index(Status outcome, std::size_t index) {
  outcome.index = static_cast<std::uint32_t>(index);
  return outcome;
}

inline Affine or_identity(const hariko_affine* transform) {
  return transform == nullptr ? Affine{} : native(*transform);
}

}  // namespace hariko::capi

#define HARIKO_CHECK(call)                                                \
  do {                                                                    \
    if (const ::hariko::Status checked = (call); !checked) [[unlikely]] { \
      return ::hariko::capi::report(checked, status);                     \
    }                                                                     \
  } while (false)

#define HARIKO_REQUIRE(condition, message) \
  HARIKO_CHECK((condition) ? ::hariko::Status{} : ::hariko::invalid_input(message))

#define HARIKO_NOT_NULL(...) \
  HARIKO_REQUIRE(::hariko::capi::none_null(__VA_ARGS__), "null is not allowed for: " #__VA_ARGS__)

#define HARIKO_ARRAY(values, count)                       \
  HARIKO_REQUIRE(::hariko::capi::is_array(values, count), \
                 #values " is null, or " #count " is impossibly large")
