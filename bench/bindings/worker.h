// A program that runs the cases in another language. To each line "FEATURE SIZE ROUNDS" on its input it
// answers "NANOSECONDS COUNT": the CPU time of all the rounds, and the last one's count.
#pragma once

#include <cstdio>
#include <string>

namespace hariko::bench {

struct Timing {
  double ns = 0;
  std::size_t count = 0;
};

class Worker {
 public:
  explicit Worker(const std::string& shell_command);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Throws if the program does not answer.
  Timing run(const std::string& feature, int size, int rounds);

 private:
  std::FILE* requests_ = nullptr;
  std::FILE* answers_ = nullptr;
};

}  // namespace hariko::bench
