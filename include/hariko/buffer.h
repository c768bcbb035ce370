// A growable array whose growth can fail.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "hariko/memory.h"

namespace hariko {

/// For `Buffer`: room for `wanted` items or more, or null. Raises `capacity` to match, and unless `items` is
/// null, copies `count` of them across and releases them.
void* grow_storage(const Allocator* allocator, void* items, std::size_t count, std::size_t wanted,
                   std::size_t item_bytes, std::size_t& capacity);

/// Every growing call returns false, with the contents unchanged, when the allocator refuses.
/// Capacity is kept until destruction, so a reused buffer stops allocating.
template <class T>
class Buffer {
 public:
  using value_type = T;

  Buffer() = default;
  explicit Buffer(const Allocator* allocator) : allocator_(allocator) {}
  Buffer(Buffer&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    clear();
    release(allocator_, data_, capacity_ * sizeof(T));
  }

  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }
  T& back() { return data_[size_ - 1]; }
  const T& back() const { return data_[size_ - 1]; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  const Allocator* allocator() const { return allocator_; }
  std::span<T> span() { return {data_, size_}; }
  std::span<const T> span() const { return {data_, size_}; }

  [[nodiscard]] bool reserve(std::size_t count) { return count <= capacity_ || grow(count); }
  [[nodiscard]] bool reserve_more(std::size_t count) { return reserve(size_ + count); }

  /// New elements of a trivially copyable type are left uninitialised.
  [[nodiscard]] bool resize(std::size_t count) {
    if (!reserve(count)) {
      return false;
    }
    if constexpr (!std::is_trivially_copyable_v<T>) {
      for (; size_ < count; ++size_) {
        new (data_ + size_) T();
      }
    }
    truncate(count);
    return true;
  }

  [[nodiscard]] bool assign(std::size_t count, T value) {
    if (!resize(count)) {
      return false;
    }
    for (T& element : *this) {
      element = value;
    }
    return true;
  }

  /// `values` must not lie in this buffer, here and in `append`.
  [[nodiscard]] bool assign(std::span<const T> values) {
    if (!reserve(values.size())) {
      return false;
    }
    clear();
    return append(values);
  }

  [[nodiscard]] bool append(std::span<const T> values) {
    if (!reserve_more(values.size())) {
      return false;
    }
    std::uninitialized_copy(values.data(), values.data() + values.size(), end());
    size_ += values.size();
    return true;
  }

  [[nodiscard]] bool push(T value) {
    if (!reserve_more(1)) {
      return false;
    }
    push_reserved(std::move(value));
    return true;
  }

  /// For room that an earlier `reserve` secured.
  void push_reserved(T value) { new (data_ + size_++) T(std::move(value)); }
  void pop() { truncate(size_ - 1); }
  void clear() { truncate(0); }

  /// Sets the size to at most the capacity. Only trivially copyable elements may be gained this
  /// way, after they were written through `data()`.
  void truncate(std::size_t count) {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      std::destroy(data_ + count, data_ + size_);
    }
    size_ = count;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(allocator_, other.allocator_);
  }

 private:
  [[gnu::noinline]] bool grow(std::size_t count) {
    std::size_t capacity = capacity_;
    // One copy of this code serves every type that can be moved as bytes.
    constexpr bool is_plain = std::is_trivially_copyable_v<T>;
    T* data = static_cast<T*>(
        grow_storage(allocator_, is_plain ? data_ : nullptr, size_, count, sizeof(T), capacity));
    if (data == nullptr) {
      return false;
    }
    if constexpr (!is_plain) {
      std::uninitialized_move(begin(), end(), data);
      std::destroy(begin(), end());
      release(allocator_, data_, capacity_ * sizeof(T));
    }
    data_ = data;
    capacity_ = capacity;
    return true;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  const Allocator* allocator_ = nullptr;
};

}  // namespace hariko
