// An allocator that counts, and that refuses on request.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "hariko/memory.h"

namespace hariko::testing {

struct CountingAllocator : Allocator {
  std::size_t allocations = 0;
  std::size_t live_bytes = 0;
  std::size_t peak_bytes = 0;
  /// Every request is refused once `allocations` reaches this.
  std::size_t refuse_from = SIZE_MAX;

  CountingAllocator() : Allocator{take, give_back, this} {}
  CountingAllocator(const CountingAllocator&) = delete;
  CountingAllocator& operator=(const CountingAllocator&) = delete;

 private:
  static void* take(void* context, std::size_t bytes) {
    auto& self = *static_cast<CountingAllocator*>(context);
    if (self.allocations >= self.refuse_from) {
      return nullptr;
    }
    ++self.allocations;
    self.live_bytes += bytes;
    self.peak_bytes = std::max(self.peak_bytes, self.live_bytes);
    return std::malloc(bytes);
  }

  static void give_back(void* context, void* memory, std::size_t bytes) {
    static_cast<CountingAllocator*>(context)->live_bytes -= bytes;
    std::free(memory);
  }
};

}  // namespace hariko::testing
