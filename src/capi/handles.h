// What lies behind the C interface's opaque pointers.
#pragma once

#include "capi/options.h"

namespace hariko::capi {

template <class T>
struct Handle {
  explicit Handle(const Allocator* source) : allocator(source) {}

  const Allocator* allocator;
  T object;
};

template <class H>
void destroy(H* handle) {
  if (handle != nullptr) {
    const Allocator* allocator = handle->allocator;
    handle->~H();
    release(allocator, handle, sizeof(H));
  }
}

inline Status read_allocator(const hariko_allocator* given, const Allocator*& allocator) {
  if (given != nullptr && (given->allocate == nullptr || given->release == nullptr)) {
    return invalid_input("an allocator needs both of its functions");
  }
  allocator = given == nullptr ? nullptr : &native(*given);
  return {};
}

/// Makes a handle in the allocator's memory, and has `fill(handle)` set it up. `*out` is null on failure.
template <class H, class Fill>
hariko_error create(const hariko_allocator* given, H** out, hariko_status* status, Fill fill) {
  HARIKO_REQUIRE(out != nullptr, "null is not allowed for the place of the new handle");
  *out = nullptr;
  const Allocator* allocator = nullptr;
  HARIKO_CHECK(read_allocator(given, allocator));
  void* memory = allocate(allocator, sizeof(H));
  HARIKO_CHECK(memory == nullptr ? out_of_memory() : Status{});
  H* handle = new (memory) H(allocator);
  const Status outcome = fill(*handle);
  if (outcome) {
    *out = handle;
  } else {
    destroy(handle);
  }
  return report(outcome, status);
}

/// For a type whose constructor takes only an allocator.
template <class H>
hariko_error create(const hariko_allocator* given, H** out, hariko_status* status) {
  return create(given, out, status, [](H& handle) {
    handle.object = decltype(handle.object)(handle.allocator);
    return Status{};
  });
}

template <class T>
Status adopt(Result<T>&& made, Handle<T>& handle) {
  handle.object = std::move(made.value());
  return made.status();
}

/// A Mesh works its pages out on demand, but C wants them as an array.
Status list_pages(const Mesh& mesh, Buffer<MeshPage>& pages);

}  // namespace hariko::capi

struct hariko_mesh : hariko::capi::Handle<hariko::Mesh> {
  using Handle::Handle;

  hariko::Buffer<hariko::MeshPage> pages{allocator};
};

struct hariko_brush : hariko::capi::Handle<hariko::Brush> {
  using Handle::Handle;
};
