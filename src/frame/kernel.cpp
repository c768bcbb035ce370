#include "frame/kernel.h"

#include "polygon/fringe.h"
#include "polygon/rib_kernel.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace frame;

static_assert(lanes <= ContourView::most_lanes);

Vectors points_at(Contour contour, std::ptrdiff_t i) {
  return load(contour.x + i, contour.y + i);
}

void store(Contour contour, std::ptrdiff_t i, Vectors points) {
  points.x.store_unaligned(contour.x + i);
  points.y.store_unaligned(contour.y + i);
}

Vectors spread(Vec2 point) {
  return {Lanes(point.x), Lanes(point.y)};
}

/// Repeats the first point after the last, and gives the last vector's neighbour a value.
void wrap(Contour contour, std::ptrdiff_t pairs) {
  contour.set((pairs + lanes - 1) / lanes * lanes, {});
  contour.set(pairs, contour[0]);
}

/// Two parabolas a cycle, from -1/16 to 1/16.
Lanes wave_at(const Wave& wave, Vectors points) {
  const Lanes cycles = dot(spread(wave.frequency), points) + Lanes(wave.phase);
  // Adding this pushes the fraction out of a float.
  const Lanes whole(0x1.8p23F);
  const Lanes part = cycles - ((cycles + whole) - whole);
  return part * xsimd::max(Lanes(0.5F) - xsimd::abs(part), Lanes(0));
}

/// Stores the direction in which a contour reaches each corner. Returns 0 unless a point repeats.
[[gnu::always_inline]] inline unsigned measure_contour(std::ptrdiff_t pairs, Contour contour, Contour ins) {
  unsigned faults = 0;
  for (std::ptrdiff_t i = 0; i < pairs; i += lanes) {
    auto in = fringe::edge_between(points_at(contour, i - 1), points_at(contour, i));
    store(ins, i, in.direction);
    faults |= bits_of(in.length == Lanes(0)) & first_lanes(pairs - i);
  }
  wrap(ins, pairs);
  return faults;
}

/// Stores the lines half a fringe to each side of a contour, whose directions are in `to_right` to begin
/// with. Returns 0 if its corners allow that.
[[gnu::always_inline]] inline unsigned offset_contour(const Loop& loop, Contour contour, Contour to_left,
                                                      Contour to_right) {
  const Lanes half(loop.fringe / 2);
  const std::ptrdiff_t pairs = loop.pairs;
  unsigned faults = 0;
  for (std::ptrdiff_t i = 0; i < pairs; i += lanes) {
    const Vectors corner = points_at(contour, i);
    const Vectors in = points_at(to_right, i);
    const Lanes slope = fringe::slope(in, points_at(to_right, i + 1));
    const Vectors offset = fringe::mitre(in, slope) * half;
    store(to_left, i, corner + offset);
    store(to_right, i, corner - offset);
    faults |= bits_of(xsimd::abs(slope) > Lanes(fringe::spike_slope)) & first_lanes(pairs - i);
  }
  wrap(to_left, pairs);
  wrap(to_right, pairs);
  return faults;
}

/// Whether both triangles of every quad between two lines are counter-clockwise.
Flags is_upright(Contour left, Contour right, std::ptrdiff_t i) {
  const Vectors pivot = points_at(right, i);
  const Vectors diagonal = points_at(left, i + 1) - pivot;
  return (cross(points_at(right, i + 1) - pivot, diagonal) > Lanes(0)) &
         (cross(diagonal, points_at(left, i) - pivot) > Lanes(0));
}

template <bool Fringed>
[[gnu::flatten]] void write_ribs(const Loop& loop, const LoopPaint& paint, MeshWriter& writer) {
  const Lanes u(paint.texel.x);
  const Lanes v(writer.v(paint.texel.y));
  const std::array<Contour, 4> lines = loop.ribs;
  const std::ptrdiff_t pairs = loop.pairs;
  const Color* rows = paint.rows;
  Vertex* out = writer.next_vertex();
  for (std::ptrdiff_t i = 0; i < pairs; i += lanes) {
    const auto colors = [&](std::size_t k) {
      return rows == nullptr ? broadcast(paint.uniform[k]) : load(rows + k * paint.stride + i);
    };
    const Ribs ribs = {
        {points_at(lines[0], i), points_at(lines[1], i), points_at(lines[2], i), points_at(lines[3], i)},
        {colors(0), colors(1), colors(2), colors(3)},
        {u, u, u, u},
        {v, v, v, v}};
    store_ribs<Fringed>(ribs, out + i * fringe::rib_size(Fringed));
  }
}

/// The last link leads to a rib past the end, which is the first.
template <class Index, std::uint32_t LinkSize>
void close_loop(const std::uint16_t* pattern, std::uint32_t first, MeshWriter& writer) {
  constexpr std::uint32_t rib_size = LinkSize / 6 + 1;
  const auto last = static_cast<Index>(writer.next_id() - rib_size);
  const auto wrapped = static_cast<Index>(first - rib_size);
  std::array<Index, 32> indices;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = static_cast<Index>(pattern[i] + (pattern[i] < rib_size ? last : wrapped));
  }
  std::memcpy(writer.next_index(), indices.data(), sizeof indices);
  writer.wrote_indices(LinkSize);
}

template <bool Fringed>
void write_with(const Loop& loop, const LoopPaint& paint, MeshWriter& writer) {
  constexpr std::uint32_t rib_size = fringe::rib_size(Fringed);
  constexpr std::uint32_t link_size = fringe::link_size(Fringed);
  const auto links = static_cast<std::uint32_t>(loop.pairs - 1);
  const std::uint32_t first = writer.next_id();
  const std::uint16_t* pattern = fringe::link_pattern(Fringed, writer.format().clockwise);
  write_ribs<Fringed>(loop, paint, writer);
  writer.wrote_vertices(loop.pairs * rib_size);
  for (std::uint32_t done = 0; done < links; done += fringe::max_links) {
    link_ribs(writer, pattern, first + done * rib_size,
              std::min(links - done, fringe::max_links) * link_size);
  }
  if (writer.format().index_width == IndexWidth::bits16) {
    close_loop<std::uint16_t, link_size>(pattern, first, writer);
  } else {
    close_loop<std::uint32_t, link_size>(pattern, first, writer);
  }
}

}  // namespace

void place(const Placement& how, const std::array<Contour, 4>& shape, std::ptrdiff_t pairs,
           const std::array<Contour, 2>& placed) {
  for (std::size_t edge = 0; edge < 2; ++edge) {
    const Contour fractions = shape[edge];
    const Contour offsets = shape[2 + edge];
    const Contour out = placed[edge];
    for (std::ptrdiff_t i = 0; i < pairs; i += lanes) {
      const Vectors fraction = points_at(fractions, i);
      Vectors point = {fraction.x * Lanes(how.size.x), fraction.y * Lanes(how.size.y)};
      if (how.mirror.x != 0) {
        const Vectors offset = points_at(offsets, i);
        point = point + Vectors{offset.x * Lanes(how.mirror.x), offset.y * Lanes(how.mirror.y)};
      }
      if (how.wave_height != 0) {
        point = point + Vectors{wave_at(how.waves[0], point), wave_at(how.waves[1], point)} *
                            Lanes(16 * how.wave_height);
      }
      store(out, i, spread(how.x_axis) * point.x + spread(how.y_axis) * point.y + spread(how.origin));
    }
    out.set(-1, out[pairs - 1]);
    wrap(out, pairs);
  }
}

bool offset_loop(const Loop& loop) {
  const std::array<Contour, 4> ribs = loop.ribs;
  unsigned faults = measure_contour(loop.pairs, loop.left, ribs[1]);
  faults |= measure_contour(loop.pairs, loop.right, ribs[3]);
  faults |= offset_contour(loop, loop.left, ribs[0], ribs[1]);
  faults |= offset_contour(loop, loop.right, ribs[2], ribs[3]);
  for (std::ptrdiff_t i = 0; i < loop.pairs; i += lanes) {
    Flags upright = is_upright(ribs[1], ribs[2], i);
    if (loop.fringe > 0) {
      upright = upright & is_upright(ribs[0], ribs[1], i) & is_upright(ribs[2], ribs[3], i);
    }
    faults |= ~bits_of(upright) & first_lanes(loop.pairs - i);
  }
  return faults == 0;
}

void write_loop(const Loop& loop, const LoopPaint& paint, MeshWriter& writer) {
  (loop.fringe > 0 ? write_with<true> : write_with<false>)(loop, paint, writer);
}

}  // namespace hariko::HARIKO_ISA
