#include "hariko/memory.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/cache.h"
#include "hariko/buffer.h"

namespace hariko {
namespace {

/// A vector store that straddles two halves of a cache line takes twice as long. Small blocks are left
/// to malloc, which is quicker.
constexpr std::size_t least_aligned_bytes = 4096;

#ifdef _WIN32
void* allocate_aligned(std::size_t bytes) {
  return _aligned_malloc(bytes, cache_line);
}
void release_aligned(void* memory) {
  _aligned_free(memory);
}
#else
void* allocate_aligned(std::size_t bytes) {
  void* memory = nullptr;
  return posix_memalign(&memory, cache_line, bytes) == 0 ? memory : nullptr;
}
void release_aligned(void* memory) {
  std::free(memory);
}
#endif

}  // namespace

void* allocate(const Allocator* allocator, std::size_t bytes) {
  if (allocator != nullptr) {
    return allocator->allocate(allocator->user, bytes);
  }
  return bytes < least_aligned_bytes ? std::malloc(bytes) : allocate_aligned(bytes);
}

void release(const Allocator* allocator, void* memory, std::size_t bytes) {
  if (memory == nullptr) {
    return;
  }
  if (allocator != nullptr) {
    allocator->release(allocator->user, memory, bytes);
  } else if (bytes < least_aligned_bytes) {
    std::free(memory);
  } else {
    release_aligned(memory);
  }
}

[[gnu::noinline]] void* grow_storage(const Allocator* allocator, void* items, std::size_t count,
                                     std::size_t wanted, std::size_t item_bytes, std::size_t& capacity) {
  const std::size_t grown = std::max(wanted, capacity + capacity / 2);
  void* room = wanted > ~std::size_t{0} / 4 / item_bytes ? nullptr : allocate(allocator, grown * item_bytes);
  if (room == nullptr) {
    return nullptr;
  }
  if (items != nullptr) {
    std::memcpy(room, items, count * item_bytes);
    release(allocator, items, capacity * item_bytes);
  }
  capacity = grown;
  return room;
}

}  // namespace hariko
