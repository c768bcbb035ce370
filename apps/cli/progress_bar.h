// A one-line progress bar on standard error, shown only on a terminal.
#pragma once

#include <string>

namespace hariko::cli {

/// Wipes its line when it is destroyed.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// From 0 to 1.
  void show(float done);

 private:
  std::string label_;
  bool on_terminal_;
  int percent_ = -1;
};

}  // namespace hariko::cli
