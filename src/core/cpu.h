// Chooses among the builds of a SIMD kernel at run time.
#pragma once

namespace hariko {

/// Whether this processor and its system run the AVX2 builds of the kernels.
bool cpu_has_avx2();

}  // namespace hariko

/// Declares a kernel's entry points once for each instruction set:
///
///     HARIKO_DECLARE_KERNEL(void write_joins(const Joins& joins, Vertex* out);)
///
/// The kernel's source defines them in `namespace hariko::HARIKO_ISA` (see core/simd.h).
#define HARIKO_DECLARE_KERNEL(...) \
  namespace baseline {             \
  __VA_ARGS__                      \
  }                                \
  namespace avx2 {                 \
  __VA_ARGS__                      \
  }

/// The fastest build of the entry point `name` that this processor runs.
#ifdef HARIKO_HAS_AVX2_KERNELS
#define HARIKO_KERNEL(name) (::hariko::cpu_has_avx2() ? ::hariko::avx2::name : ::hariko::baseline::name)
#else
#define HARIKO_KERNEL(name) (::hariko::baseline::name)
#endif
