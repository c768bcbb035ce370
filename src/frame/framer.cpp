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

}  // namespace

std::array<Color, 2> Framer::colors_of(std::size_t pair, const Job& job) const {
  const auto of = [&](Color FramePair::* edge) {
    Color color = layout_.shape().pairs[pair].*edge;
    if (job.target != nullptr) {
      color = fringe::blend(color, job.target->shape().pairs[pair].*edge,
                            std::clamp(job.options.morph, 0.0F, 1.0F));
    }
    return fringe::tinted(color, job.options.color);
  };
  return {of(&FramePair::outer_color), of(&FramePair::inner_color)};
}

[[gnu::noinline]] Status Framer::paint_pairs(const Job& job) {
  HARIKO_GROW(colors_.assign(blocks_for(job.loop.pairs), {}));
  for (std::size_t i = 0; i < job.loop.pairs; ++i) {
    const std::array<Color, 2> colors = colors_of(i, job);
    ColorBlock& block = colors_[i / block_pairs];
    block.near[lane_of(i, outer)] = fringe::transparent(colors[outer]);
    block.far[lane_of(i, outer)] = colors[outer];
    block.near[lane_of(i, inner)] = colors[inner];
    block.far[lane_of(i, inner)] = inner_rim_color(colors[inner], job.paint.fill);
  }
  return {};
}

[[gnu::noinline]] Status Framer::write_by_pairs(const Job& job, MeshWriter& writer) {
  const Loop& loop = job.loop;
  HARIKO_GROW(band_.rungs.resize(loop.pairs));
  for (std::size_t i = 0; i < loop.pairs; ++i) {
    band_.rungs[i] = {{point_at(loop.blocks, i, outer), point_at(loop.blocks, i, inner)}, colors_of(i, job)};
  }
  FrameOptions options = job.options;
  options.fill = job.paint.fill;
  return band_.write(layout_.shape().closed, options, loop.fringe, fill_.outline, writer);
}

[[gnu::noinline]] Status Framer::write_flawed(const Job& job, MeshWriter& writer) {
  const Result<bool> mendable = mender_.plan(job.loop, writer.page_limit());
  HARIKO_TRY(mendable.status());
  return mendable.value()
             ? mender_.write(job.loop, job.paint, job.paint.fill.a > 0 ? &fill_.outline : nullptr, writer)
             : write_by_pairs(job, writer);
}

/// The other paths have left their outline in `fill_`.
[[gnu::noinline]] Status Framer::write_fill(const Job& job, bool is_clean_loop, MeshWriter& writer) {
  if (is_clean_loop) {
    HARIKO_GROW(fill_.outline.resize(job.loop.pairs));
    for (std::size_t i = 0; i < job.loop.pairs; ++i) {
      fill_.outline[i] = job.loop.blocks[i / block_pairs].far[lane_of(i, inner)];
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
  if (pairs + block_pairs > stack_blocks * block_pairs) {
    HARIKO_GROW(work_.resize(blocks_for(pairs)));
    blocks = work_.data();
  }
  HARIKO_TRY(layout_.fit(options.size, target, options.morph, blocks));

  const Affine& map = options.transform;
  const Placement placement = {options.wobble.amplitude, waves_.at(options.wobble), narrowed(map.x_axis),
                               narrowed(map.y_axis), narrowed(map.offset)};
  Job job = {
      options,
      target,
      {blocks, pairs, options.fringe / options.canvas_scale, layout_.reversed() != (map.determinant() < 0)},
      {options.color, options.fill, nullptr, options.texel}};
  if (layout_.solid()) {
    job.paint.fill = colors_of(0, job)[inner];
  }
  const bool filled = job.paint.fill.a > 0;
  if (filled) {
    fill_.outline.clear();
  }

  MeshWriter writer(mesh);
  const bool fringed = job.loop.fringe > 0;
  const bool is_loop = layout_.shape().closed && pairs > 2 && options.reveal_to - options.reveal_from >= 1 &&
                       !options.textured && 4 * pairs <= writer.page_limit();
  if (is_loop) {
    HARIKO_TRY(writer.reserve(pairs * fringe::rib_size(fringed), pairs * fringe::link_size(fringed)));
    if (!layout_.all_white() || (target != nullptr && !target->all_white())) {
      HARIKO_TRY(paint_pairs(job));
      job.paint.colors = colors_.data();
    }
  }
  const Trace trace =
      HARIKO_KERNEL(draw_loop)(layout_.sized(), placement, job.loop, job.paint, is_loop ? &writer : nullptr);
  if (trace == Trace::too_far) {
    return is_finite(map) ? too_far() : invalid_input("the transform is not finite");
  }
  const bool is_written = is_loop && trace == Trace::clean;
  if (!is_written) {
    HARIKO_TRY(is_loop ? write_flawed(job, writer) : write_by_pairs(job, writer));
    // A band of no length leaves nothing, not even the page that was begun for it.
    if (writer.next_id() == 0) {
      return {};
    }
  }
  if (filled) {
    HARIKO_TRY(write_fill(job, is_written, writer));
  }
  writer.commit();
  return {};
}

}  // namespace hariko
