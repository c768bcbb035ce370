#include "cli/demo/lettering.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include "core/runtime.h"
#include "hariko/stroke.h"
#include "io/error.h"

namespace hariko::demo {
namespace {

constexpr float baseline = 1;
constexpr float cap_height = 8;
constexpr float letter_gap = 2.4F;
constexpr float space_width = 2;
constexpr float corner_radius = 2.8F;
constexpr int corner_steps = 8;

/// Lines are separated by spaces. A point is two digits, x then y; a ~ before it rounds its corner.
std::string_view glyph_of(char letter) {
  static const std::map<char, std::string_view> glyphs = {
      {'A', "013961 1353"},
      {'B', "0109~59~552505 25~55~5101"},
      {'C', "58~49~09~01~4152"},
      {'D', "0109~69~6101"},
      {'E', "59090151 0545"},
      {'F', "590901 0545"},
      {'G', "59~09~01~616535"},
      {'H', "0109 5159 0555"},
      {'I', "0109"},
      {'J', "49~41~0103"},
      {'K', "0109 591551 0515"},
      {'L', "090141"},
      {'M', "0109336961"},
      {'N', "01095159"},
      {'O', "05~09~69~61~0105"},
      {'P', "0109~59~5404"},
      {'Q', "05~09~69~61~0105 4360"},
      {'R', "0109~59~5505 2551"},
      {'S', "49~09~05~55~5101"},
      {'T', "0969 3931"},
      {'U', "09~01~5159"},
      {'V', "093169"},
      {'W', "0921486189"},
      {'X', "0159 0951"},
      {'Y', "093569 3531"},
      {'Z', "09590151"},
      {'0', "05~09~59~51~0105"},
      {'1', "072921"},
      {'2', "07~09~59~550151"},
      {'3', "09~59~5525 25~55~5101"},
      {'4', "41490353"},
      {'5', "491906~56~5101"},
      {'6', "49~09~01~51~5606"},
      {'7', "095921"},
      {'8', "07~09~59~55~0507 03~05~55~51~0103"},
      {'9', "11~51~59~09~0454"},
      {'.', "01"},
      {',', "1200"},
      {':', "02 06"},
      {';', "1200 16"},
      {'!', "0904 01"},
      {'?', "07~09~49~462523 21"},
      {'\'', "0907"},
      {'-', "0535"},
      {'+', "0545 2327"},
      {'=', "0444 0646"},
      {'/', "0039"},
      {'%', "0159 08 52"},
      {'(', "29~07~0220"},
      {')', "09~27~2200"},
      {'*', "0347 0743"},
  };
  const auto found = glyphs.find(static_cast<char>(std::toupper(static_cast<unsigned char>(letter))));
  return found == glyphs.end() ? "" : found->second;
}

struct Knot {
  Vec2 position;
  bool rounded = false;
};

std::vector<std::vector<Knot>> lines_of(char letter) {
  const std::string_view glyph = glyph_of(letter);
  std::vector<std::vector<Knot>> lines(1);
  for (std::size_t i = 0; i < glyph.size(); ++i) {
    if (glyph[i] == ' ') {
      lines.emplace_back();
    } else if (glyph[i] != '~') {
      const Vec2 position = {static_cast<float>(glyph[i] - '0'), static_cast<float>(glyph[i + 1] - '0')};
      lines.back().push_back({position, i > 0 && glyph[i - 1] == '~'});
      ++i;
    }
  }
  return lines;
}

float width_of(char letter) {
  float width = glyph_of(letter).empty() ? space_width : 0;
  for (const auto& line : lines_of(letter)) {
    for (const Knot& knot : line) {
      width = std::max(width, knot.position.x);
    }
  }
  return width;
}

std::vector<Vec2> flattened(const std::vector<Knot>& line) {
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Vec2 corner = line[i].position;
    if (!line[i].rounded) {
      points.push_back(corner);
      continue;
    }
    const auto towards = [&](const Knot& neighbour) {
      const Vec2 side = neighbour.position - corner;
      return side * std::min(corner_radius / length(side), neighbour.rounded ? 0.5F : 1.0F);
    };
    for (int step = 0; step <= corner_steps; ++step) {
      const double angle = pi / 2 * step / corner_steps;
      points.push_back(corner + towards(line[i - 1]) * static_cast<float>(1 - std::sin(angle)) +
                       towards(line[i + 1]) * static_cast<float>(1 - std::cos(angle)));
    }
  }
  return points;
}

}  // namespace

float text_width(std::string_view text, float height) {
  float width = text.empty() ? 0 : -letter_gap;
  for (const char letter : text) {
    width += width_of(letter) + letter_gap;
  }
  return width * height / cap_height;
}

void add_text(io::FlatMesh& mesh, std::string_view text, Vec2 position, const Lettering& lettering) {
  const StrokeStyle style = {.width = lettering.weight * lettering.height,
                             .color = lettering.color,
                             .join = Join::round,
                             .cap = Cap::round};
  Brush brush = io::require(Brush::create(style), "lettering");
  Mesh letters;
  const float scale = lettering.height / cap_height;
  position.x -= lettering.align * text_width(text, lettering.height);
  for (const char letter : text) {
    for (const auto& line : lines_of(letter)) {
      std::vector<Vec2> points = flattened(line);
      for (Vec2& point : points) {
        const float rise = point.y - baseline;
        point = position + Vec2{point.x + lettering.slant * rise, rise} * scale;
      }
      io::require(brush.draw(points, letters), "lettering");
    }
    position.x += (width_of(letter) + letter_gap) * scale;
  }
  mesh.append(letters);
}

}  // namespace hariko::demo
