#include "io/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "hariko/buffer.h"
#include "io/color_text.h"
#include "io/error.h"
#include "io/file.h"
#include "io/text.h"

namespace hariko::io {

struct Json::Document {
  std::string file;
  nlohmann::json root;
};

namespace {

/// Deeper than any document of ours, and shallow enough to recurse.
constexpr int max_depth = 64;

/// The path from `from` down to `target`. Only an error needs it, so values do not carry one.
std::optional<std::string> path_to(const nlohmann::json& from, const nlohmann::json* target, int depth) {
  if (&from == target) {
    return "";
  }
  if (from.is_structured() && depth < max_depth) {
    for (const auto& [key, child] : from.items()) {
      if (const auto rest = path_to(child, target, depth + 1)) {
        return from.is_array() ? fmt::format("[{}]{}", key, *rest) : fmt::format(".{}{}", key, *rest);
      }
    }
  }
  return std::nullopt;
}

/// The parser's own words, without its error code and without the bytes that it quotes.
std::string_view parser_complaint(std::string_view what) {
  what.remove_prefix(what.find("] ") + 2);
  return what.substr(0, what.find("; last read"));
}

/// Generous, as the parser cannot run out of memory safely: it allocates in order to free what it has built.
std::size_t memory_to_parse(std::string_view text) {
  constexpr std::size_t container = 80;
  constexpr std::size_t element = 48;
  constexpr std::size_t field = 96;
  std::size_t bytes = 2 * text.size();
  for (const char c : text) {
    bytes += (c == '[' || c == '{' ? container : 0) + (c == ',' ? element : 0) + (c == ':' ? field : 0);
  }
  return bytes;
}

}  // namespace

Json::Json(std::shared_ptr<const Document> document, const nlohmann::json* value)
    : document_(std::move(document)), value_(value) {}

Json Json::parse(std::string_view text, const std::string& file) {
  constexpr std::size_t small_text = std::size_t{1} << 20;
  if (text.size() > small_text && !Buffer<char>().reserve(memory_to_parse(text))) {
    io::fail(file, "there is not enough memory to read it");
  }
  try {
    auto document =
        std::make_shared<Document>(Document{file, nlohmann::json::parse(text, nullptr, true, true)});
    return {document, &document->root};
  } catch (const nlohmann::json::exception& error) {
    io::fail(file, "not valid JSON: {}", parser_complaint(error.what()));
  }
}

Json Json::read(const std::string& path) {
  return parse(read_file(path, max_text_bytes), path);
}

const std::string& Json::file() const {
  return document_->file;
}

void Json::fail(std::string_view cause) const {
  const std::string path = path_to(document_->root, value_, 0).value_or("");
  if (path.empty()) {
    io::fail(file(), "{}", cause);
  }
  io::fail(file(), "{}: {}", path.starts_with('.') ? path.substr(1) : path, cause);
}

void Json::expect(bool holds, std::string_view kind) const {
  constexpr std::size_t longest_quote = 40;
  if (holds) {
    return;
  }
  const std::string found = is_array()    ? fmt::format("an array of {}", value_->size())
                            : is_object() ? "an object"
                                          : value_->dump(-1, ' ', true).substr(0, longest_quote);
  fail(fmt::format("expected {}, found {}", kind, found));
}

bool Json::is_array() const {
  return value_->is_array();
}

bool Json::is_object() const {
  return value_->is_object();
}

bool Json::is_number() const {
  return value_->is_number();
}

bool Json::is_text() const {
  return value_->is_string();
}

bool Json::is_boolean() const {
  return value_->is_boolean();
}

double Json::number() const {
  expect(is_number(), "a number");
  return value_->get<double>();
}

double Json::number(double low, double high) const {
  const double value = number();
  if (value < low || value > high) {
    expect(false, fmt::format("a number from {} to {}", low, high));
  }
  return value;
}

std::int64_t Json::integer(std::int64_t low, std::int64_t high) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(low) || value > static_cast<double>(high)) {
    expect(false, fmt::format("a whole number from {} to {}", low, high));
  }
  return value_->get<std::int64_t>();
}

bool Json::boolean() const {
  expect(is_boolean(), "true or false");
  return value_->get<bool>();
}

const std::string& Json::text() const {
  expect(is_text(), "text");
  return value_->get_ref<const std::string&>();
}

std::size_t Json::choice(std::span<const std::string_view> names) const {
  const auto match = std::ranges::find_if(names, [&](auto name) { return same_name(name, text()); });
  if (match == names.end()) {
    expect(false, fmt::format("one of {}", fmt::join(names, ", ")));
  }
  return match - names.begin();
}

std::size_t Json::choice(std::initializer_list<std::string_view> names) const {
  return choice(std::span(names));
}

Color Json::color() const {
  const auto parsed = is_text() ? parse_color(text()) : std::nullopt;
  expect(parsed.has_value(), "a colour such as \"#rrggbbaa\"");
  return *parsed;
}

Point Json::point() const {
  if (is_object()) {
    return {field("x").number(), field("y").number()};
  }
  expect(is_array() && value_->size() == 2, "a point [x, y]");
  return {(*this)[0].number(), (*this)[1].number()};
}

std::vector<double> Json::numbers(std::size_t count) const {
  if (!is_array() || value_->size() != count) {
    expect(false, fmt::format("an array of {} numbers", count));
  }
  std::vector<double> values;
  values.reserve(count);
  for (const Json& element : elements()) {
    values.push_back(element.number());
  }
  return values;
}

std::size_t Json::size() const {
  expect(is_array(), "an array");
  return value_->size();
}

Json Json::operator[](std::size_t index) const {
  if (index >= size()) {
    expect(false, fmt::format("an array of at least {}", index + 1));
  }
  return {document_, &(*value_)[index]};
}

std::vector<Json> Json::elements() const {
  std::vector<Json> all;
  all.reserve(size());
  for (const auto& element : *value_) {
    all.push_back({document_, &element});
  }
  return all;
}

Json Json::field(std::string_view key) const {
  auto found = find(key);
  if (!found) {
    fail(fmt::format("the field \"{}\" is missing", key));
  }
  return *std::move(found);
}

std::optional<Json> Json::find(std::string_view key) const {
  expect(is_object(), "an object");
  std::optional<Json> found;
  for (const auto& [name, value] : value_->get_ref<const nlohmann::json::object_t&>()) {
    if (same_name(name, key) && !value.is_null()) {
      if (found) {
        fail(fmt::format("the field \"{}\" is given twice", key));
      }
      found = Json(document_, &value);
    }
  }
  return found;
}

std::vector<std::string> Json::keys() const {
  expect(is_object(), "an object");
  std::vector<std::string> names;
  for (const auto& item : value_->items()) {
    names.push_back(item.key());
  }
  return names;
}

void Json::allow_only(std::span<const std::string_view> known) const {
  for (const std::string& key : keys()) {
    if (std::ranges::none_of(known, [&](auto name) { return same_name(name, key); })) {
      fail(fmt::format("unknown field {}; the fields here are {}", json_string(key), fmt::join(known, ", ")));
    }
  }
}

void Json::allow_only(std::initializer_list<std::string_view> known) const {
  allow_only(std::span(known));
}

int Json::version(int newest) const {
  const auto stated = find("version");
  const auto number = stated ? stated->integer(1, INT32_MAX) : 1;
  if (number > newest) {
    fail(fmt::format("version {} is newer than this hariko, which reads up to version {}", number, newest));
  }
  return static_cast<int>(number);
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace hariko::io
