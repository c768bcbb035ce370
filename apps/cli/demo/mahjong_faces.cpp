#include "cli/demo/mahjong_faces.h"

#include <algorithm>
#include <string_view>

#include "cli/demo/paint.h"
#include "core/runtime.h"

namespace hariko::demo {
namespace {

constexpr int cells_across = 6;
constexpr Vec2 cell_size = {128, 168};
/// Keeps a cell's neighbours out of its mipmaps.
constexpr float gutter = 6;

constexpr Color ivory = rgb(0xfbf5e4);
constexpr Color amber = rgb(0xf2a33c);
constexpr Color ink = rgb(0x1b2440);
constexpr Color red = rgb(0xcf2030);
constexpr Color green = rgb(0x12794a);
constexpr Color blue = rgb(0x1d4c9e);

// A glyph is brush strokes, separated by spaces. Each point is two digits, x then y, from the top left.
constexpr std::string_view numerals[] = {
    "0594",
    "2272 0797",
    "1181 2575 0999",
    "0209 029299 323516 525676 0898",
    "1181 4129 147469 0999",
    "4051 0393 352709 657799",
    "0593 30384989",
    "32352709 42626698",
    "4035281909 03635869899997",
};
constexpr std::string_view ten_thousand = "0191 3031 6061 2225 227275 2373 2575 4247 1619 16868979 3868";
constexpr std::string_view honours[] = {
    "1181 2326 237376 2474 2676 4049 462809 467899",                               // East
    "1181 4043 1319 13838979 3435 6455 3565 2777 4549",                            // South
    "0090 1319 138389 303526 50566676 1888",                                       // West
    "3039 0333 0837 5058699997 9254",                                              // North
    "1216 128276 1676 4049",                                                       // Red dragon
    "10402304 1122 507294 7061 8172 1434361637392919 6457 647486 5787 8759 6899",  // Green dragon
};

// A layout lists each pip's place, as above, and its colour.
constexpr std::string_view circle_layouts[] = {
    "",
    "41g47b",
    "10b44r78g",
    "11b71g17g77b",
    "11b71g44r17g77b",
    "20g60g25r65r28r68r",
    "00g41g82g25r65r28r68r",
    "20b60b23b63b26b66b29b69b",
    "00b40b80b04r44r84r08g48g88g",
};
constexpr std::string_view bamboo_layouts[] = {
    "",
    "41g47g",
    "41g17g77g",
    "11g71g17g77g",
    "01g81g44r07g87g",
    "01g41g81g07g47g87g",
    "40r04g44g84g08g48g88g",
    "01g31g61g91g07g37g67g97g",
    "00g40r80g04g44r84g08g48r88g",
};

class Face {
 public:
  Face() : image(static_cast<int>(cell_size.x), static_cast<int>(cell_size.y), ivory) {}

  void line(Vec2 a, Vec2 b, float radius_a, float radius_b, Color color) {
    const float reach = std::max(radius_a, radius_b) + 1;
    Box2<float> area = {a, a};
    area.include(b);
    paint(
        image, {area.min - Vec2{reach, reach}, area.max + Vec2{reach, reach}},
        [&](Vec2 p) {
          return a == b ? disc_distance(p, a, radius_a) : capsule_distance(p, a, b, radius_a, radius_b);
        },
        [color](Vec2) { return color; });
  }

  void disc(Vec2 centre, float radius, Color color) { line(centre, centre, radius, radius, color); }

  /// Each stroke starts heavy and lightens, as a brush does, and leans up to the right.
  void glyph(std::string_view strokes, Vec2 centre, Vec2 size, float weight, Color color) {
    const auto point = [&](std::size_t i) {
      const Vec2 grid = Vec2{strokes[i] - '0' - 4.5F, 4.5F - (strokes[i + 1] - '0')} / 9;
      return centre + Vec2{grid.x * size.x, (grid.y + 0.06F * grid.x) * size.y};
    };
    float radius = weight;
    for (std::size_t i = 0; i + 3 < strokes.size(); i += 2) {
      if (strokes[i + 2] == ' ') {
        ++i;
        radius = weight;
        continue;
      }
      const float lighter = (radius + 0.55F * weight) / 2;
      line(point(i), point(i + 2), radius, lighter, color);
      radius = lighter;
    }
  }

  io::Image image;
};

constexpr Vec2 middle = cell_size / 2;

/// Calls `pip(place, colour)` for each entry, with the layout spread over `span`.
template <class Pip>
void for_each_pip(std::string_view layout, Vec2 span, Pip pip) {
  Box2<float> extent = {{9, 9}, {0, 0}};
  const auto grid = [&](std::size_t i) { return Vec2{layout[i] - 48.0F, layout[i + 1] - 48.0F}; };
  for (std::size_t i = 0; i < layout.size(); i += 3) {
    extent.include(grid(i));
  }
  for (std::size_t i = 0; i < layout.size(); i += 3) {
    const Vec2 offset = (grid(i) - (extent.min + extent.max) / 2) / 8;
    const Color cool = layout[i + 2] == 'g' ? green : blue;
    pip(middle + Vec2{offset.x * span.x, -offset.y * span.y}, layout[i + 2] == 'r' ? red : cool);
  }
}

void paint_circles(Face& face, int rank) {
  const auto coin = [&](Vec2 at, float radius, Color color) {
    face.disc(at, radius, color);
    face.disc(at, radius * 0.68F, ivory);
    face.disc(at, radius * 0.48F, color);
  };
  if (rank == 0) {
    constexpr int petals = 12;
    face.disc(middle, 44, green);
    for (int i = 0; i < petals; ++i) {
      const float angle = static_cast<float>(2 * pi) * i / petals;
      face.disc(middle + Vec2{std::cos(angle), std::sin(angle)} * 33, 6, ivory);
    }
    face.disc(middle, 25, ivory);
    coin(middle, 21, red);
    return;
  }
  constexpr float radii[] = {0, 26, 20, 20, 18, 16, 15, 14, 15};
  const Vec2 span = {rank == 5 || rank == 7 ? 80.0F : 64.0F, 96};
  for_each_pip(circle_layouts[rank], span, [&](Vec2 at, Color color) { coin(at, radii[rank], color); });
}

/// The one of bamboo is a bird.
void paint_bird(Face& face) {
  for (const float spread : {0.0F, 16.0F, 32.0F}) {
    face.line({62, 74}, {28 + spread, 30 + std::abs(spread - 24) / 2}, 3, 7, spread == 16 ? red : blue);
  }
  face.line({72, 70}, {82, 44}, 2, 2, red);
  face.line({74, 43}, {94, 45}, 2.5F, 2, red);
  face.line({56, 74}, {72, 94}, 11, 21, green);
  face.line({76, 100}, {80, 124}, 12, 12, green);
  face.line({90, 124}, {106, 120}, 4, 0.5F, red);
  face.line({76, 134}, {64, 146}, 2, 4, red);
  face.line({70, 96}, {50, 74}, 6, 1, ivory);
  face.disc({83, 126}, 3.5F, ivory);
}

void paint_bamboo(Face& face, int rank) {
  if (rank == 0) {
    paint_bird(face);
    return;
  }
  const Vec2 half = {0, rank == 6 || rank == 8 ? 15.0F : 24.0F};
  for_each_pip(bamboo_layouts[rank], {64, 92}, [&](Vec2 at, Color color) {
    face.line(at - half, at + half, 6, 6, color);
    for (const Vec2 joint : {at - half, at, at + half}) {
      face.line(joint - Vec2{5, 0}, joint + Vec2{5, 0}, 4, 4, color);
    }
    face.line(at - half, at + half, 1, 1, ivory);
  });
}

void paint_honour(Face& face, std::size_t rank) {
  constexpr Color inks[] = {ink, ink, ink, ink, red, green};
  if (rank < std::size(honours)) {
    face.glyph(honours[rank], middle, {80, 104}, rank == 5 ? 4.5F : 6.5F, inks[rank]);
    return;
  }
  const auto frame = [](Vec2 p) { return std::abs(rounded_box_distance(p, middle, {34, 50}, 8)) - 5; };
  paint(face.image, frame, blue);
}

io::Image paint_cell(int cell) {
  constexpr int ranks = 9;
  Face face;
  if (cell == tile_back_cell || cell == tile_side_cell) {
    const float top = cell == tile_back_cell ? 2 * cell_size.y : 0.38F * cell_size.y;
    paint(face.image, [top](Vec2 p) { return p.y - top; }, amber);
  } else if (cell < ranks) {
    face.glyph(numerals[cell], middle + Vec2{0, 38}, {66, 42}, 5, ink);
    face.glyph(ten_thousand, middle - Vec2{0, 28}, {72, 64}, 3.6F, red);
  } else if (cell < 2 * ranks) {
    paint_circles(face, cell % ranks);
  } else if (cell < 3 * ranks) {
    paint_bamboo(face, cell % ranks);
  } else {
    paint_honour(face, cell % ranks);
  }
  return std::move(face.image);
}

}  // namespace

io::Image mahjong_atlas() {
  const Vec2 size = cell_size * cells_across;
  io::Image atlas(static_cast<int>(size.x), static_cast<int>(size.y));
  for (int cell = 0; cell <= tile_back_cell; ++cell) {
    const io::Image picture = paint_cell(cell);
    overlay(atlas, picture.view(), cell % cells_across * picture.width,
            (cells_across - 1 - cell / cells_across) * picture.height);
  }
  return atlas;
}

Vec2 mahjong_uv(int cell, Vec2 uv) {
  const int row = cell / cells_across;
  const Vec2 inset = {gutter / cell_size.x, gutter / cell_size.y};
  return Vec2{cell % cells_across + inset.x + uv.x * (1 - 2 * inset.x),
              row + inset.y + uv.y * (1 - 2 * inset.y)} /
         cells_across;
}

}  // namespace hariko::demo
