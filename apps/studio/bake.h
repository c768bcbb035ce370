// Baking an impostor on other threads, and writing its folder.
#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <string>
#include <thread>

#include "io/model_file.h"
#include "scene/crowd.h"

namespace hariko::studio {

/// Destroying it cancels the bake.
class Bake {
 public:
  /// `name` is what errors call the model.
  Bake(io::OwnedModel model, const ImpostorOptions& options, std::string name);

  /// From 0 to 1.
  float progress() const { return progress_; }
  bool is_done() const { return is_done_; }
  /// Once it is done. Throws what went wrong.
  std::shared_ptr<const scene::ImpostorSheet> result() const;

 private:
  void run(const Model& model, ImpostorOptions options, const std::string& name);

  std::stop_token stop_;
  int frame_ = 0;
  int frames_ = 1;
  std::shared_ptr<const scene::ImpostorSheet> sheet_;
  std::exception_ptr failure_;
  std::atomic<float> progress_ = 0;
  std::atomic<bool> is_done_ = false;
  /// Last, so that it is joined first.
  std::jthread thread_;
};

/// The folder that `hariko impostor` would write, whole or not at all. `clip` is -1 for a still.
void write_impostor(const scene::ImpostorSheet& sheet, const io::OwnedModel& model, int clip,
                    const std::string& folder);

}  // namespace hariko::studio
