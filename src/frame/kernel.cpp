#include "frame/kernel.h"

#include "polygon/fringe.h"
#include "polygon/rib_kernel.h"

namespace hariko::HARIKO_ISA {
namespace {

using namespace frame;

constexpr auto step = static_cast<std::ptrdiff_t>(lanes);
constexpr std::array<float, Contours::most_lanes> lane_numbers = {0, 1, 2,  3,  4,  5,  6,  7,
                                                                  8, 9, 10, 11, 12, 13, 14, 15};
static_assert(lanes <= Contours::most_lanes);

Vectors points_at(Contour contour, std::ptrdiff_t i) {
  return load(contour.x + i, contour.y + i);
}

void store(Contour contour, std::ptrdiff_t i, Vectors points) {
  points.x.store_unaligned(contour.x + i);
  points.y.store_unaligned(contour.y + i);
}

Vectors spread(Vec2 point) {
  return {Floats(point.x), Floats(point.y)};
}

/// Two parabolas a cycle, from -1 to 1.
Floats wave_at(const Wave& wave, Vectors points) {
  const Floats cycles = dot(spread(wave.frequency), points) + Floats(wave.phase);
  // Adding this pushes the fraction out of a float.
  const Floats whole(0x1.8p23F);
  const Floats part = xsimd::clip(cycles - ((cycles + whole) - whole), Floats(-0.5F), Floats(0.5F));
  return Floats(16) * part * (Floats(0.5F) - xsimd::abs(part));
}

/// Stores the lines half a fringe to each side of a contour, and tells whether its corners allow that.
bool offset_contour(const Loop& loop, Contour contour, Contour to_left, Contour to_right) {
  const Floats half(loop.fringe / 2);
  Floats::batch_bool_type gentle(true);
  for (std::ptrdiff_t i = 0; i < loop.pairs; i += step) {
    const Vectors corner = points_at(contour, i);
    const auto in = fringe::edge_between(points_at(contour, i - 1), corner);
    const auto out = fringe::edge_between(corner, points_at(contour, i + 1));
    const Floats slope = fringe::slope(in.direction, out.direction);
    const Vectors offset = fringe::mitre(in.direction, slope) * half;
    store(to_left, i, corner + offset);
    store(to_right, i, corner - offset);
    gentle = gentle & (xsimd::abs(slope) <= Floats(fringe::spike_slope)) & (in.length > Floats(0));
  }
  to_left.set(loop.pairs, to_left[0]);
  to_right.set(loop.pairs, to_right[0]);
  return xsimd::all(gentle);
}

/// Whether both triangles of every quad between two lines are counter-clockwise.
Floats::batch_bool_type is_upright(Contour left, Contour right, std::ptrdiff_t i) {
  const Vectors pivot = points_at(right, i);
  const Vectors diagonal = points_at(left, i + 1) - pivot;
  return (cross(points_at(right, i + 1) - pivot, diagonal) > Floats(0)) &
         (cross(diagonal, points_at(left, i) - pivot) > Floats(0));
}

template <bool Fringed>
void write_ribs(const Loop& loop, std::span<const RibColors> colors, Vec2 texel, MeshWriter& writer) {
  constexpr std::uint32_t rib_size = fringe::rib_size(Fringed);
  const Floats u(texel.x);
  const Floats v(writer.v(texel.y));
  Floats paint[rib_parts<Fringed>];
  const auto mix_paint = [&](const RibColors& rib) {
    store_rib<Fringed>(paint, [&]<class Part>(Part) {
      const Floats color =
          Part::across(broadcast(rib[0]), broadcast(rib[1]), broadcast(rib[2]), broadcast(rib[3]));
      return Part::template pick<Part::v>(v, color);
    });
  };
  mix_paint(colors[0]);
  const std::array<Contour, 4> ribs = loop.ribs;
  const std::ptrdiff_t pairs = loop.pairs;
  Vertex* out = writer.next_vertex();
  for (std::ptrdiff_t i = 0; i < pairs; ++i, out += rib_size) {
    if (colors.size() > 1) {
      mix_paint(colors[i]);
    }
    const std::array<Vectors, 4> points = {spread(ribs[0][i]), spread(ribs[1][i]), spread(ribs[2][i]),
                                           spread(ribs[3][i])};
    store_rib<Fringed>(out, [&]<class Part>(Part) {
      const Floats xs = Part::across(points[0].x, points[1].x, points[2].x, points[3].x);
      const Floats ys = Part::across(points[0].y, points[1].y, points[2].y, points[3].y);
      return Part::painted(Part::pair(xs, ys), u, paint);
    });
  }
}

/// The last link leads to a rib past the end, which is the first.
template <class Index>
void close_links(MeshWriter& writer, std::uint32_t link_size, std::uint32_t first, std::uint32_t vertices) {
  auto* indices = reinterpret_cast<Index*>(writer.next_index()) - link_size;
  for (std::uint32_t i = 0; i < link_size; ++i) {
    const auto past_first = static_cast<Index>(indices[i] - first);
    indices[i] = static_cast<Index>(past_first >= vertices ? indices[i] - vertices : indices[i]);
  }
}

}  // namespace

void place(const Placement& placement, Contour fractions, Contour offsets, std::ptrdiff_t pairs,
           Contour placed) {
  const Vectors size = spread(placement.size);
  const Vectors mirror = spread(placement.mirror);
  const std::ptrdiff_t last = (pairs + step - 1) / step * step;
  for (std::ptrdiff_t i = -1; i <= last; i += step) {
    const Vectors fraction = points_at(fractions, i);
    const Vectors offset = points_at(offsets, i);
    Vectors point = {fraction.x * size.x + offset.x * mirror.x, fraction.y * size.y + offset.y * mirror.y};
    if (placement.wave_height != 0) {
      const Vectors sway = {wave_at(placement.waves[0], point), wave_at(placement.waves[1], point)};
      point = point + sway * Floats(placement.wave_height);
    }
    store(placed, i,
          spread(placement.x_axis) * point.x + spread(placement.y_axis) * point.y + spread(placement.origin));
  }
}

bool offset_loop(const Loop& loop) {
  const auto& ribs = loop.ribs;
  if (!offset_contour(loop, loop.left, ribs[0], ribs[1]) ||
      !offset_contour(loop, loop.right, ribs[2], ribs[3])) {
    return false;
  }
  Floats::batch_bool_type upright(true);
  for (std::ptrdiff_t i = 0; i < loop.pairs; i += step) {
    auto quads = is_upright(ribs[1], ribs[2], i);
    if (loop.fringe > 0) {
      quads = quads & is_upright(ribs[0], ribs[1], i) & is_upright(ribs[2], ribs[3], i);
    }
    const auto past_end = load(lane_numbers.data()) >= Floats(static_cast<float>(loop.pairs - i));
    upright = upright & (quads | past_end);
  }
  return xsimd::all(upright);
}

void write_loop(const Loop& loop, std::span<const RibColors> colors, Vec2 texel, MeshWriter& writer) {
  const bool fringed = loop.fringe > 0;
  const auto pairs = static_cast<std::uint32_t>(loop.pairs);
  const std::uint32_t rib_size = fringe::rib_size(fringed);
  const std::uint32_t link_size = fringe::link_size(fringed);
  const std::uint32_t first = writer.next_id();
  const std::uint16_t* pattern = fringe::link_pattern(fringed, writer.format().clockwise);
  for (std::uint32_t done = 0; done < pairs; done += fringe::max_links) {
    link_ribs(writer, pattern, first + done * rib_size,
              std::min(pairs - done, fringe::max_links) * link_size);
  }
  (fringed ? write_ribs<true> : write_ribs<false>)(loop, colors, texel, writer);
  writer.wrote_vertices(pairs * rib_size);
  const bool narrow = writer.format().index_width == IndexWidth::bits16;
  (narrow ? close_links<std::uint16_t> : close_links<std::uint32_t>)(writer, link_size, first,
                                                                     pairs * rib_size);
}

}  // namespace hariko::HARIKO_ISA
