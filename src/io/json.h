// Reading JSON documents, with errors that name the file and the field: "a.json: pairs[2].outer: ...".
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hariko/vector.h"

namespace hariko::io {

/// One value in a document, which it keeps alive. Every accessor throws FileError when the value is
/// of another kind. Keys and choices match in any letter case.
class Json {
 public:
  /// Comments and a byte order mark are accepted.
  static Json parse(std::string_view text, const std::string& file);
  static Json read(const std::string& path);

  bool is_array() const;
  bool is_object() const;
  bool is_number() const;
  bool is_text() const;
  bool is_boolean() const;

  double number() const;
  double number(double low, double high) const;
  std::int64_t integer(std::int64_t low, std::int64_t high) const;
  bool boolean() const;
  const std::string& text() const;
  /// The position of this text among `names`.
  std::size_t choice(std::span<const std::string_view> names) const;
  std::size_t choice(std::initializer_list<std::string_view> names) const;
  /// "#rrggbbaa" or one of its shorter forms.
  Color color() const;
  /// [x, y] or {"x": x, "y": y}.
  Point point() const;
  /// An array of exactly `count` numbers.
  std::vector<double> numbers(std::size_t count) const;

  /// An array's length.
  std::size_t size() const;
  Json operator[](std::size_t index) const;
  std::vector<Json> elements() const;

  /// A field that must be there.
  Json field(std::string_view key) const;
  /// A null field counts as absent.
  std::optional<Json> find(std::string_view key) const;
  std::vector<std::string> keys() const;
  /// Refuses an object with any other key, so that a misspelt option is never ignored.
  void allow_only(std::span<const std::string_view> known) const;
  void allow_only(std::initializer_list<std::string_view> known) const;
  /// Refuses a "version" field above `newest`. An absent one means 1.
  int version(int newest) const;

  const std::string& file() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  struct Document;

  Json(std::shared_ptr<const Document> document, const nlohmann::json* value);
  void expect(bool holds, std::string_view kind) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_;
};

/// `text` as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace hariko::io
