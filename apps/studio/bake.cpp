#include "studio/bake.h"

#include "cli/thread_pool.h"
#include "io/error.h"
#include "io/impostor_folder.h"

namespace hariko::studio {

Bake::Bake(io::OwnedModel model, const ImpostorOptions& options, std::string name)
    : thread_([this, kept = std::move(model), options, called = std::move(name)](std::stop_token stop) {
        stop_ = std::move(stop);
        try {
          run(kept.model, options, called);
        } catch (...) {
          failure_ = std::current_exception();
        }
        is_done_ = true;
      }) {}

void Bake::run(const Model& model, ImpostorOptions options, const std::string& name) {
  options.progress_user = this;
  options.progress = [](void* user, float done) {
    Bake& bake = *static_cast<Bake*>(user);
    bake.progress_ = (bake.frame_ + done) / bake.frames_;
    return !bake.stop_.stop_requested();
  };
  // One core is left to the window.
  const ParallelFor parallel = cli::thread_pool(std::max(std::thread::hardware_concurrency(), 2U) - 1);
  ImpostorBaker baker = io::require(ImpostorBaker::create(model, options, parallel), name);
  frames_ = baker.plan().frames;
  try {
    sheet_ = std::make_shared<scene::ImpostorSheet>(baker.plan(), [&](int frame) {
      frame_ = frame;
      return io::require(baker.bake(frame), name);
    });
  } catch (const std::length_error& error) {
    io::fail(name, "{}", error.what());
  }
}

std::shared_ptr<const scene::ImpostorSheet> Bake::result() const {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  return sheet_;
}

void write_impostor(const scene::ImpostorSheet& sheet, const io::OwnedModel& model, int clip,
                    const std::string& folder) {
  io::ImpostorFolder output(folder);
  for (int frame = 0; frame < sheet.plan.frames; ++frame) {
    std::array<std::vector<ImageView>, impostor_map_count> views;
    ImpostorPage page;
    for (int map = 0; map < impostor_map_count; ++map) {
      for (const io::Image& level : sheet.maps[map]) {
        const int width = level.width / sheet.columns;
        const int height = level.height / sheet.rows;
        views[map].push_back(
            {level.view().row(frame / sheet.columns * height) + frame % sheet.columns * width, width, height,
             level.width});
      }
      page.maps[map] = views[map];
    }
    io::write_impostor_page(sheet.plan, frame, page, {}, cli::thread_pool(), output.adder());
  }
  output.commit({sheet.plan, model.clip_label(clip)}, model.sources);
}

}  // namespace hariko::studio
