// Finds the nearest triangle at each sample, with integer edge functions (Pineda, "A Parallel
// Algorithm for Polygon Rasterization", 1988). Triangles are set up a vector at a time, and then
// filled one by one in blocks of one vector's samples.
#include "impostor/sampling.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace impostor;

/// Fixed-point coordinates stay below this, so that an edge function fits in 32 bits.
constexpr int coordinate_range = 1 << 15;
constexpr int block_pixels = lanes / pixel_samples;
constexpr int block_width_bits = block_pixels == 2 ? 2 : 1;
/// Triangles set up before any is filled: few enough to stay in the first-level cache.
constexpr int chunk_size = 128;
/// Wider than this many blocks, it pays to find where each row starts and ends.
constexpr int wide_triangle = 5;
/// A blended surface fainter than this is not there, and a sample darker than this is finished.
constexpr float faintest = 1.0F / 256;

static_assert(lanes == 4 || lanes == most_lanes);

template <class T>
using PerTriangle = std::array<T, chunk_size>;

/// Edge i faces corner i, and is not negative inside.
struct alignas(Floats) Chunk {
  /// At the first sample of the first block, and the change for each sample across and down.
  std::array<PerTriangle<std::int32_t>, 3> edge;
  std::array<PerTriangle<std::int32_t>, 3> across;
  std::array<PerTriangle<std::int32_t>, 3> down;
  /// The first corner's depth, and the change for each unit of edges 1 and 2.
  std::array<PerTriangle<float>, 3> depth;
  PerTriangle<float> inverse_area;
  PerTriangle<std::int32_t> first_sample;
  PerTriangle<std::int32_t> columns;
  PerTriangle<std::int32_t> rows;
  /// The slots of the triangles that may cover a sample.
  PerTriangle<std::uint8_t> visible;
  int visible_count = 0;
};

int subsample_bits(const Film& film) {
  int bits = 0;
  while ((2 * film.stride) << (bits + 1) <= coordinate_range) {
    ++bits;
  }
  return bits;
}

class TriangleSetup {
 public:
  explicit TriangleSetup(const Shot& shot)
      : bits_(subsample_bits(shot.film)),
        projection_(shot, static_cast<float>(1 << bits_)),
        last_((2 * shot.film.size - 1) << bits_),
        stride_(shot.film.stride) {}

  /// Fills the `lanes` slots from `slot` with the triangles of `batch` from `lane`.
  void add(const CornerBatch& batch, int lane, bool double_sided, Chunk& chunk, int slot) const {
    std::array<Floats3, 3> corners;
    std::array<Ints, 3> x;
    std::array<Ints, 3> y;
    for (int i = 0; i < 3; ++i) {
      const auto& axes = batch.coordinates[i];
      corners[i] = {load(&axes[0][lane]), load(&axes[1][lane]), load(&axes[2][lane])};
      x[i] = rounded(projection_.x(corners[i]));
      y[i] = rounded(projection_.y(corners[i]));
    }
    const Ints left = first_sample(x);
    const Ints right = last_sample(x);
    const Ints top = first_sample(y);
    const Ints bottom = last_sample(y);
    // With y down, this is positive for a counter-clockwise triangle.
    const Ints area = (x[2] - x[0]) * (y[1] - y[0]) - (x[1] - x[0]) * (y[2] - y[0]);
    const Ints facing = double_sided ? abs(area) : area;
    // Here and below, a negative number rules a triangle or a sample out.
    Ints hidden = (right - left) | (bottom - top) | (facing - 1);
    const std::array<Edge, 3> edges = edges_at(x, y, area >> 31, left, top);
    // In a dense mesh most triangles slip between the samples, and are cheapest to drop here.
    const Ints small = ~((left + 1 - right) | (top + 1 - bottom));
    hidden |= small & misses_first_samples(edges);
    if (all(hidden < 0)) {
      return;
    }

    const Ints column = left >> block_width_bits;
    const Ints row = top >> 1;
    const Ints skipped_columns = left - (column << block_width_bits);
    const Ints skips_a_row = -(top & 1);
    for (int i = 0; i < 3; ++i) {
      const Edge& edge = edges[i];
      (edge.value - edge.across * skipped_columns - (edge.down & skips_a_row))
          .store_aligned(&chunk.edge[i][slot]);
      edge.across.store_aligned(&chunk.across[i][slot]);
      edge.down.store_aligned(&chunk.down[i][slot]);
    }
    const Floats inverse_area = Floats(1) / to_float(max(facing, Ints(1)));
    const Floats depth = projection_.z(corners[0]);
    depth.store_aligned(&chunk.depth[0][slot]);
    ((projection_.z(corners[1]) - depth) * inverse_area).store_aligned(&chunk.depth[1][slot]);
    ((projection_.z(corners[2]) - depth) * inverse_area).store_aligned(&chunk.depth[2][slot]);
    inverse_area.store_aligned(&chunk.inverse_area[slot]);
    (row * (stride_ * pixel_samples) + column * lanes).store_aligned(&chunk.first_sample[slot]);
    ((right >> block_width_bits) - column + 1).store_aligned(&chunk.columns[slot]);
    ((bottom >> 1) - row + 1).store_aligned(&chunk.rows[slot]);

    int count = chunk.visible_count;
    for (const std::int32_t all_ones : to_lanes(~hidden >> 31)) {
      chunk.visible[count] = static_cast<std::uint8_t>(slot++);
      count -= all_ones;
    }
    chunk.visible_count = count;
  }

  /// The area of a sample's cell, as edge functions measure it.
  float sample_area() const { return static_cast<float>(1 << (2 * bits_)); }

 private:
  /// An edge function at one sample, and its change for each sample across and down.
  struct Edge {
    Ints value;
    Ints across;
    Ints down;
  };

  /// `flip` is all ones for a triangle that is seen from behind.
  std::array<Edge, 3> edges_at(const std::array<Ints, 3>& x, const std::array<Ints, 3>& y, Ints flip,
                               Ints column, Ints row) const {
    const auto edge = [&](int from, int to) {
      const Ints across = ((y[to] - y[from]) ^ flip) - flip;
      const Ints down = ((x[from] - x[to]) ^ flip) - flip;
      // A sample on an edge belongs to just one of the two triangles that share the edge.
      const Ints tie = select(across == 0, down, across) >> 31;
      return Edge{across * ((column << bits_) - x[from]) + down * ((row << bits_) - y[from]) + tie,
                  across << bits_, down << bits_};
    };
    return {edge(1, 2), edge(2, 0), edge(0, 1)};
  }

  /// Negative where the 2x2 samples from the edges' own are all outside.
  static Ints misses_first_samples(const std::array<Edge, 3>& edges) {
    std::array<Ints, 4> outside = {0, 0, 0, 0};
    for (const Edge& edge : edges) {
      outside[0] |= edge.value;
      outside[1] |= edge.value + edge.across;
      outside[2] |= edge.value + edge.down;
      outside[3] |= edge.value + edge.across + edge.down;
    }
    return outside[0] & outside[1] & outside[2] & outside[3];
  }

  Ints first_sample(const std::array<Ints, 3>& at) const {
    return (max(min(min(at[0], at[1]), at[2]), Ints(0)) + ((1 << bits_) - 1)) >> bits_;
  }

  Ints last_sample(const std::array<Ints, 3>& at) const {
    return min(max(max(at[0], at[1]), at[2]), last_) >> bits_;
  }

  int bits_;
  Projection projection_;
  Ints last_;
  int stride_;
};

/// For `lanes` rows of a triangle, the first block that it can touch and the one after the last.
struct RowSpans {
  std::array<std::int32_t, lanes> begin;
  std::array<std::int32_t, lanes> end;

  RowSpans(const Chunk& chunk, int slot, int first_row) {
    constexpr float slack = 1.0F / 64;
    constexpr float last_column = (1 << block_width_bits) - 1;
    const Floats y = to_float((lane_numbers() + first_row) * 2);
    const Floats columns(static_cast<float>(chunk.columns[slot]));
    Floats low(0);
    Floats high = columns;
    for (int i = 0; i < 3; ++i) {
      const Floats across(static_cast<float>(chunk.across[i][slot]));
      const Floats down(static_cast<float>(chunk.down[i][slot]));
      const Floats best = to_float(Ints(chunk.edge[i][slot]) + to_int(y) * chunk.down[i][slot]) +
                          max(down, Floats(0)) + max(across, Floats(0)) * last_column;
      const Floats crossing = -best / (across * (last_column + 1));
      low = select(across > 0.0F, max(low, crossing + (1 - slack)), low);
      high = select(across < 0.0F, min(high, crossing + (1 + slack)), high);
    }
    begin = to_lanes(to_int(min(low, columns)));
    end = to_lanes(to_int(max(high, Floats(0))));
  }
};

/// Calls `block(sample, edges)` for each block that the triangle may cover.
template <class Block>
void walk(const Chunk& chunk, int slot, int row_samples, Block block) {
  const Ints lane_x = from_lanes<Ints>([](int lane) { return 2 * (lane / pixel_samples) + lane % 2; });
  const Ints in_lower_row = from_lanes<Ints>([](int lane) { return -(lane / 2 % 2); });
  std::array<Ints, 3> row_edges;
  std::array<Ints, 3> across;
  std::array<Ints, 3> down;
  for (int i = 0; i < 3; ++i) {
    across[i] = chunk.across[i][slot];
    down[i] = chunk.down[i][slot];
    row_edges[i] = across[i] * lane_x + (down[i] & in_lower_row) + chunk.edge[i][slot];
    across[i] <<= block_width_bits;
    down[i] <<= 1;
  }
  const int columns = chunk.columns[slot];
  const int rows = chunk.rows[slot];
  std::ptrdiff_t row_sample = chunk.first_sample[slot];
  const auto walk_row = [&](std::array<Ints, 3> edges, int begin, int end) {
    for (std::ptrdiff_t column = begin; column < end; ++column) {
      block(row_sample + column * lanes, edges);
      edges = {edges[0] + across[0], edges[1] + across[1], edges[2] + across[2]};
    }
    row_edges = {row_edges[0] + down[0], row_edges[1] + down[1], row_edges[2] + down[2]};
    row_sample += row_samples;
  };
  if (columns <= wide_triangle) {
    for (int row = 0; row < rows; ++row) {
      walk_row(row_edges, 0, columns);
    }
    return;
  }
  for (int first = 0; first < rows; first += lanes) {
    const RowSpans spans(chunk, slot, first);
    for (int i = 0; i < lanes && first + i < rows; ++i) {
      const Ints skip(spans.begin[i]);
      walk_row(
          {row_edges[0] + across[0] * skip, row_edges[1] + across[1] * skip, row_edges[2] + across[2] * skip},
          spans.begin[i], spans.end[i]);
    }
  }
}

/// A number that varies over a triangle, as a function of its edges 1 and 2.
struct Gradient {
  Floats base;
  Floats per_edge_1;
  Floats per_edge_2;

  static Gradient between(float a, float b, float c, float inverse_area) {
    return {a, (b - a) * inverse_area, (c - a) * inverse_area};
  }

  Floats at(const std::array<Ints, 3>& edges) const {
    return base + to_float(edges[1]) * per_edge_1 + to_float(edges[2]) * per_edge_2;
  }
};

/// Depths are positive floats, whose bits sort as integers do. A sample outside gets a negative one.
Ints depth_inside(const Gradient& depth, const std::array<Ints, 3>& edges) {
  return bits_of(depth.at(edges)) | ((edges[0] | edges[1] | edges[2]) & INT32_MIN);
}

Gradient depth_of(const Chunk& chunk, int slot) {
  return {chunk.depth[0][slot], chunk.depth[1][slot], chunk.depth[2][slot]};
}

void fill_opaque(const Film& film, const Chunk& chunk, int first_triangle) {
  std::int32_t* const depths = film.depths;
  std::int32_t* const triangles = film.triangles;
  const int row_samples = film.stride * pixel_samples;
  for (const int slot : std::span(chunk.visible.data(), chunk.visible_count)) {
    const Gradient depth = depth_of(chunk, slot);
    const Ints name(first_triangle + slot + 1);
    walk(chunk, slot, row_samples, [&](std::ptrdiff_t sample, const std::array<Ints, 3>& edges) {
      const Ints here = depth_inside(depth, edges);
      const Ints nearest = load(depths + sample);
      max(here, nearest).store_unaligned(depths + sample);
      select(here > nearest, name, load(triangles + sample)).store_unaligned(triangles + sample);
    });
  }
}

/// The alpha of one triangle at any of its samples.
class TriangleAlpha {
 public:
  TriangleAlpha(const Subject& subject, const Surface& surface, int triangle, float inverse_area,
                float sample_area)
      : sampler_(surface.alpha), levels_(ImageView{}) {
    const std::uint32_t* corners = subject.indices + 3 * std::ptrdiff_t{triangle};
    const PosedVertex& a = subject.vertices[corners[0]];
    const PosedVertex& b = subject.vertices[corners[1]];
    const PosedVertex& c = subject.vertices[corners[2]];
    const float factor = surface.material.base_color.w;
    tint_ = Gradient::between(a.color.w * factor, b.color.w * factor, c.color.w * factor, inverse_area);
    if (sampler_.pyramid == nullptr) {
      return;
    }
    const auto place = [&](const PosedVertex& vertex) {
      const Vec2 uv = vertex.uvs[sampler_.use.uv_set];
      const Point moved = sampler_.use.uv_transform({uv.x, uv.y});
      return Vec2{static_cast<float>(moved.x), static_cast<float>(moved.y)};
    };
    const std::array<Vec2, 3> uv = {place(a), place(b), place(c)};
    u_ = Gradient::between(uv[0].x, uv[1].x, uv[2].x, inverse_area);
    v_ = Gradient::between(uv[0].y, uv[1].y, uv[2].y, inverse_area);
    const ImageView& image = sampler_.pyramid->levels[0];
    const float texels_a_sample = std::abs(cross(uv[1] - uv[0], uv[2] - uv[0])) * inverse_area * sample_area *
                                  static_cast<float>(image.width * image.height);
    smooth_ = texels_a_sample < 1 && !sampler_.use.nearest;
    // One level finer than the samples, so that the grids of the two do not beat.
    levels_ =
        Levels(sampler_.pyramid->levels[to_lanes(mip_level(texels_a_sample / 4, *sampler_.pyramid))[0]]);
  }

  Floats at(const std::array<Ints, 3>& edges) const {
    if (sampler_.pyramid == nullptr) {
      return tint_.at(edges);
    }
    const Floats2 uv = {u_.at(edges), v_.at(edges)};
    if (smooth_) {
      return tint_.at(edges) * Footprint(levels_, sampler_.use, uv, false).value(3);
    }
    return tint_.at(edges) * (channel(nearest_texels(levels_, sampler_.use, uv), 3) * (1 / full_byte));
  }

 private:
  const Sampler& sampler_;
  Levels levels_;
  Gradient tint_;
  Gradient u_;
  Gradient v_;
  bool smooth_ = false;
};

/// For surfaces that alpha cuts or blends, and for every surface of a layered picture.
void fill_with_alpha(const Shot& shot, const Surface& surface, const Chunk& chunk, int first_triangle,
                     float sample_area) {
  const Film film = shot.film;
  const bool layered = shot.subject.layered;
  const bool blends = surface.material.alpha_mode == AlphaMode::blend;
  // Filtering can round an alpha of exactly the cutoff to just below it.
  const Floats cutoff((blends ? faintest : surface.material.alpha_cutoff) - 1e-6F);
  for (const int slot : std::span(chunk.visible.data(), chunk.visible_count)) {
    const int triangle = first_triangle + slot;
    const Gradient depth = depth_of(chunk, slot);
    const TriangleAlpha alpha(shot.subject, surface, triangle, chunk.inverse_area[slot], sample_area);
    walk(chunk, slot, film.stride * pixel_samples,
         [&](std::ptrdiff_t sample, const std::array<Ints, 3>& edges) {
           const Ints here = depth_inside(depth, edges);
           const Ints nearest = load(film.depths + sample);
           auto wins = here > nearest;
           if (layered) {
             wins = wins & (load(film.ceilings + sample) > here);
           }
           if (!any(wins)) {
             return;
           }
           Floats opacity(1);
           if (surface.cuts_out) {
             opacity = alpha.at(edges);
             wins = wins & for_ints(opacity >= cutoff);
           }
           select(wins, here, nearest).store_unaligned(film.depths + sample);
           select(wins, Ints(triangle + 1), load(film.triangles + sample))
               .store_unaligned(film.triangles + sample);
           if (layered) {
             select(for_floats(wins), blends ? saturated(opacity) : Floats(1), load(film.opacities + sample))
                 .store_unaligned(film.opacities + sample);
           }
         });
  }
}

}  // namespace

void rasterise(const Shot& shot) {
  const TriangleSetup setup(shot);
  Chunk chunk;
  for (const Surface& surface : shot.subject.surfaces) {
    const int count = static_cast<int>(surface.part.triangle_count);
    const CornerBatch* batches = shot.subject.corners + surface.first_batch;
    for (int first = 0; first < count; first += chunk_size) {
      chunk.visible_count = 0;
      for (int slot = 0; slot < chunk_size && first + slot < count; slot += lanes) {
        setup.add(batches[(first + slot) / most_lanes], slot % most_lanes, surface.material.double_sided,
                  chunk, slot);
      }
      const int first_triangle = static_cast<int>(surface.part.first_triangle) + first;
      if (surface.cuts_out || shot.subject.layered) {
        fill_with_alpha(shot, surface, chunk, first_triangle, setup.sample_area());
      } else {
        fill_opaque(shot.film, chunk, first_triangle);
      }
    }
  }
}

bool peel(const Shot& shot) {
  const Film& film = shot.film;
  Ints open(0);
  for (int y = shot.area.min.y; y < shot.area.max.y; ++y) {
    for (int x = shot.area.min.x; x < shot.area.max.x; x += block_pixels) {
      const int sample = (y * film.stride + x) * pixel_samples;
      const Ints depth = load(film.depths + sample);
      const Floats arriving = load(film.transmittances + sample);
      const Floats opacity = select(for_floats(depth > 0), load(film.opacities + sample), Floats(0));
      const Floats passing = arriving * (Floats(1) - opacity);
      const Floats leaving = select(passing < faintest, Floats(0), passing);
      const Ints ceiling = select(for_ints(leaving > 0.0F), depth, Ints(0));
      (arriving - leaving).store_unaligned(film.opacities + sample);
      leaving.store_unaligned(film.transmittances + sample);
      ceiling.store_unaligned(film.ceilings + sample);
      open |= ceiling;
    }
  }
  return any(open != 0);
}

}  // namespace hariko::HARIKO_ISA
