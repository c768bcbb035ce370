// Option structs, to and from their C++ forms. Each lists its fields once, for both directions.
#pragma once

#include "capi/checks.h"

namespace hariko::capi {

/// Has `Native`, `wrong_size`, and `link(to, c, native)`, which names each pair of fields to `to`.
template <class C>
struct Options;

#define HARIKO_OPTIONS(c_type, native_type)                                                    \
  template <>                                                                                  \
  struct Options<c_type> {                                                                     \
    using Native = native_type;                                                                \
    static constexpr const char* wrong_size =                                                  \
        "struct_size is wrong: start from " #c_type "_defaults, and check hariko_abi_version"; \
    static void link(auto& to, auto& c, auto& native);                                         \
  };                                                                                           \
  void Options<c_type>::link(auto& to, auto& c, auto& native)

/// Leaves `options` as they are when `given` is null.
template <class C>
Status read(const C* given, typename Options<C>::Native& options);
/// Does nothing when `out` is null.
template <class C>
void write(const typename Options<C>::Native& options, C* out);

struct OptionReader {
  Status status;

  template <class C>
  void value(const C& from, Native<C>& to) {
    to = native(from);
  }
  void flag(hariko_bool from, bool& to) { to = from != 0; }
  template <class Enum>
  void choice(std::uint8_t from, Enum& to, Enum last, const char* unknown) {
    to = static_cast<Enum>(from);
    status = to > last ? invalid_input(unknown) : status;
  }
  void index_width(hariko_index_width from, IndexWidth& to) {
    to = static_cast<IndexWidth>(from);
    if (to != IndexWidth::bits16 && to != IndexWidth::bits32) {
      status = invalid_input("index_width must be 2 or 4");
    }
  }
  template <class C>
  void array(const C* from, std::size_t count, std::span<const Native<C>>& to, const char* missing) {
    if (is_array(from, count)) {
      to = native(from, count);
    } else {
      status = invalid_input(missing);
    }
  }
  template <class C>
  void optional(hariko_bool present, const C& from, std::optional<Native<C>>& to) {
    to = present != 0 ? std::optional(native(from)) : std::nullopt;
  }
  template <class C>
  void nested(const C& from, typename Options<C>::Native& to) {
    status = status ? read(&from, to) : status;
  }
};

struct OptionWriter {
  template <class C>
  void value(C& to, const Native<C>& from) {
    give(from, &to);
  }
  void flag(hariko_bool& to, bool from) { to = from ? 1 : 0; }
  template <class Enum>
  void choice(std::uint8_t& to, Enum from, Enum /*last*/, const char* /*unknown*/) {
    to = static_cast<std::uint8_t>(from);
  }
  void index_width(hariko_index_width& to, IndexWidth from) { to = static_cast<hariko_index_width>(from); }
  template <class C>
  void array(const C*& to, std::size_t& count, std::span<const Native<C>> from, const char* /*missing*/) {
    lend(from, &to, &count);
  }
  template <class C>
  void optional(hariko_bool& present, C& to, const std::optional<Native<C>>& from) {
    flag(present, from.has_value());
    give(from.value_or(Native<C>{}), &to);
  }
  template <class C>
  void nested(C& to, const typename Options<C>::Native& from) {
    write(from, &to);
  }
};

template <class C>
Status read(const C* given, typename Options<C>::Native& options) {
  if (given == nullptr) {
    return {};
  }
  if (given->struct_size != sizeof(C)) {
    return invalid_input(Options<C>::wrong_size);
  }
  OptionReader reader;
  Options<C>::link(reader, *given, options);
  return reader.status;
}

template <class C>
void write(const typename Options<C>::Native& options, C* out) {
  if (out != nullptr) {
    std::memset(out, 0, sizeof(C));
    out->struct_size = sizeof(C);
    OptionWriter writer;
    Options<C>::link(writer, *out, options);
  }
}

// The options that several features take. Each of the others is beside its functions.

HARIKO_OPTIONS(hariko_mesh_format, MeshFormat) {
  to.index_width(c.index_width, native.index_width);
  to.value(c.max_page_vertices, native.max_page_vertices);
  to.flag(c.clockwise, native.clockwise);
  to.flag(c.flip_v, native.flip_v);
}

HARIKO_OPTIONS(hariko_shape, Shape) {
  to.choice(c.kind, native.kind, Shape::Kind::path, "the shape's kind is unknown");
  to.choice(c.fill, native.fill, FillRule::non_zero, "the shape's fill rule is unknown");
  to.array(c.rings, c.ring_count, native.rings, "the shape's rings are null");
  to.array(c.points, c.point_count, native.points, "the shape's points are null");
  to.value(c.a, native.a);
  to.value(c.b, native.b);
  to.value(c.radius, native.radius);
  to.value(c.sides, native.sides);
  to.value(c.transform, native.transform);
}

HARIKO_OPTIONS(hariko_alpha_outline, AlphaOutline) {
  to.value(c.threshold, native.threshold);
  to.value(c.tolerance, native.tolerance);
}

/// Checks the rings inside it too.
Status read_shape(const hariko_shape* given, Shape& shape);

}  // namespace hariko::capi
