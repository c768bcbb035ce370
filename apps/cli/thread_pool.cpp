#include "cli/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hariko::cli {
namespace {

/// `user` is the thread count itself, so that a ParallelFor has no lifetime to mind.
void run_on_threads(void* user, std::size_t count, ParallelFor::Task task, void* context) {
  const std::size_t threads = std::min<std::size_t>(reinterpret_cast<std::uintptr_t>(user), count);
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(context, index, worker);
      }
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> others;
  for (unsigned worker = 1; worker < threads; ++worker) {
    others.emplace_back(work, worker);
  }
  work(0);
  others.clear();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

ParallelFor thread_pool(unsigned threads) {
  if (threads == 0) {
    threads = std::max(1U, std::thread::hardware_concurrency());
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): never dereferenced.
  return {run_on_threads, reinterpret_cast<void*>(std::uintptr_t{threads}), threads};
}

}  // namespace hariko::cli
