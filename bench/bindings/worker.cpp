#include "bench/bindings/worker.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <stdexcept>

namespace hariko::bench {

Worker::Worker(const std::string& shell_command) {
  // A worker that has died is reported by `run`.
  std::signal(SIGPIPE, SIG_IGN);
  int ends[2];
  if (pipe(ends) != 0) {
    throw std::runtime_error("cannot make a pipe");
  }
  // NOLINTNEXTLINE(bugprone-command-processor): the caller gives a command for the shell.
  requests_ = popen(fmt::format("exec {} >/dev/fd/{}", shell_command, ends[1]).c_str(), "we");
  close(ends[1]);
  answers_ = fdopen(ends[0], "r");
  if (requests_ == nullptr || answers_ == nullptr) {
    throw std::runtime_error("cannot start " + shell_command);
  }
}

Worker::~Worker() {
  pclose(requests_);
  std::fclose(answers_);
}

Timing Worker::run(const std::string& feature, int size, int rounds) {
  fmt::print(requests_, "{} {} {}\n", feature, size, rounds);
  std::fflush(requests_);
  Timing timing;
  char line[128];
  if (std::fgets(line, sizeof(line), answers_) == nullptr ||
      !(std::istringstream(line) >> timing.ns >> timing.count)) {
    throw std::runtime_error("a worker gave no answer for " + feature);
  }
  return timing;
}

}  // namespace hariko::bench
