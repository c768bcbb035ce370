#include "sprite/mask.h"

#include <bit>

namespace hariko::sprite {

using exact::GridPoint;

namespace {

/// An outline has about four corners for each.
constexpr std::size_t most_floor_runs = 50000;

}  // namespace

Status Mask::reset(int width, int height) {
  width_ = width;
  height_ = height;
  stride_ = (width + word_bits - 1) / word_bits;
  HARIKO_GROW(words_.assign(static_cast<std::size_t>(stride_) * height, 0));
  return {};
}

Status Mask::read(const ImageView& cell, Pixels wanted) {
  HARIKO_TRY(reset(cell.width, cell.height));
  const std::uint8_t left_out = wanted == Pixels::visible ? 0 : 255;
  for (int y = 0; y < height_; ++y) {
    const Color* pixels = cell.row(cell.height - 1 - y);
    for (int first = 0; first < width_; first += word_bits) {
      // A byte for each pixel is a loop that compilers make SIMD, and a product gathers eight into one.
      std::array<std::uint8_t, word_bits> flags = {};
      for (int i = 0, count = std::min(word_bits, width_ - first); i < count; ++i) {
        flags[i] = pixels[first + i].a != left_out ? 1 : 0;
      }
      Word word = 0;
      for (int i = 0; i < word_bits; i += sizeof(Word)) {
        Word eight = 0;
        std::memcpy(&eight, &flags[i], sizeof eight);
        word = word >> 8 | (eight * 0x0102040810204080 & Word{0xff} << 56);
      }
      row(y)[first / word_bits] = word;
    }
  }
  return {};
}

Status Mask::dilate(int distance) {
  const Word last_bits = ~Word{0} >> (stride_ * word_bits - width_);
  for (int pass = 0; pass < distance; ++pass) {
    HARIKO_GROW(spare_.assign(words_.span()));
    for (int y = 0; y < height_; ++y) {
      const auto column = [&](int word) {
        Word bits = 0;
        for (int near = std::max(y - 1, 0); word < stride_ && near <= std::min(y + 1, height_ - 1); ++near) {
          bits |= spare_[static_cast<std::size_t>(near) * stride_ + word];
        }
        return bits;
      };
      Word before = 0;
      Word here = column(0);
      for (int word = 0; word < stride_; ++word) {
        const Word after = column(word + 1);
        row(y)[word] = here | here << 1 | here >> 1 | before >> (word_bits - 1) | after << (word_bits - 1);
        before = std::exchange(here, after);
      }
      row(y)[stride_ - 1] &= last_bits;
    }
  }
  return {};
}

void Mask::add_border() {
  for (int y = 0; y < height_; ++y) {
    const bool whole = y == 0 || y == height_ - 1;
    for (int x = 0; x < width_; x += whole ? 1 : std::max(width_ - 1, 1)) {
      set(x, y);
    }
  }
}

std::size_t Mask::count() const {
  std::size_t total = 0;
  for (const Word word : words_) {
    total += std::popcount(word);
  }
  return total;
}

bool Mask::any_in_row(int y, int first, int last) const {
  first = std::max(first, 0);
  last = std::min(last, width_ - 1);
  for (int x = first; x <= last; x += word_bits - x % word_bits) {
    const Word ahead = row(y)[x / word_bits] >> (x % word_bits);
    if (ahead != 0) {
      return x + std::countr_zero(ahead) <= last;
    }
  }
  return false;
}

std::size_t Mask::count_floor_runs() const {
  std::size_t runs = 0;
  for (int y = 0; y < height_; ++y) {
    for (int word = 0; word < stride_; ++word) {
      runs += std::popcount(floors(y, word) & ~(floors(y, word) << 1));
    }
  }
  return runs;
}

Status Mask::halve(const Mask& finer) {
  HARIKO_TRY(reset((finer.width_ + 1) / 2, (finer.height_ + 1) / 2));
  for (int y = 0; y < finer.height_; ++y) {
    for (int word = 0; word < finer.stride_; ++word) {
      // Packs every pair of bits into one.
      Word bits = finer.row(y)[word];
      bits = (bits | bits >> 1) & 0x5555555555555555;
      bits = (bits | bits >> 1) & 0x3333333333333333;
      bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0f;
      bits = (bits | bits >> 4) & 0x00ff00ff00ff00ff;
      bits = (bits | bits >> 8) & 0x0000ffff0000ffff;
      bits = (bits | bits >> 16) & 0x00000000ffffffff;
      row(y / 2)[word / 2] |= bits << (word % 2 * word_bits / 2);
    }
  }
  return {};
}

/// Walks along the pixels' sides with the set ones on the left. Pixels that touch at a corner are joined.
Status Mask::trace(std::int32_t scale, const exact::GridBox& limits, Buffer<exact::Edge>& rings) const {
  Mask walked(words_.allocator());
  HARIKO_TRY(walked.reset(width_, height_));
  Buffer<GridPoint> corners(words_.allocator());
  const auto walk_ring = [&](GridPoint start) {
    constexpr GridPoint east = {1, 0};
    corners.clear();
    GridPoint at_corner = start;
    GridPoint way = east;
    do {
      if (way == east) {
        walked.set(at_corner.x, at_corner.y);
      }
      at_corner = at_corner + way;
      const GridPoint left = {-way.y, way.x};
      const auto is_set = [&](GridPoint diagonal) {
        return at(at_corner.x + (diagonal.x - 1) / 2, at_corner.y + (diagonal.y - 1) / 2);
      };
      const GridPoint next = is_set(way - left) ? -left : (is_set(way + left) ? way : left);
      if (next != way) {
        const GridPoint outward = GridPoint{next.y, -next.x} - left;
        const auto placed = [&](int axis) {
          return std::clamp(at_corner[axis] * scale + outward[axis] * clearance, 0, limits.max[axis]);
        };
        HARIKO_GROW(corners.push({placed(0), placed(1)}));
      }
      way = next;
    } while (at_corner != start || way != east);
    return exact::append_ring(corners.span(), rings) ? Status{} : out_of_memory();
  };
  rings.clear();
  for (int y = 0; y < height_; ++y) {
    for (int word = 0; word < stride_; ++word) {
      while (const Word fresh = floors(y, word) & ~walked.row(y)[word]) {
        HARIKO_TRY(walk_ring({word * word_bits + std::countr_zero(fresh), y}));
      }
    }
  }
  return {};
}

Status Mask::outline(Buffer<exact::Edge>& rings) const {
  std::array<Mask, 2> coarser = {Mask(words_.allocator()), Mask(words_.allocator())};
  const Mask* traced = this;
  std::int32_t scale = steps_per_pixel;
  for (std::size_t turn = 0; traced->count_floor_runs() > most_floor_runs; turn ^= 1, scale *= 2) {
    HARIKO_TRY(coarser[turn].halve(*traced));
    traced = &coarser[turn];
  }
  return traced->trace(scale, bounds(), rings);
}

}  // namespace hariko::sprite
