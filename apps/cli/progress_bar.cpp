#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

namespace hariko::cli {
namespace {

constexpr int bar_width = 25;
constexpr const char* wipe_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {
  show(0);
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) {
    std::fputs(wipe_line, stderr);
  }
}

void ProgressBar::show(float done) {
  const int percent = static_cast<int>(done * 100);
  if (on_terminal_ && percent > percent_) {
    percent_ = percent;
    const std::string filled(percent * bar_width / 100, '#');
    std::fputs(fmt::format("{}[{:<{}}] {:3}% {}", wipe_line, filled, bar_width, percent, label_).c_str(),
               stderr);
  }
}

}  // namespace hariko::cli
