#include "studio/cut_file.h"

#include <fmt/format.h>

#include "io/json.h"
#include "studio/file_dialog.h"

namespace hariko::studio {

CutDocument read_cut(const std::string& file) {
  constexpr double farthest = 1e6;
  const io::Json document = io::Json::read(file);
  document.version(1);
  document.allow_only({"version", "sprite", "pieces"});
  CutDocument cut;
  if (const auto sprite = document.find("sprite")) {
    cut.sprite = path_beside(file, sprite->text());
  }
  for (const io::Json& entry : document.field("pieces").elements()) {
    entry.allow_only({"loose", "position", "angle", "rings"});
    PieceState& piece = cut.pieces.emplace_back();
    const io::Json position = entry.field("position");
    position.numbers(2);
    piece.position = {position[0].number(-farthest, farthest), position[1].number(-farthest, farthest)};
    piece.angle = entry.field("angle").number(-farthest, farthest);
    piece.is_loose = entry.field("loose").boolean();
    for (const io::Json& ring : entry.field("rings").elements()) {
      piece.rings.emplace_back();
      for (const io::Json& corner : ring.elements()) {
        piece.rings.back().push_back(corner.point());
      }
    }
  }
  return cut;
}

std::string cut_json(const CutDocument& document, const std::string& file) {
  std::vector<std::string> pieces;
  for (const PieceState& piece : document.pieces) {
    std::vector<std::string> rings;
    for (const auto& ring : piece.rings) {
      std::string corners;
      for (const Point corner : ring) {
        corners += fmt::format("{}[{}, {}]", corners.empty() ? "" : ", ", corner.x, corner.y);
      }
      rings.push_back("[" + corners + "]");
    }
    pieces.push_back(
        fmt::format("\n  {{\"loose\": {}, \"position\": [{}, {}], \"angle\": {}, \"rings\": [{}]}}",
                    piece.is_loose, piece.position.x, piece.position.y, piece.angle, fmt::join(rings, ", ")));
  }
  return fmt::format("{{\"version\": 1, \"sprite\": {}, \"pieces\": [{}\n]}}\n",
                     document.sprite.empty() ? "null" : io::json_string(path_from(file, document.sprite)),
                     fmt::join(pieces, ","));
}

}  // namespace hariko::studio
