// Other libraries' hard cases, judged by GEOS.
#include <algorithm>
#include <filesystem>
#include <sstream>

#include "io/file.h"
#include "io/json.h"
#include "polygon/tiling.h"
#include "support/data.h"

namespace hariko::testing {
namespace {

struct Case {
  Boolean operation = Boolean::unite;
  FillRule fill = FillRule::even_odd;
  OwnedRings first;
  OwnedRings second;
};

void expect_agreement(const Case& given) {
  Polygon result;
  ASSERT_TRUE(result.combine(given.operation, given.first.shape(given.fill), given.second.shape(given.fill)));
  EXPECT_TRUE(keeps_the_guarantee(result));
  const Geos first = Geos::filled(given.first.points, given.fill);
  const Geos expected = first.combine(given.operation, Geos::filled(given.second.points, given.fill));
  Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const OwnedRings* operand : {&given.first, &given.second}) {
    for (const Points& ring : operand->points) {
      std::ranges::for_each(ring, [&](Point p) { box.include(p); });
    }
  }
  const double extent = std::max({box.size().x, box.size().y, 0.0});
  EXPECT_LE(Geos::of(result.islands()).mismatch(expected), (expected.length() + extent) * extent * 0x1p-22);
}

/// Every case of a Clipper2 test file. Open paths are left out.
std::vector<Case> read_records(const std::string& path) {
  std::vector<Case> cases;
  OwnedRings* operand = nullptr;
  std::istringstream text(io::read_file(path));
  for (std::string line; std::getline(text, line);) {
    const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
    if (has("CAPTION")) {
      cases.emplace_back();
    } else if (has("CLIPTYPE")) {
      cases.back().operation = has("UNION")   ? Boolean::unite
                               : has("INTER") ? Boolean::intersect
                               : has("DIFF")  ? Boolean::subtract
                                              : Boolean::exclusive_or;
    } else if (has("FILLRULE")) {
      cases.back().fill = has("EVENODD") ? FillRule::even_odd : FillRule::non_zero;
    } else if (has("SUBJECTS") || has("CLIPS") || has("SOL_")) {
      operand = has("OPEN") || has("SOL_") ? nullptr
                : has("CLIPS")             ? &cases.back().second
                                           : &cases.back().first;
    } else if (operand != nullptr) {
      std::ranges::replace(line, ',', ' ');
      std::istringstream numbers(line);
      Points& ring = operand->points.emplace_back();
      for (Point p; numbers >> p.x >> p.y;) {
        ring.push_back(p);
      }
    }
  }
  return cases;
}

std::size_t check_folder(const std::string& folder) {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(data_path(folder))) {
    SCOPED_TRACE(entry.path());
    const io::Json document = io::Json::read(entry.path());
    Case given;
    for (const io::Json& ring : (document.is_object() ? document.field("paths") : document).elements()) {
      given.first.points.emplace_back();
      for (const io::Json& point : ring.elements()) {
        given.first.points.back().push_back(point.point());
      }
    }
    expect_agreement(given);
    ++count;
  }
  return count;
}

TEST(PublicData, EarcutFixturesAgreeWithGeos) {
  HARIKO_SKIP_WITHOUT_DATA();
  EXPECT_EQ(check_folder("polygons/earcut/fixtures"), 58U);
}

TEST(PublicData, ITriangleInputsAgreeWithGeos) {
  HARIKO_SKIP_WITHOUT_DATA();
  EXPECT_EQ(check_folder("polygons/itriangle/triangle"), 41U);
}

TEST(PublicData, Clipper2CasesAgreeWithGeos) {
  HARIKO_SKIP_WITHOUT_DATA();
  std::size_t count = 0;
  for (const std::string name : {"Polygons", "Lines", "Offsets", "PolytreeHoleOwner", "PolytreeHoleOwner2"}) {
    for (const Case& given : read_records(data_path("polygons/clipper2/" + name + ".txt"))) {
      SCOPED_TRACE(name + " " + std::to_string(++count));
      expect_agreement(given);
    }
  }
  EXPECT_GT(count, 195U);
}

}  // namespace
}  // namespace hariko::testing
