#include "cli/progress_bar.h"

#include <fmt/core.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdio>

namespace hariko::cli {
namespace {

constexpr int bar_width = 25;
/// Of the brackets, the percentage and the spaces between.
constexpr int trim_width = 8;

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(fileno(stderr)) != 0) {
  show(0);
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) {
    // Spaces, as the Windows console takes no escape codes unless it is asked to.
    std::fputs(fmt::format("\r{:{}}\r", "", bar_width + trim_width + label_.size()).c_str(), stderr);
  }
}

void ProgressBar::show(float done) {
  const int percent = static_cast<int>(done * 100);
  if (on_terminal_ && percent > percent_) {
    percent_ = percent;
    const std::string filled(percent * bar_width / 100, '#');
    std::fputs(fmt::format("\r[{:<{}}] {:3}% {}", filled, bar_width, percent, label_).c_str(), stderr);
  }
}

}  // namespace hariko::cli
