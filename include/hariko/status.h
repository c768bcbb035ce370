// How every fallible call reports its outcome. Nothing in the runtime throws or aborts.
#pragma once

#include <cstdint>
#include <utility>

namespace hariko {

enum class Error : std::uint8_t {
  none,
  invalid_input,  ///< An argument is malformed, not finite or out of its range.
  limit,          ///< The input is well formed, but past a documented limit.
  out_of_memory,  ///< The allocator refused.
  cancelled,      ///< The caller's callback asked to stop.
};

/// Converts to true on success. A failed call leaves its object as it was.
struct [[nodiscard]] Status {
  static constexpr std::uint32_t no_index = 0xffffffff;

  Error error = Error::none;
  /// The element of the input that is at fault (a point, a ring, a mesh), where there is one.
  std::uint32_t index = no_index;
  /// Names the cause. A string literal: it never dangles.
  const char* message = "";

  constexpr explicit operator bool() const { return error == Error::none; }
};

constexpr Status invalid_input(const char* message, std::uint32_t index = Status::no_index) {
  return {Error::invalid_input, index, message};
}

constexpr Status past_limit(const char* message) {
  return {Error::limit, Status::no_index, message};
}

constexpr Status out_of_memory() {
  return {Error::out_of_memory, Status::no_index, "out of memory"};
}

/// A value, or the reason why there is none. After a failure `value()` is an empty T, so that
/// skipping the check is never undefined behaviour.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Status failure) : status_(failure) {}

  explicit operator bool() const { return static_cast<bool>(status_); }
  Status status() const { return status_; }

  T& value() & { return value_; }
  const T& value() const& { return value_; }
  T value() && { return std::move(value_); }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  Status status_;
  T value_{};
};

}  // namespace hariko
