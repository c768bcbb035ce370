// The first test of which edges of a loop cross one of them.
#include <bit>

#include "polygon/rib_kernel.h"
#include "stroke/kernel.h"

namespace hariko::HARIKO_ISA {

std::size_t find_rightward_edges(const float* x, const float* y, std::uint32_t count, std::uint32_t edge,
                                 float size, std::uint32_t* found) {
  const Vectors from = {Lanes(x[edge]), Lanes(y[edge])};
  const Vectors step = Vectors{Lanes(x[edge + 1]), Lanes(y[edge + 1])} - from;
  const Lanes doubt(size * size * 0x1p-19F);
  constexpr std::uint32_t run = 64;
  std::uint64_t near = 0;
  std::uint32_t* out = found;
  for (std::uint32_t first = 0; first < count; first += lanes) {
    const Vectors start = load(x + first, y + first) - from;
    const Vectors end = load(x + first + 1, y + first + 1) - from;
    const Lanes left = cross(step, start);
    const Lanes right = -cross(step, end);
    const Lanes ahead = cross(end, start);
    const Lanes least = xsimd::min(xsimd::min(left, right), xsimd::min(ahead, left + right - ahead));
    near |= std::uint64_t{bits_of(least >= -doubt)} << first % run;
    if ((first + lanes) % run != 0 && first + lanes < count) {
      continue;
    }
    const std::uint32_t base = first / run * run;
    // The edge touches itself and its two neighbours.
    for (const std::uint32_t touching :
         {edge == 0 ? count - 1 : edge - 1, edge, edge + 1 == count ? 0 : edge + 1}) {
      near &= ~(std::uint64_t{touching - base < run ? 1U : 0U} << touching % run);
    }
    for (near &= ~std::uint64_t{0} >> (run - std::min(count - base, run)); near != 0; near &= near - 1) {
      *out++ = base + std::countr_zero(near);
    }
  }
  return out - found;
}

}  // namespace hariko::HARIKO_ISA
