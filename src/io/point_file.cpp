#include "io/point_file.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <optional>

#include "hariko/stroke.h"
#include "io/color_text.h"
#include "io/error.h"
#include "io/file.h"
#include "io/json.h"
#include "io/text.h"

namespace hariko::io {
namespace {

enum Column : std::uint8_t { x, y, pressure, time, width, color, column_count };
constexpr std::array<std::string_view, column_count> column_names = {"x",    "y",     "pressure",
                                                                     "time", "width", "color"};
/// Where there are no names, the columns are these, in order.
constexpr std::size_t unnamed_columns = 4;
constexpr std::size_t absent = SIZE_MAX;
constexpr std::string_view blanks = " \t";

std::string_view trimmed(std::string_view text, std::string_view margin = blanks) {
  const std::size_t first = text.find_first_not_of(margin);
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(margin) - first + 1);
}

/// Ignores case, and a unit in brackets.
std::optional<Column> column_named(std::string_view heading) {
  std::string name(trimmed(heading.substr(0, heading.find_first_of("([")), " \t#"));
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c == ' ' || c == '-' ? '_' : lower_letter(c); });
  if (name == "t" || name == "time_ms" || name == "timems" || name == "timestamp") {
    return time;
  }
  if (name == "p" || name == "colour") {
    return name == "p" ? pressure : color;
  }
  const auto* found = std::ranges::find(column_names, name);
  return found == column_names.end() ? std::nullopt
                                     : std::optional(static_cast<Column>(found - column_names.begin()));
}

/// Stores a number in its column, or says what is wrong with it.
std::string_view store(PointRow& row, Column column, double value) {
  if (!std::isfinite(value)) {
    return "is not finite";
  }
  if (column != time && std::abs(value) > max_stroke_extent) {
    return "is beyond the limit of 1e9";
  }
  if ((column == pressure || column == width) && value < 0) {
    return "is negative";
  }
  *std::array{&row.position.x, &row.position.y, &row.pressure, &row.time_ms, &row.width}[column] = value;
  return {};
}

void note_column(PointFile& points, Column column) {
  if (column >= pressure) {
    *std::array{&points.has_pressure, &points.has_time, &points.has_width,
                &points.has_color}[column - pressure] = true;
  }
}

/// The lines that have a digit: the rows, but for a few of a header or comments.
std::size_t count_rows(std::string_view table) {
  std::size_t count = 0;
  bool has_digit = false;
  for (const char c : table) {
    const bool is_digit = c >= '0' && c <= '9';
    count += is_digit && !has_digit ? 1 : 0;
    has_digit = is_digit || (has_digit && c != '\n' && c != '\r');
  }
  return count;
}

PointFile parse_json(const Json& document) {
  const Json list = document.is_object() ? document.field("points") : document;
  if (document.is_object()) {
    document.version(1);
  }
  PointFile points;
  for (const Json& point : list.elements()) {
    PointRow& row = points.rows.emplace_back();
    const auto read = [&](Column column, const Json& value) {
      note_column(points, column);
      if (column == color) {
        row.color = value.color();
      } else if (const std::string_view fault = store(row, column, value.number()); !fault.empty()) {
        value.fail(fmt::format("{} {}", column_names[column], fault));
      }
    };
    if (point.is_object()) {
      read(x, point.field("x"));
      read(y, point.field("y"));
      for (const std::string& key : point.keys()) {
        if (const auto column = column_named(key); column && point.find(key)) {
          read(*column, point.field(key));
        }
      }
    } else if (!point.is_array() || point.size() < 2 || point.size() > unnamed_columns) {
      point.fail("expected [x, y], [x, y, pressure], [x, y, pressure, time_ms] or an object with x and y");
    } else {
      for (std::size_t i = 0; i < point.size(); ++i) {
        read(static_cast<Column>(i), point[i]);
      }
    }
    if (points.has_width &&
        !(point.is_object() && point.find("width") && list[0].is_object() && list[0].find("width"))) {
      point.fail("either every point has a width, or none has");
    }
  }
  return points;
}

/// Reads `[[x, y], ...]` with nothing else in it, which is how long lists come, without building a
/// document of ten times its size. Whatever it does not take is left to `parse_json` to read or refuse.
class PlainArrayReader {
 public:
  explicit PlainArrayReader(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

  std::optional<PointFile> read() {
    PointFile points;
    for (bool more = take('['); more; more = take(',')) {
      if (!read_point(points)) {
        return std::nullopt;
      }
    }
    return take(']') && next_ == end_ ? std::optional(std::move(points)) : std::nullopt;
  }

 private:
  void skip_blanks() {
    next_ = std::find_if(next_, end_, [](char c) { return c != ' ' && c != '\n' && c != '\r' && c != '\t'; });
  }

  bool take(char mark) {
    skip_blanks();
    if (next_ == end_ || *next_ != mark) {
      return false;
    }
    ++next_;
    skip_blanks();
    return true;
  }

  bool read_point(PointFile& points) {
    PointRow& row = points.rows.emplace_back();
    std::size_t count = 0;
    for (bool more = take('['); more; more = take(',')) {
      double value = 0;
      const auto [end, error] = std::from_chars(next_, end_, value);
      const auto column = static_cast<Column>(count++);
      if (error != std::errc() || count > unnamed_columns || !store(row, column, value).empty()) {
        return false;
      }
      note_column(points, column);
      next_ = end;
    }
    return count >= 2 && take(']');
  }

  const char* next_;
  const char* end_;
};

class TableReader {
 public:
  explicit TableReader(const std::string& file) : file_(file) {}

  void read_line(std::string_view text) {
    ++line_;
    if (trimmed(text, " \t,;|\"").empty()) {
      return;
    }
    if (points_.rows.empty() && (!named_ || !trimmed(text).starts_with('#'))) {
      choose_separator(text);
    }
    split(text);
    if (is_comment()) {
      return;
    }
    if (!read_header() && !is_title()) {
      read_row();
    }
  }

  PointFile finish() && { return std::move(points_); }

 private:
  /// With semicolons, tabs or bars between fields, commas are decimal.
  void choose_separator(std::string_view text) {
    text = trimmed(text, " ");
    const std::size_t found = std::string_view(";\t|").find_first_of(text);
    separator_ = found != text.npos ? ";\t|"[found] : text.find(',') != text.npos ? ',' : ' ';
    if (separator_ == '\t' && (text.find(",\t") != text.npos || text.find(", ") != text.npos)) {
      separator_ = ',';
    }
  }

  void split(std::string_view text) {
    fields_.clear();
    const bool spaced = separator_ == ' ' || (separator_ == '\t' && !named_);
    text = spaced ? trimmed(text) : text;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
      const char c = i < text.size() ? text[i] : separator_;
      quoted = i < text.size() && quoted != (c == '"');
      if (!quoted && (c == separator_ || (separator_ == ' ' && c == '\t'))) {
        const std::string_view field = trimmed(text.substr(start, i - start), " \t\"");
        if (!spaced || !field.empty()) {
          fields_.push_back(field);
        }
        start = i + 1;
      }
    }
    while (!fields_.empty() && fields_.back().empty()) {
      fields_.pop_back();
    }
  }

  /// A row may start with # too: a colour, or a spreadsheet's #N/A.
  bool is_comment() {
    const auto is_number = [&](std::string_view field) { return number(field).has_value(); };
    const std::string_view first = fields_.empty() ? "#" : fields_[0];
    return first == "#" || first.starts_with("# ") ||
           (first.starts_with('#') && std::ranges::none_of(fields_, is_number));
  }

  bool read_header() {
    std::array<std::size_t, column_count> places;
    places.fill(absent);
    std::optional<Column> twice;
    for (std::size_t i = 0; i < fields_.size() && !number(fields_[0]); ++i) {
      if (const auto column = column_named(fields_[i])) {
        twice = places[*column] == absent ? twice : column;
        places[*column] = i;
      }
    }
    if (places[x] == absent || places[y] == absent) {
      return false;
    }
    if (twice) {
      fail(file_, "line {}: two columns are named {}", line_, column_names[*twice]);
    }
    places_ = places;
    named_ = true;
    return true;
  }

  /// Words above the header or the first point. Three or more columns of them are a header that does
  /// not say which are x and y, and guessing could draw the wrong stroke.
  bool is_title() {
    if (!points_.rows.empty() || named_) {
      return false;
    }
    const auto is_number = [&](std::string_view field) { return number(field).has_value(); };
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(fields_, is_number));
    const bool starts_with_number =
        !fields_.empty() && std::strchr("0123456789+-.", fields_[0].empty() ? 'x' : fields_[0][0]) != nullptr;
    if (starts_with_number || (numbers > 0 && is_number(fields_[0]))
            ? numbers > 0
            : numbers > 0 && numbers + 1 >= fields_.size() && separator_ != ' ') {
      return false;
    }
    unknown_columns_ = separator_ != ' ' && numbers == 0 ? fields_.size() : 0;
    return true;
  }

  std::optional<double> number(std::string_view field) {
    digits_.assign(field.substr(field.starts_with('+') ? 1 : 0));
    if (separator_ != ',' && separator_ != ' ') {
      std::ranges::replace(digits_, ',', '.');
    }
    double value = 0;
    const auto [end, error] = std::from_chars(digits_.data(), digits_.data() + digits_.size(), value);
    if (end != digits_.data() + digits_.size() || error == std::errc::invalid_argument) {
      return std::nullopt;
    }
    return error == std::errc() ? value : std::strtod(digits_.c_str(), nullptr);
  }

  void check_unnamed_columns() {
    if (points_.rows.empty() && unknown_columns_ == fields_.size() && unknown_columns_ > 2) {
      fail(file_, "line {}: the header above does not name columns x and y", line_);
    }
    if (fields_.size() > unnamed_columns) {
      fail(file_,
           "line {}: expected 'x y [pressure [time_ms]]', found {} fields; name the columns in a header row",
           line_, fields_.size());
    }
  }

  void read_row() {
    if (!named_) {
      check_unnamed_columns();
    }
    // A pressure, time or colour that is left out carries on from the row above.
    PointRow row = points_.rows.empty() ? PointRow{} : points_.rows.back();
    for (std::size_t i = 0; i < column_count; ++i) {
      const auto column = static_cast<Column>(i);
      const std::string_view field = places_[i] < fields_.size() ? fields_[places_[i]] : "";
      if (!field.empty()) {
        read_field(row, column, field);
      } else if (column <= y || (column == width && places_[i] != absent)) {
        fail(file_, "line {}: {} is missing", line_, column_names[i]);
      }
    }
    points_.rows.push_back(row);
  }

  void read_field(PointRow& row, Column column, std::string_view field) {
    constexpr std::size_t most_shown = 40;
    std::string_view fault = column == color ? "is not a colour such as #rrggbbaa" : "is not a number";
    if (const auto parsed = column == color ? parse_color(field) : std::nullopt) {
      row.color = *parsed;
      fault = {};
    } else if (const auto value = column == color ? std::nullopt : number(field)) {
      fault = store(row, column, *value);
    }
    if (!fault.empty()) {
      fail(file_, "line {}: {} {}: '{}'", line_, column_names[column], fault, field.substr(0, most_shown));
    }
    note_column(points_, column);
  }

  const std::string& file_;
  std::size_t line_ = 0;
  char separator_ = ' ';
  bool named_ = false;
  std::size_t unknown_columns_ = 0;
  std::array<std::size_t, column_count> places_ = {0, 1, 2, 3, absent, absent};
  std::vector<std::string_view> fields_;
  std::string digits_;
  PointFile points_;
};

PointFile parse_table(std::string_view text, const std::string& file) {
  TableReader reader(file);
  while (!text.empty()) {
    const std::size_t end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    reader.read_line(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return std::move(reader).finish();
}

}  // namespace

PointFile parse_points(std::string_view text, const std::string& file) {
  if (text.find('\0') != text.npos) {
    fail(file, "this is not UTF-8 text; expected points as text, CSV or JSON");
  }
  text = without_byte_order_mark(text);
  const std::string_view start = trimmed(text, " \t\r\n");
  const bool json = start.starts_with('[') || start.starts_with('{') || extension_of(file) == ".json";
  // A text of fewer bytes than the limit has points need not be counted.
  if (text.size() > max_stroke_points &&
      (json ? count_innermost(text) : count_rows(text)) > max_stroke_points) {
    fail(file, "the file is over the limit of {} points", max_stroke_points);
  }
  std::optional<PointFile> plain = json ? PlainArrayReader(text).read() : parse_table(text, file);
  PointFile points = plain ? *std::move(plain) : parse_json(Json::parse(text, file));
  if (points.rows.empty()) {
    fail(file, "there are no points; expected 'x y [pressure [time_ms]]' on each line, or a JSON array");
  }
  return points;
}

PointFile read_points(const std::string& path) {
  return parse_points(read_file(path, max_text_bytes), path);
}

}  // namespace hariko::io
