#include "hariko/memory.h"

#include <cstdlib>

namespace hariko {

void* allocate(const Allocator* allocator, std::size_t bytes) {
  return allocator == nullptr ? std::malloc(bytes) : allocator->allocate(allocator->user, bytes);
}

void release(const Allocator* allocator, void* memory, std::size_t bytes) {
  if (memory == nullptr) {
    return;
  }
  if (allocator == nullptr) {
    std::free(memory);
  } else {
    allocator->release(allocator->user, memory, bytes);
  }
}

}  // namespace hariko
