#include "impostor/lanes.h"
#include "impostor/pyramid.h"

namespace hariko::HARIKO_ISA {
namespace {

using impostor::Halving;

/// Lets a block with no coverage keep its plain average, and is too small to tint any other.
constexpr float unseen_weight = 1.0F / 1024;

/// A pixel from each corner of `lanes` blocks.
using Blocks = std::array<Ints, 4>;

/// `column(lane, 0 or 1)` gives a block's left or right column.
template <class Column>
Blocks load_blocks(const ImageView& image, int top, int bottom, Column column) {
  const auto corner = [&](const Color* row, int side) {
    return from_lanes<Ints>([&](int lane) { return word_of(row + column(lane, side)); });
  };
  return {corner(image.row(top), 0), corner(image.row(top), 1), corner(image.row(bottom), 0),
          corner(image.row(bottom), 1)};
}

Ints plain_average(const Blocks& pixels) {
  constexpr std::int32_t alternate_bytes = 0x00ff00ff;
  Ints even(0x00020002);
  Ints odd = even;
  for (const Ints pixel : pixels) {
    even += pixel & alternate_bytes;
    odd += (pixel >> 8) & alternate_bytes;
  }
  return ((even >> 2) & alternate_bytes) | (((odd >> 2) & alternate_bytes) << 8);
}

Ints weighed_average(const Halving& job, const Blocks& pixels, const Blocks& coverage) {
  Floats3 color = spread({});
  Floats alpha(0);
  Floats total(0);
  for (int i = 0; i < 4; ++i) {
    const Floats weight = channel(coverage[i], 3) + unseen_weight;
    color = color + (job.srgb ? srgb_to_linear(rgb_of(pixels[i])) : rgb_of(pixels[i])) * weight;
    alpha += job.weigh_alpha ? channel(pixels[i], 3) * weight : channel(pixels[i], 3);
    total += weight;
  }
  const Floats share = Floats(1) / total;
  return pack(job.srgb ? linear_to_srgb(color * share) : color * share,
              alpha * (job.weigh_alpha ? share : Floats(0.25F)));
}

template <class Column>
Ints average(const Halving& job, int top, int bottom, Column column) {
  const Blocks pixels = load_blocks(job.source, top, bottom, column);
  const auto flat = (pixels[0] == pixels[1]) & (pixels[0] == pixels[2]) & (pixels[0] == pixels[3]);
  if (all(flat)) {
    return pixels[0];
  }
  if (!job.srgb && job.coverage.empty()) {
    return plain_average(pixels);
  }
  const Ints opaque(-1);
  const Blocks coverage = job.coverage.empty() ? Blocks{opaque, opaque, opaque, opaque}
                                               : load_blocks(job.coverage, top, bottom, column);
  return select(flat, pixels[0], weighed_average(job, pixels, coverage));
}

/// The first of the two source pixels under pixel `i`. An odd side leaves out its middle pixel, so
/// that the picture stays centred.
int first_source(int i, int side) {
  return 2 * i + (side % 2 == 1 && side > 1 && i >= side / 4 ? 1 : 0);
}

}  // namespace

void halve_image(const Halving& job) {
  const int width = job.source.width;
  const int height = job.source.height;
  const int out_width = width > 1 ? width / 2 : 1;
  const int out_height = height > 1 ? height / 2 : 1;
  for (int y = 0; y < out_height; ++y) {
    const int top = first_source(y, height);
    const int bottom = height > 1 ? top + 1 : top;
    Color* out = job.out + y * job.out_stride;
    for (int x = 0; x < out_width; x += lanes) {
      const int left = first_source(x, width);
      const int count = out_width - x < lanes ? out_width - x : lanes;
      if (count == lanes && first_source(x + lanes - 1, width) == left + 2 * (lanes - 1)) {
        const auto in_step = [&](int lane, int side) { return std::ptrdiff_t{left} + 2 * lane + side; };
        store_pixels(average(job, top, bottom, in_step), out + x);
      } else {
        const auto anywhere = [&](int lane, int side) {
          return lane < count && width > 1 ? first_source(x + lane, width) + side : 0;
        };
        store_pixels(average(job, top, bottom, anywhere), out + x, count);
      }
    }
  }
}

}  // namespace hariko::HARIKO_ISA
