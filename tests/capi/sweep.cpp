#include "capi/sweep.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <limits>
#include <sstream>

namespace hariko::testing {
namespace {

std::vector<std::string> words(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

template <class T>
std::string bytes(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

template <class T>
std::vector<std::string> not_finite() {
  using Limits = std::numeric_limits<T>;
  return {bytes(Limits::quiet_NaN()), bytes(Limits::infinity()), bytes(-Limits::infinity())};
}

std::vector<std::string> wrong_values(Kind kind, const char* place) {
  switch (kind) {
    case Kind::pointer:
    case Kind::array: {
      // An array that was empty already is not made wrong by null.
      const std::string null(sizeof(void*), 0);
      return null == std::string(place, null.size()) ? std::vector<std::string>() : std::vector{null};
    }
    case Kind::count:
      return {bytes(SIZE_MAX)};
    case Kind::size:
      return {bytes(0U), bytes(4000U)};
    case Kind::choice:
      return {bytes<std::uint8_t>(5), bytes<std::uint8_t>(255)};
    case Kind::single:
      return not_finite<float>();
    case Kind::wide:
      return not_finite<double>();
    default:
      return {};
  }
}

/// The rule at the top of hariko.h.
bool may_be_null(const std::string& parameter) {
  const std::vector<std::string> names = words("options style format allocator parallel transform status");
  return std::ranges::count(names, parameter) > 0;
}

}  // namespace

void Sweeper::spoil(const std::string& name, Kind kind, char* place, const Call& call) {
  for (const std::string& wrong : wrong_values(kind, place)) {
    const std::string good(place, wrong.size());
    wrong.copy(place, wrong.size());
    hariko_status status = {};
    const hariko_error error = call(&status);
    const bool refused = error != HARIKO_ERROR_NONE && error == status.error &&
                         std::strlen(status.message) > 5 && call(nullptr) == error;
    good.copy(place, good.size());
    EXPECT_TRUE(refused) << "a wrong " << name << " was taken";
    ++refusals_;
  }
}

void Sweeper::run(std::string_view name, std::string_view unread, const Call& call,
                  const std::vector<Argument>& arguments) {
  swept_.push_back(name);
  const std::vector<std::string> parameters =
      words(std::ranges::find(functions, name, &Function::name)->parameters);
  const std::vector<std::string> excused = words(unread);
  const auto try_wrong = [&](const std::string& path, Kind kind, char* place) {
    if (std::ranges::none_of(excused, [&](const std::string& start) { return path.starts_with(start); })) {
      spoil(path + " of " + std::string(name), kind, place, call);
    }
  };
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (!may_be_null(parameters[i])) {
      try_wrong(parameters[i] + ':', argument.kind, static_cast<char*>(argument.value));
    }
    for (const Field& field : argument.target == nullptr ? Fields{} : argument.fields) {
      try_wrong(parameters[i] + '.' + field.path, field.kind,
                const_cast<char*>(static_cast<const char*>(argument.target)) + field.offset);
    }
  }
  // Last, so that it also shows that the failures did no harm.
  hariko_status status = {};
  EXPECT_EQ(call(&status), HARIKO_ERROR_NONE) << name << ": " << status.message;
}

std::vector<std::string_view> Sweeper::missed() const {
  std::vector<std::string_view> names;
  for (const Function& function : functions) {
    if (!function.parameters.empty() && std::ranges::count(swept_, function.name) == 0) {
      names.push_back(function.name);
    }
  }
  return names;
}

}  // namespace hariko::testing
