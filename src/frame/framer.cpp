#include "frame/framer.h"

#include "core/cache.h"
#include "polygon/ribs.h"

namespace hariko {

using namespace frame;

namespace {

/// Up to this many blocks are worked on in the stack, which stays in the cache from one frame to the next.
constexpr std::size_t stack_blocks = 32;

Status validate(const FrameOptions& options) {
  if (!(options.fringe >= 0 && options.canvas_scale > 0 && std::isfinite(options.canvas_scale) &&
        options.fringe <= max_frame_extent * options.canvas_scale)) {
    return invalid_input(
        "the fringe must be from 0 to 1e9 mesh units, and the canvas scale finite and above 0");
  }
  const Wobble& wobble = options.wobble;
  if (!in_range(wobble.amplitude) || !(wobble.wavelength >= 1e-9F) || std::isinf(wobble.wavelength) ||
      !std::isfinite(wobble.time)) {
    return invalid_input("the wobble must be finite, with a wavelength above 0");
  }
  // A sum of sizes is in range only if each of them is.
  const float rest = std::abs(options.texel.x) + std::abs(options.texel.y) + std::abs(options.texture_rate) +
                     std::abs(options.texture_offset) + std::abs(options.morph) +
                     std::abs(options.reveal_from) + std::abs(options.reveal_to);
  return rest <= max_frame_extent ? Status{}
                                  : invalid_input("the texture, morph and reveal options must be within 1e9");
}

Status misplaced(const Affine& transform) {
  return is_finite(transform) ? too_far() : invalid_input("the transform is not finite");
}

Texture fit_texture(const FrameOptions& options, const Part& part) {
  float rate = options.texture_rate == 0 ? 1 / part.whole_length : options.texture_rate;
  if (part.whole_is_closed) {
    rate = static_cast<float>(fringe::seamless_rate(rate, part.whole_length));
  }
  return {options.texture_offset + part.distance * rate, rate};
}

Status reserve_ribs(std::size_t ribs, bool fringed, MeshWriter& writer) {
  return writer.reserve(ribs * fringe::rib_size(fringed), ribs * fringe::link_size(fringed));
}

/// Follows an open track that the kernel has just written, whose first rib was `ribs` ago. The link that
/// it lacks has left room.
void add_ends(const Track& track, std::size_t ribs, MeshWriter& writer) {
  if (!track.closed && track.fringe > 0) {
    constexpr std::uint32_t rib_size = fringe::rib_size(true);
    add_end(writer.next_id() - ribs * rib_size, false, track.reversed, writer);
    add_end(writer.next_id() - rib_size, true, track.reversed, writer);
  }
}

}  // namespace

PairColors Framer::shape_colors(std::size_t pair, const Job& job) const {
  const auto of = [&](const Layout& layout) {
    const std::span<const FramePair> pairs = layout.shape().pairs;
    const FramePair& given = pairs[pair % pairs.size()];
    return PairColors{given.outer_color, given.inner_color};
  };
  PairColors colors = of(layout_);
  if (job.target != nullptr) {
    colors = between(colors, of(*job.target), std::clamp(job.options.morph, 0.0F, 1.0F));
  }
  return {fringe::tinted(colors[outer], job.options.color), fringe::tinted(colors[inner], job.options.color)};
}

/// Of a pair of the track.
PairColors Framer::colors_of(std::size_t pair, const Job& job) const {
  if (job.part == nullptr) {
    return shape_colors(pair, job);
  }
  const Part::Place place = job.part->place_of(pair);
  return between(shape_colors(place.pair, job), shape_colors(place.pair + 1, job), place.fraction);
}

Status Framer::paint_cores(Job& job, bool all_white) {
  job.paint.cores = core_colors(job.paint.cores, job.paint.fill, job.track.strength);
  if (all_white) {
    return {};
  }
  HARIKO_GROW(colors_.assign(blocks_for(job.track.pairs), {}));
  for (std::size_t i = 0; i < job.track.pairs; ++i) {
    const PairColors cores = core_colors(colors_of(i, job), job.paint.fill, job.track.strength);
    ColorBlock& block = colors_[i / block_pairs];
    block.near[lane_of(i, outer)] = fringe::transparent(cores[outer]);
    block.far[lane_of(i, outer)] = cores[outer];
    block.near[lane_of(i, inner)] = cores[inner];
    block.far[lane_of(i, inner)] = inner_rim_color(cores[inner], job.paint.fill);
  }
  job.paint.colors = colors_.data();
  return {};
}

/// Fills `distances_`, and gives the whole length.
Result<float> Framer::measure(const Track& track) {
  HARIKO_GROW(distances_.resize((blocks_for(track.pairs) + 1) * block_pairs));
  HARIKO_KERNEL(measure_track)(track, distances_.data());
  return distances_[track.links()];
}

/// Leaves the part to draw in `revealed_`, already placed, and makes the track that part's.
[[gnu::noinline]] Status Framer::reveal(Job& job, const Placement& placement, Part& part) {
  if (!HARIKO_KERNEL(place_track)(layout_.sized(), placement, job.track)) {
    return misplaced(job.options.transform);
  }
  HARIKO_TRY(measure(job.track).status());
  part = find_part(job.track, distances_.data(), job.options.reveal_from, job.options.reveal_to);
  HARIKO_GROW(revealed_.resize(blocks_for(part.pairs)));
  copy_part(job.track, part, revealed_.span());
  job.track.pairs = part.pairs;
  job.track.closed = false;
  job.part = &part;
  return {};
}

/// What needs the distances along the band: a texture, or the rungs of `Band`.
Status Framer::write_measured(const Job& job, Trace trace, MeshWriter& writer) {
  const Track& track = job.track;
  const Result<float> length = measure(track);
  if (!length || length.value() == 0) {
    return length.status();
  }
  const Texture texture =
      fit_texture(job.options, job.part != nullptr ? *job.part : Part{length.value(), track.closed});
  if (job.options.textured && trace == Trace::clean && track.fringe > 0 &&
      8 * track.pairs <= writer.page_limit()) {
    HARIKO_TRY(reserve_ribs(2 * track.pairs, true, writer));
    HARIKO_KERNEL(write_textured)(track, job.paint, texture, distances_.data(), writer);
    add_ends(track, 2 * track.pairs, writer);
    return {};
  }
  HARIKO_GROW(band_.rungs.resize(track.links() + 1));
  for (std::size_t i = 0; i <= track.links(); ++i) {
    const std::size_t pair = i % track.pairs;
    band_.rungs[i] = {pair_at(track.blocks, pair), colors_of(pair, job), distances_[i]};
  }
  return band_.write(track, job.paint, job.options.textured ? &texture : nullptr, fill_.outline, writer);
}

/// What the kernel could not write at once.
[[gnu::noinline]] Status Framer::write_traced(Job& job, Trace trace, bool all_white, MeshWriter& writer) {
  const Track& track = job.track;
  HARIKO_TRY(paint_cores(job, all_white));
  if (job.options.textured || 4 * track.pairs > writer.page_limit()) {
    return write_measured(job, trace, writer);
  }
  if (trace == Trace::clean) {
    HARIKO_TRY(reserve_ribs(track.pairs, track.fringe > 0, writer));
    HARIKO_KERNEL(write_track)(track, job.paint, writer);
    add_ends(track, track.pairs, writer);
    return {};
  }
  const Result<bool> mendable = mender_.plan(track, writer.page_limit());
  HARIKO_TRY(mendable.status());
  return mendable.value()
             ? mender_.write(track, job.paint, job.paint.fill.a > 0 ? &fill_.outline : nullptr, writer)
             : write_measured(job, trace, writer);
}

/// The mender and `Band` leave their outline in `fill_`.
[[gnu::noinline]] Status Framer::write_fill(const Job& job, Trace trace, MeshWriter& writer) {
  if (fill_.outline.empty() && trace != Trace::flawed) {
    HARIKO_GROW(fill_.outline.resize(job.track.pairs));
    for (std::size_t i = 0; i < job.track.pairs; ++i) {
      fill_.outline[i] = job.track.blocks[i / block_pairs].far[lane_of(i, inner)];
    }
  }
  return fill_.outline.empty() ? Status{} : fill_.write(job.paint.fill, job.paint.texel, writer);
}

Status Framer::draw(const FrameOptions& options, const Layout* target, Mesh& mesh) {
  prefetch(std::span(reinterpret_cast<const char*>(this), sizeof(Waves) + Layout::hot_bytes));
  HARIKO_TRY(validate(options));
  const std::size_t pairs = layout_.shape().pairs.size();
  alignas(sizeof(Block::x)) std::array<TracedBlock, stack_blocks> stack;
  TracedBlock* blocks = stack.data();
  // A revealed part may have three more pairs, which are padded, and followed by a spare block.
  if (const std::size_t needed = pairs / block_pairs + 4; needed > stack_blocks) {
    HARIKO_GROW(work_.resize(needed));
    blocks = work_.data();
  }
  HARIKO_TRY(layout_.fit(options.size, target, options.morph, blocks));

  const Affine& map = options.transform;
  Placement placement = {options.wobble.amplitude, waves_.at(options.wobble), narrowed(map.x_axis),
                         narrowed(map.y_axis), narrowed(map.offset)};
  const bool closed = layout_.shape().closed && pairs > 2;
  Job job = {options,
             target,
             {blocks, pairs, options.fringe / options.canvas_scale,
              layout_.reversed() != (map.determinant() < 0), closed},
             {{options.color, options.color}, options.fill, nullptr, options.texel}};
  const Block* points = layout_.sized();
  Part part;
  if (closed ? options.reveal_to - options.reveal_from < 1
             : options.reveal_from > 0 || options.reveal_to < 1) {
    HARIKO_TRY(reveal(job, placement, part));
    if (part.pairs == 0) {
      return {};
    }
    points = revealed_.data();
    placement = {};
  }
  if (!job.track.closed) {
    job.paint.fill.a = 0;
  } else if (layout_.solid()) {
    job.paint.fill = shape_colors(0, job)[inner];
  }
  const bool filled = job.paint.fill.a > 0;
  if (filled) {
    fill_.outline.clear();
  }

  MeshWriter writer(mesh);
  const bool all_white = layout_.all_white() && (target == nullptr || target->all_white());
  const bool at_once = all_white && !options.textured && 4 * job.track.pairs <= writer.page_limit();
  if (at_once) {
    HARIKO_TRY(reserve_ribs(job.track.pairs, job.track.fringe > 0, writer));
  }
  const Trace trace =
      HARIKO_KERNEL(draw_track)(points, placement, job.track, job.paint, at_once ? &writer : nullptr);
  if (trace == Trace::written) {
    add_ends(job.track, job.track.pairs, writer);
  } else {
    HARIKO_TRY(trace == Trace::too_far ? misplaced(map) : write_traced(job, trace, all_white, writer));
    // A band of no length leaves nothing, not even the page that was begun for it.
    if (writer.next_id() == 0) {
      return {};
    }
  }
  if (filled) {
    HARIKO_TRY(write_fill(job, trace, writer));
  }
  writer.commit();
  return {};
}

}  // namespace hariko
