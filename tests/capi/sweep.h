// Calls a C function with good arguments, and then with each of them spoiled in every way that its
// type allows. The good call must succeed, and every other must fail with a message.
#pragma once

#include <hariko/hariko.h>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace hariko::testing {

enum class Kind { pointer, array, count, size, choice, single, wide, other };

struct Field {
  const char* path;
  std::size_t offset;
  Kind kind;
};
using Fields = std::span<const Field>;

struct Function {
  std::string_view name;
  /// With spaces between. Empty for a function that cannot fail.
  std::string_view parameters;
};

inline Fields fields_of(const void* /*not_a_struct*/) {
  return {};
}
inline void discard(...) {}

#include "reflection.inc"

struct Argument {
  void* value;
  Kind kind;
  /// For a pointer to input: the first element, and its fields.
  const void* target = nullptr;
  Fields fields;
};

template <class T>
Argument describe(T& value) {
  if constexpr (std::is_pointer_v<T>) {
    Argument argument = {static_cast<void*>(&value), Kind::pointer};
    if constexpr (std::is_const_v<std::remove_pointer_t<T>>) {
      argument.target = value;
      argument.fields = fields_of(value);
    }
    return argument;
  } else {
    return {&value, std::is_same_v<T, float>          ? Kind::single
                    : std::is_same_v<T, double>       ? Kind::wide
                    : std::is_same_v<T, std::size_t>  ? Kind::count
                    : std::is_same_v<T, std::uint8_t> ? Kind::choice
                                                      : Kind::other};
  }
}

class Sweeper {
 public:
  using Call = std::function<hariko_error(hariko_status*)>;

  /// `unread` lists, with spaces between, the starts of the paths that this call may ignore.
  template <class... Parameters, class... Values>
  void sweep(std::string_view name, std::string_view unread, hariko_error (*function)(Parameters...),
             Values... given) {
    std::tuple<Parameters...> values(given..., nullptr);
    const auto call = [&](hariko_status* status) {
      std::get<sizeof...(Values)>(values) = status;
      const hariko_error error = std::apply(function, values);
      std::apply([](auto... value) { ((value != decltype(value){} ? discard(value) : void()), ...); },
                 values);
      return error;
    };
    run(name, unread, call,
        std::apply([](auto&... value) { return std::vector<Argument>{describe(value)...}; }, values));
  }

  /// For a struct that `call` reaches through another.
  template <class T>
  void sweep_inside(const std::string& name, T* inner, const Call& call) {
    for (const Field& field : fields_of(inner)) {
      spoil(name + "'s " + field.path, field.kind, reinterpret_cast<char*>(inner) + field.offset, call);
    }
  }

  /// The fallible functions that `sweep` has not been given.
  std::vector<std::string_view> missed() const;
  int refusals() const { return refusals_; }

 private:
  void spoil(const std::string& name, Kind kind, char* place, const Call& call);
  void run(std::string_view name, std::string_view unread, const Call& call,
           const std::vector<Argument>& arguments);

  std::vector<std::string_view> swept_;
  int refusals_ = 0;
};

}  // namespace hariko::testing
