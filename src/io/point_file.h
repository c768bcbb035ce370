// Lists of points, as text, CSV or JSON. docs/strokes.md describes the forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hariko/vector.h"

namespace hariko::io {

/// Every number is finite, and neither the pressure nor the width is negative.
struct PointRow {
  Point position;
  double pressure = 1;
  double time_ms = 0;
  double width = 0;
  Color color;
};

struct PointFile {
  /// At least one.
  std::vector<PointRow> rows;
  bool has_pressure = false;
  bool has_time = false;
  bool has_width = false;
  bool has_color = false;
};

/// Throws FileError, naming `file` and the line or field.
PointFile parse_points(std::string_view text, const std::string& file);
PointFile read_points(const std::string& path);

}  // namespace hariko::io
