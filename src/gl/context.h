// An OpenGL context with no window and no display.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace hariko::gl {

/// A missing driver, a shader that does not compile, or a picture too large to draw.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Api { desktop, es };

/// OpenGL 3.3 or OpenGL ES 3.0 through EGL. It is current on the calling thread while it lives, and
/// then gives way to the one before it. Destroy what was made in it first.
class HeadlessContext {
 public:
  /// Throws Error, in one line, where there is no driver.
  explicit HeadlessContext(Api api = Api::desktop);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
  void* previous_ = nullptr;
};

/// Everything else in this module needs a current context. The first call on a thread makes a headless
/// one, unless one is current, and it lasts as long as the process. Throws as HeadlessContext does.
void require_context();

/// The current context's renderer and version.
std::string driver_name();

/// Owns one object of the current context.
class Handle {
 public:
  using Destroy = void (*)(unsigned id);

  Handle() = default;
  Handle(unsigned id, Destroy destroy) : id_(id), destroy_(destroy) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) {
      destroy_(id_);
    }
  }

  unsigned id() const { return id_; }

 private:
  unsigned id_ = 0;
  Destroy destroy_ = nullptr;
};

}  // namespace hariko::gl
