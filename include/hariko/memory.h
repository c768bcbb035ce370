// The runtime's memory comes from an allocator that the user can replace, and that may refuse.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace hariko {

/// Every call that takes an `Allocator*` uses malloc and free when it is null. The allocator must
/// outlive the objects made with it, and be thread-safe if they are used from several threads.
struct Allocator {
  /// Returns memory aligned as malloc's is, or null to refuse.
  void* (*allocate)(void* user, std::size_t bytes) = nullptr;
  void (*release)(void* user, void* memory, std::size_t bytes) = nullptr;
  void* user = nullptr;
};

/// Returns null when the allocator refuses.
void* allocate(const Allocator* allocator, std::size_t bytes);
/// Takes the size that was allocated. Null is ignored.
void release(const Allocator* allocator, void* memory, std::size_t bytes);

/// Sole ownership of one object in an allocator's memory. T may be incomplete except at `make`.
template <class T>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept { swap(other); }
  Owned& operator=(Owned&& other) noexcept {
    Owned(std::move(other)).swap(*this);
    return *this;
  }
  ~Owned() {
    if (object_ != nullptr) {
      destroy_(object_, allocator_);
    }
  }

  /// Is empty when the allocator refuses.
  template <class... Arguments>
  static Owned make(const Allocator* allocator, Arguments&&... arguments) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    Owned owned;
    if (void* memory = allocate(allocator, sizeof(T))) {
      owned.object_ = new (memory) T(std::forward<Arguments>(arguments)...);
      owned.allocator_ = allocator;
      owned.destroy_ = [](T* object, const Allocator* source) {
        object->~T();
        release(source, object, sizeof(T));
      };
    }
    return owned;
  }

  explicit operator bool() const { return object_ != nullptr; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }

 private:
  void swap(Owned& other) noexcept {
    std::swap(object_, other.object_);
    std::swap(allocator_, other.allocator_);
    std::swap(destroy_, other.destroy_);
  }

  T* object_ = nullptr;
  const Allocator* allocator_ = nullptr;
  void (*destroy_)(T*, const Allocator*) = nullptr;
};

}  // namespace hariko
