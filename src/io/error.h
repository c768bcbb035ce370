// The tools report bad input by throwing; the program prints the message and exits with status 1.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <utility>

#include "hariko/status.h"

namespace hariko::io {

/// The message is one line: "FILE: cause".
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
[[noreturn]] void fail(std::string_view file, fmt::format_string<Arguments...> cause,
                       Arguments&&... arguments) {
  throw FileError(fmt::format("{}: {}", file, fmt::format(cause, std::forward<Arguments>(arguments)...)));
}

/// The cause to give when a build `option` has left `feature` out.
std::string left_out(std::string_view feature, std::string_view option);

/// Throws the runtime's complaint about what came from `file`.
inline void require(Status status, std::string_view file) {
  if (!status) {
    fail(file, "{}", status.message);
  }
}

template <class T>
T require(Result<T> result, std::string_view file) {
  require(result.status(), file);
  return std::move(result).value();
}

}  // namespace hariko::io
