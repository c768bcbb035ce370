// The runtime starts no threads: parallel work runs on the caller's.
#pragma once

#include <cstddef>

namespace hariko {

/// The caller's way to spread work. The default runs everything on the calling thread.
struct ParallelFor {
  /// `worker` is below `workers`, and no two tasks that run at the same time share one.
  using Task = void (*)(void* context, std::size_t index, unsigned worker);

  /// Calls `task` once for every index below `count`, in any order, and returns when all are done.
  void (*run)(void* user, std::size_t count, Task task, void* context) = nullptr;
  void* user = nullptr;
  unsigned workers = 1;

  /// Calls `body(index, worker)` for every index below `count`.
  template <class Body>
  void operator()(std::size_t count, Body body) const {
    if (run == nullptr) {
      for (std::size_t i = 0; i < count; ++i) {
        body(i, 0U);
      }
      return;
    }
    const Task task = [](void* context, std::size_t index, unsigned worker) {
      (*static_cast<Body*>(context))(index, worker);
    };
    run(user, count, task, &body);
  }
};

}  // namespace hariko
