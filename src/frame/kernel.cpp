#include "frame/kernel.h"

#include "frame/block_lanes.h"
#include "polygon/fringe.h"

// The stages of a small frame must meet in one function to stay in registers, unless size matters more.
#ifdef __OPTIMIZE_SIZE__
#define HARIKO_STAGE
#define HARIKO_ENTRY
#else
#define HARIKO_STAGE [[gnu::always_inline]] inline
#define HARIKO_ENTRY [[gnu::flatten]]
#endif

namespace hariko::HARIKO_ISA {
namespace {

using namespace blockwise;

/// Two parabolas a cycle, reaching a sixteenth of `height`.
Lanes wave_at(const Wave& wave, Vectors points, Lanes height) {
  const Lanes cycles = dot(spread(wave.frequency), points) + Lanes(wave.phase);
  // Adding this pushes the fraction out of a float.
  const Lanes whole(0x1.8p23F);
  const Lanes part = cycles - ((cycles + whole) - whole);
  return part * height * xsimd::max(Lanes(0.5F) - xsimd::abs(part), Lanes(0));
}

/// These two fill each block's `placed`, and are false if a point is too far.
HARIKO_STAGE bool size(auto ring, const Sizing& sizing, TracedBlock* __restrict blocks,
                       Block* __restrict sized) {
  Flags in_reach(true);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      const auto point_of = [&](const ShapeBlock& block) {
        return scaled(load_part(block.fractions, lane), sizing.size) +
               scaled(load_part(block.offsets, lane), sizing.offset_scale);
      };
      Vectors point = point_of(sizing.shape[i]);
      if (sizing.target != nullptr) {
        point = point * Lanes(1 - sizing.morph) + point_of(sizing.target[i]) * Lanes(sizing.morph);
      }
      in_reach = in_reach & is_in_reach(point);
      store_part(sized[i], lane, point);
      store_part(blocks[i].placed, lane, point);
    }
  }
  return bits_of(in_reach) == first_lanes(lanes);
}

HARIKO_STAGE bool place(auto ring, const Block* sized, const Placement& how, TracedBlock* __restrict blocks) {
  const bool wobbles = how.wave_height != 0;
  const Lanes height(16 * how.wave_height);
  Flags in_reach(true);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      Vectors point = load_part(sized[i], lane);
      if (wobbles) {
        point = point + Vectors{wave_at(how.waves[0], point, height), wave_at(how.waves[1], point, height)};
      }
      point = spread(how.x_axis) * point.x + spread(how.y_axis) * point.y + spread(how.origin);
      in_reach = in_reach & is_in_reach(point);
      store_part(blocks[i].placed, lane, point);
    }
  }
  return bits_of(in_reach) == first_lanes(lanes);
}

/// Finds the step from each point to the next, and its length.
HARIKO_STAGE void measure(auto ring, TracedBlock* blocks) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      const Vectors point = load_part(blocks[i].placed, lane);
      const Vectors step = after(point, load_part(blocks[ring.next(i)].placed, lane)) - point;
      store_part(blocks[i].steps, lane, step);
      xsimd::sqrt(dot(step, step)).store_unaligned(&blocks[i].lengths[lane]);
    }
  }
}

/// Turns both edges of an open track across its ends, so that those are mitred as any corner is.
HARIKO_STAGE void close_ends(const Track& track) {
  const auto cross_at = [&](std::size_t slot, std::size_t pair, float way) {
    const Vec2 step = (point_at(track.blocks, pair, inner) - point_at(track.blocks, pair, outer)) * way;
    TracedBlock& block = track.blocks[slot / block_pairs];
    block.steps.set(lane_of(slot, outer), step);
    block.steps.set(lane_of(slot, inner), -step);
    block.lengths[lane_of(slot, outer)] = block.lengths[lane_of(slot, inner)] = length(step);
  };
  cross_at(track.lead_in(), 0, -1);
  cross_at(track.pairs - 1, track.pairs - 1, 1);
}

/// Puts `near` at `distance` to the left of each edge and `far` as much to its right. Flags the corners that
/// are sharp, where those are of no use, and returns 0 if there are none.
///
/// This is `fringe::mitre` with one division in place of two in a row, for which a small frame would wait.
HARIKO_STAGE unsigned mitre(auto ring, float distance, TracedBlock* blocks) {
  // One plus the cosine of the sharpest turn that is mitred.
  const Lanes least_closeness(2 / (1 + fringe::spike_slope * fringe::spike_slope));
  unsigned flaws = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    TracedBlock& block = blocks[i];
    const TracedBlock& previous = blocks[ring.previous(i)];
    unsigned sharp = 0;
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      const Vectors out = load_part(block.steps, lane);
      const Vectors in = before(load_part(previous.steps, lane), out);
      const Lanes out_length = load(&block.lengths[lane]);
      const Lanes in_length = before(load(&previous.lengths[lane]), out_length);
      const Lanes lengths = in_length * out_length;
      const Lanes closeness = lengths + dot(in, out);
      const Vectors along = (in * out_length + out * in_length) * (Lanes(distance) / closeness);
      const Vectors corner = load_part(block.placed, lane);
      store_part(block.near, lane, {corner.x - along.y, corner.y + along.x});
      store_part(block.far, lane, {corner.x + along.y, corner.y - along.x});
      sharp |= bits_of(closeness <= xsimd::max(lengths * least_closeness, Lanes(1e-20F)));
    }
    block.sharp = slots_among(sharp, i, ring.pairs());
    flaws |= block.sharp;
  }
  return flaws;
}

/// Whether the outer edge runs counter-clockwise.
HARIKO_STAGE bool turns_left(auto ring, const TracedBlock* blocks) {
  const Vectors first = spread(blocks[0].placed[0]);
  Lanes areas(0);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Lanes area = cross(load_part(blocks[i].placed, 0) - first, load_part(blocks[i].steps, 0));
    areas += xsimd::select(lanes_before(i, ring.pairs()), area, Lanes(0));
  }
  std::array<float, part_size> sums;
  areas.store_unaligned(sums.data());
  return (sums[0] + sums[1]) + (sums[2] + sums[3]) >= 0;
}

/// Moves the inner edge to `distance` on the left of the outer. False if a notch spikes or an edge vanishes.
HARIKO_STAGE bool inset(auto ring, float distance, TracedBlock* blocks, Block* sized) {
  mitre(ring, distance, blocks);
  unsigned flaws = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vectors corner = load_part(blocks[i].near, 0);
    const Vectors out = load_part(blocks[i].steps, 0);
    const Vectors in = before(load_part(blocks[ring.previous(i)].steps, 0), out);
    const Vectors step = after(corner, load_part(blocks[ring.next(i)].near, 0)) - corner;
    const unsigned notches = blocks[i].sharp & bits_of(cross(in, out) * Lanes(distance) <= Lanes(0));
    const unsigned vanished = ~bits_of((dot(step, out) > Lanes(0)) & is_in_reach(corner));
    flaws |= slots_among((notches | vanished) & first_lanes(block_pairs), i, ring.pairs());
    store_inner(sized[i], corner);
  }
  return flaws == 0;
}

/// From each point to the other of its pair.
Vectors across(const TracedBlock& block, std::size_t lane) {
  return load_opposite(block.placed, lane) - load_part(block.placed, lane);
}

/// A glance at the first block, which spares a thick band the measuring.
bool may_be_hairline(const Track& track) {
  const Vectors widths = across(track.blocks[0], 0);
  return bits_of(dot(widths, widths) < Lanes(6 * track.fringe * track.fringe)) != 0;
}

/// The least and the most that the band is thick, at either end of any segment.
HARIKO_STAGE std::array<float, 2> thickness_range(auto ring, const TracedBlock* blocks) {
  Lanes least(farthest_placed);
  Lanes most(0);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vectors widths = across(blocks[i], 0);
    const Vectors step = load_part(blocks[i].steps, 0);
    const Lanes start = xsimd::abs(cross(step, widths));
    const Lanes end = xsimd::abs(cross(step, after(widths, across(blocks[ring.next(i)], 0))));
    const Lanes scale = Lanes(1) / xsimd::max(load(blocks[i].lengths.data()), Lanes(1e-18F));
    const Flags exists = lanes_before(i, ring.links());
    least = xsimd::min(least, xsimd::select(exists, xsimd::min(start, end) * scale, least));
    most = xsimd::max(most, xsimd::select(exists, xsimd::max(start, end) * scale, most));
  }
  // Turning a group of four brings its extremes to every lane.
  for (int turn = 0; turn < 3; ++turn) {
    least = xsimd::min(least, after(least, least));
    most = xsimd::max(most, after(most, most));
  }
  return {least.get(0), most.get(0)};
}

/// Makes a hairline of a thin track, unless it is too uneven for one alpha.
HARIKO_STAGE void spread_cores(auto ring, Track& track) {
  // Keeps the cores apart at a thickness of one fringe, where round-off would cross them.
  constexpr float margin = 1.0F / 256;
  const auto [least, most] = thickness_range(ring, track.blocks);
  const float thinnest = least - (most - least) / 16;
  if (!(thinnest < track.fringe * (1 + 2 * margin) && most < 2 * least && least > margin * track.fringe)) {
    return;
  }
  // The cores meet where the band is thinnest at the second of these.
  const float mean = (least + most) / (2 * track.fringe);
  track.strength = std::min(std::min(mean, 2 * thinnest / (track.fringe + thinnest)), 1.0F);
  track.spread = 1 / track.strength - 1 + margin;
  const Lanes spread(track.spread);
  for (TracedBlock& block : std::span(track.blocks, ring.size())) {
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      const Vectors widths = across(block, lane);
      store_part(block.near, lane, load_part(block.near, lane) - widths * by_edge(Lanes(0), spread, lane));
      store_part(block.far, lane, load_part(block.far, lane) - widths * by_edge(spread, Lanes(0), lane));
    }
  }
}

/// A bit for each quad between two lines whose two triangles are both counter-clockwise, as seen with
/// `near` on the left if `way` is 0, or on the right if it is -0.
unsigned upright_quads(Vectors near, Vectors next_near, Vectors far, Vectors next_far, Lanes way) {
  const Vectors to_near = after(near, next_near) - far;
  const Vectors diagonal = {to_near.x ^ way, to_near.y ^ way};
  const Vectors along = after(far, next_far) - far;
  const Vectors side = near - far;
  return bits_of((along.x * diagonal.y > along.y * diagonal.x) & (diagonal.x * side.y > diagonal.y * side.x));
}

/// Returns 0 if no link has a flipped triangle.
HARIKO_STAGE unsigned flag_flipped(auto ring, const Track& track, TracedBlock* blocks) {
  const Lanes way(track.reversed ? -0.0F : 0.0F);
  const bool fringed = track.fringe > 0;
  unsigned flaws = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    TracedBlock& block = blocks[i];
    const TracedBlock& next = blocks[ring.next(i)];
    const unsigned core = upright_quads(load_part(block.far, 0), load_part(next.far, 0),
                                        load_opposite(block.near, 0), load_opposite(next.near, 0), way);
    unsigned flipped = ~core & first_lanes(block_pairs);
    for (std::size_t lane = 0; fringed && lane < block_points; lane += part_size) {
      flipped |=
          first_lanes(lanes) ^ upright_quads(load_part(block.near, lane), load_part(next.near, lane),
                                             load_part(block.far, lane), load_part(next.far, lane), way);
    }
    block.flipped = slots_among(flipped, i, ring.links());
    flaws |= block.flipped;
  }
  return flaws;
}

/// Stores a lane of each of four vectors side by side, for each of the four ribs of a block.
void store_across(Lanes a, Lanes b, Lanes c, Lanes d, float* out) {
  constexpr std::size_t rib = 4 * sizeof(Vertex) / sizeof(float);
  store_halves(zip_low(zip_low(a, c), zip_low(b, d)), out);
  store_halves(zip_high(zip_low(a, c), zip_low(b, d)), out + rib);
  store_halves(zip_low(zip_high(a, c), zip_high(b, d)), out + 2 * rib);
  store_halves(zip_high(zip_high(a, c), zip_high(b, d)), out + 3 * rib);
}

/// Without a fringe, a rib is a pair's two points.
[[gnu::noinline]] void write_bare_ribs(const Track& track, const Paint& paint, MeshWriter& writer) {
  for (std::size_t i = 0; i < track.pairs; ++i) {
    std::array<Color, 2> colors = paint.cores;
    if (paint.colors != nullptr) {
      const ColorBlock& block = paint.colors[i / block_pairs];
      colors = {block.far[lane_of(i, outer)], block.near[lane_of(i, inner)]};
    }
    writer.add_vertex(point_at(track.blocks, i, outer), colors[outer], paint.texel);
    writer.add_vertex(point_at(track.blocks, i, inner), colors[inner], paint.texel);
  }
}

/// Twice the point between each pair, in the lanes of both edges.
Vectors doubled_middle(const TracedBlock& block) {
  return load_part(block.placed, 0) + load_opposite(block.placed, 0);
}

/// The texture of the segments that leave the ribs, or of those that reach them.
struct Texturing {
  Texture texture;
  const float* distances;
  bool leaving;
};

/// `texturing` may be null.
HARIKO_STAGE void write_fringed_ribs(auto ring, const Track& track, const Paint& paint,
                                     const Texturing* texturing, MeshWriter& writer) {
  static_assert(sizeof(Vertex) == 5 * sizeof(float));
  const Vec2 uv = {paint.texel.x, writer.v(paint.texel.y)};
  std::uint64_t last_uv = 0;
  std::memcpy(&last_uv, &uv, sizeof uv);
  const float outer_v = writer.v(1);
  const TracedBlock* blocks = track.blocks;
  const ColorBlock* colors = paint.colors;
  const Lanes core = broadcast(paint.cores[outer]);
  const Lanes inner_core = broadcast(paint.cores[inner]);
  const Lanes rim = core & broadcast(fringe::transparent({}));
  const Lanes inner_rim = paint.fill.a > 0 ? broadcast(paint.fill) : rim;
  Vertex* ribs = writer.next_vertex();
  writer.wrote_vertices(4 * ring.pairs());
  for (std::size_t i = 0; i < ring.size(); ++i, ribs += 4 * block_pairs) {
    for (std::size_t lane = 0; lane < block_points; lane += part_size) {
      const Vectors near = load_part(blocks[i].near, lane);
      const Vectors far = load_part(blocks[i].far, lane);
      const Lanes near_colors =
          colors == nullptr ? by_edge(rim, inner_core, lane) : load(&colors[i].near[lane]);
      const Lanes far_colors =
          colors == nullptr ? by_edge(core, inner_rim, lane) : load(&colors[i].far[lane]);
      auto* out = reinterpret_cast<float*>(ribs + 2 * lane / block_pairs);
      Vectors near_uv = spread(uv);
      if (texturing != nullptr) {
        const Vectors here = doubled_middle(blocks[i]);
        const Vectors from =
            texturing->leaving ? here : before(doubled_middle(blocks[ring.previous(i)]), here);
        const Vectors to = texturing->leaving ? after(here, doubled_middle(blocks[ring.next(i)])) : here;
        const Vectors forward = fringe::edge_between(from, to).direction;
        const float* distances = texturing->distances + i * block_pairs;
        const Lanes distance = load_fours(distances, distances);
        const auto u_at = [&](Vectors point) {
          return texturing->texture.u_at(distance, point - here * Lanes(0.5F), forward);
        };
        near_uv = {u_at(near), by_edge(Lanes(outer_v), Lanes(1 - outer_v), lane)};
        store_across(far.y, far_colors, u_at(far), near_uv.y, out + 6);
      }
      store_across(near.x, near.y, near_colors, near_uv.x, out);
      store_across(near_uv.y, far.x, far.y, far_colors, out + 4);
    }
    for (std::size_t half = 0; texturing == nullptr && half < block_points; ++half) {
      std::memcpy(static_cast<void*>(&ribs[2 * half + 1].uv), &last_uv, sizeof last_uv);
    }
  }
}

const std::uint16_t* pattern_of(const Track& track, const MeshWriter& writer) {
  return fringe::link_pattern(track.fringe > 0, writer.format().clockwise != track.reversed);
}

HARIKO_STAGE void write_run(const std::uint16_t* pattern, bool fringed, std::uint32_t first,
                            std::uint32_t count, MeshWriter& writer) {
  for (std::uint32_t done = 0; done < count; done += fringe::max_links) {
    link_ribs(writer, pattern, first + done * fringe::rib_size(fringed),
              std::min(count - done, fringe::max_links) * fringe::link_size(fringed));
  }
}

template <class Index>
void store_link(const std::uint16_t* __restrict pattern, std::int16_t rib_size, Index from, Index to,
                Index* __restrict out) {
  const auto before_to = static_cast<Index>(to - rib_size);
  for (std::size_t i = 0; i < 32; ++i) {
    out[i] = static_cast<Index>(pattern[i] +
                                (static_cast<std::int16_t>(pattern[i]) < rib_size ? from : before_to));
  }
}

/// Links the ribs that start at any two vertices.
HARIKO_STAGE void link_apart(const std::uint16_t* pattern, bool fringed, std::uint32_t from, std::uint32_t to,
                             MeshWriter& writer) {
  const auto rib_size = static_cast<std::int16_t>(fringe::rib_size(fringed));
  std::uint8_t* out = writer.next_index();
  writer.wrote_indices(fringe::link_size(fringed));
  if (writer.format().index_width == IndexWidth::bits16) {
    store_link<std::uint16_t>(pattern, rib_size, from, to, reinterpret_cast<std::uint16_t*>(out));
  } else {
    store_link(pattern, rib_size, from, to, reinterpret_cast<std::uint32_t*>(out));
  }
}

HARIKO_STAGE void link_pairs(const Track& track, std::size_t pairs, bool fringed, std::uint32_t first,
                             std::size_t from, std::size_t to, MeshWriter& writer) {
  const std::uint16_t* pattern = pattern_of(track, writer);
  const std::uint32_t rib_size = fringe::rib_size(fringed);
  write_run(pattern, fringed, first + from * rib_size, std::min(to, pairs - 1) - from, writer);
  if (to == pairs) {
    link_apart(pattern, fringed, first + (pairs - 1) * rib_size, first, writer);
  }
}

HARIKO_STAGE void write_clean(auto ring, const Track& track, const Paint& paint, MeshWriter& writer) {
  const std::uint32_t first = writer.next_id();
  if (track.fringe > 0) {
    write_fringed_ribs(ring, track, paint, nullptr, writer);
    link_pairs(track, ring.pairs(), true, first, 0, ring.links(), writer);
  } else {
    write_bare_ribs(track, paint, writer);
    link_pairs(track, ring.pairs(), false, first, 0, ring.links(), writer);
  }
}

/// All that follows the placing.
HARIKO_STAGE Trace trace(auto ring, bool may_be_thin, const Track& track, Track& given, const Paint& paint,
                         MeshWriter* writer) {
  measure(ring, track.blocks);
  if (!ring.closed()) {
    close_ends(track);
  }
  const unsigned sharp = mitre(ring, track.fringe * (track.reversed ? -0.5F : 0.5F), track.blocks);
  if (may_be_thin) {
    spread_cores(ring, given);
  }
  if ((sharp | flag_flipped(ring, track, track.blocks)) != 0) {
    return Trace::flawed;
  }
  if (writer == nullptr || (may_be_thin && given.strength < 1)) {
    return Trace::clean;
  }
  write_clean(ring, track, paint, *writer);
  return Trace::written;
}

HARIKO_ENTRY Trace draw(auto ring, const Block* sized, const Placement& placement, Track& given,
                        const Paint& paint, MeshWriter* writer) {
  // Copied by fields, as a wider load would wait for the caller's stores.
  const Track track = {given.blocks, ring.pairs(), given.fringe, given.reversed, ring.closed()};
  if (!place(ring, sized, placement, track.blocks)) {
    return Trace::too_far;
  }
  // Apart, the two leave a thick band's points in registers.
  return may_be_hairline(track) ? trace(ring, true, track, given, paint, writer)
                                : trace(ring, false, track, given, paint, writer);
}

}  // namespace

HARIKO_ENTRY Sized size_shape(const Sizing& sizing, Block* sized, TracedBlock* work) {
  return on_ring(sizing.pairs, true, [&](auto ring) {
    Sized result = {.in_reach = size(ring, sizing, work, sized)};
    if (sizing.thickness < 0) {
      const Block& first = sized[0];
      result.reversed = cross(first[lane_of(1, inner)] - first[lane_of(0, outer)],
                              first[lane_of(0, inner)] - first[lane_of(1, outer)]) > 0;
      return result;
    }
    measure(ring, work);
    result.reversed = turns_left(ring, work);
    result.mitred = inset(ring, result.reversed ? sizing.thickness : -sizing.thickness, work, sized);
    return result;
  });
}

bool place_track(const Block* sized, const Placement& placement, const Track& track) {
  return place(Ring<0>{track.pairs}, sized, placement, track.blocks);
}

void measure_track(const Track& track, float* distances) {
  const Ring<0> ring = {track.pairs};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vectors here = doubled_middle(track.blocks[i]);
    const Vectors step = after(here, doubled_middle(track.blocks[ring.next(i)])) - here;
    (xsimd::sqrt(dot(step, step)) * Lanes(0.5F)).store_unaligned(distances + i * block_pairs);
  }
  float sum = 0;
  for (std::size_t i = 0; i <= track.pairs; ++i) {
    sum += std::exchange(distances[i], sum);
  }
}

HARIKO_ENTRY Trace draw_track(const Block* sized, const Placement& placement, Track& track,
                              const Paint& paint, MeshWriter* writer) {
  return on_ring(track.pairs, track.closed,
                 [&](auto ring) { return draw(ring, sized, placement, track, paint, writer); });
}

HARIKO_ENTRY void write_track(const Track& track, const Paint& paint, MeshWriter& writer) {
  on_ring(track.pairs, track.closed, [&](auto ring) { write_clean(ring, track, paint, writer); });
}

void write_ribs(const Track& track, const Paint& paint, MeshWriter& writer) {
  write_fringed_ribs(Ring<0>{track.pairs}, track, paint, nullptr, writer);
}

void write_links(const Track& track, std::uint32_t first, std::uint32_t from, std::uint32_t to,
                 MeshWriter& writer) {
  link_pairs(track, track.pairs, true, first, from, to, writer);
}

HARIKO_ENTRY void write_textured(const Track& given, const Paint& paint, const Texture& texture,
                                 float* distances, MeshWriter& writer) {
  const Track track = given;
  const std::uint32_t first = writer.next_id();
  for (const bool leaving : {true, false}) {
    const Texturing texturing = {texture, distances, leaving};
    write_fringed_ribs(Ring<0>{track.pairs}, track, paint, &texturing, writer);
    // The first pair is reached after a whole lap.
    distances[0] = distances[track.pairs];
  }
  constexpr std::uint32_t rib_size = fringe::rib_size(true);
  const std::uint16_t* pattern = pattern_of(track, writer);
  for (std::size_t i = 0; i < track.links(); ++i) {
    const std::size_t next = i + 1 == track.pairs ? 0 : i + 1;
    link_apart(pattern, true, first + i * rib_size, first + (track.pairs + next) * rib_size, writer);
  }
}

}  // namespace hariko::HARIKO_ISA
