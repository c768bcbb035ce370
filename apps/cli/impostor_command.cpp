#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "cli/commands.h"
#include "cli/depfile.h"
#include "cli/progress_bar.h"
#include "cli/thread_pool.h"
#include "io/error.h"
#include "io/impostor_folder.h"
#include "io/model_file.h"
#include "io/path.h"
#include "io/text.h"

namespace hariko::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_threads = 256;

/// Turns the baker's progress through a frame into progress through the clip.
struct ClipProgress {
  ProgressBar bar;
  int frame = 0;
  int frames = 1;

  static bool report(void* user, float done) {
    auto& self = *static_cast<ClipProgress*>(user);
    self.bar.show((static_cast<float>(self.frame) + done) / static_cast<float>(self.frames));
    return true;
  }
};

class ImpostorCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Bake models into impostor atlases, with no GPU.",
                       "hariko impostor tree.glb --layout hemi -o tree");
    arguments.add("MODEL", models_, "glTF, GLB, OBJ or FBX files").required();
    arguments.add("-o,--output", output_, "The folder to write; each of several models gets a folder in it")
        .value_name("DIR")
        .required();
    arguments.choice("--layout", options_.layout, {io::layout_names.begin(), io::layout_names.end()},
                     "Where the views stand; hemi has only those from the horizon up");
    counts_ = {
        {"--views", &options_.views, "Views a side, from 2 to 64: 16, or 8 for a clip"},
        {"--rows", &options_.rows, "Rows of latitude, for latlong: the same as --views"},
        {"--size", &options_.size, "The most pixels along the atlas's side: 2048, or 64 a view for a clip"},
        {"--samples", &options_.samples, "Samples a pixel: 4, or 16, which a slender model gets by default"},
        {"--frames", &options_.frames, "Frames of the clip, up to 1024: 16"},
        {"--threads", &threads_, "Threads: one a core. The output does not depend on it"},
    };
    for (Count& count : counts_) {
      count.argument = arguments.add(count.name, *count.value, count.help);
    }
    clip_given_ = arguments.add("--clip", clip_, "The animation to bake, by name or by number from 0")
                      .value_name("NAME");
    arguments.flag("--once", once_, "The clip does not loop: end on its last pose");
    arguments.flag("--no-mipmaps", no_mipmaps_, "Write the first level alone");
    arguments.flag("--dds", extras_.dds, "Also write each map as a BC3 texture, with its mipmaps");
    arguments.flag("--view-images", extras_.view_images, "Also write one image a view, in DIR/views");
    arguments.flag("--plan", plan_only_, "Write impostor.json alone, for an engine to render its views");
    arguments.add("--assemble", rendered_views_, "Make the atlas from the view images in this folder")
        .value_name("VIEWS");
    arguments.add("--depfile", depfile_, "Write the files that were read, as a rule for Make or Ninja")
        .value_name("FILE");
  }

  void run() override {
    check_usage();
    parallel_ = thread_pool(threads_);
    if (models_.size() == 1) {
      bake(models_[0], io::path_of(output_), true);
      return;
    }
    const std::vector<fs::path> folders = folder_for_each_model();
    std::size_t failures = 0;
    for (std::size_t i = 0; i < models_.size(); ++i) {
      try {
        bake(models_[i], folders[i], i + 1 == models_.size() && failures == 0);
      } catch (const io::FileError& error) {
        print_message(error.what());
        ++failures;
      } catch (const std::bad_alloc&) {
        print_message(models_[i] + ": out of memory");
        ++failures;
      } catch (const std::exception& error) {
        print_message(fmt::format("{}: {}", models_[i], error.what()));
        ++failures;
      }
    }
    if (failures > 0) {
      throw std::runtime_error(fmt::format("{} of {} models failed", failures, models_.size()));
    }
  }

 private:
  /// A number whose default depends on other options, and that is 0 until it is given.
  struct Count {
    const char* name;
    int* value;
    const char* help;
    Argument argument{nullptr};
  };

  void check_usage() {
    for (const Count& count : counts_) {
      if (count.argument.given() && *count.value < 1) {
        throw UsageError(fmt::format("{} must be at least 1", count.name));
      }
    }
    if (threads_ > max_threads) {
      throw UsageError(fmt::format("--threads must be at most {}", max_threads));
    }
    if (!clip_given_.given() && (options_.frames > 0 || once_)) {
      throw UsageError("--frames and --once need --clip");
    }
    if (!rendered_views_.empty() && (plan_only_ || models_.size() > 1)) {
      throw UsageError("--assemble takes one model, and cannot go with --plan");
    }
    if (output_.empty() || output_ == "-") {
      throw UsageError("-o must name a folder");
    }
    options_.clip = clip_given_.given() ? 0 : -1;
    options_.loops = !once_;
    options_.mipmaps = !no_mipmaps_;
    if (const Status status = validate(options_); !status) {
      throw UsageError(status.message);
    }
  }

  /// Each is named after its model. Models that share a name take their folder's name too.
  std::vector<fs::path> folder_for_each_model() const {
    std::map<std::string, int> stems;
    for (const std::string& model : models_) {
      ++stems[io::lower_case(io::path_of(model).stem().string())];
    }
    std::vector<fs::path> folders;
    std::map<std::string, std::string> owners;
    for (const std::string& model : models_) {
      std::string name = io::path_of(model).stem().string();
      if (stems[io::lower_case(name)] > 1) {
        name = fmt::format(
            "{}_{}", fs::absolute(io::path_of(model)).lexically_normal().parent_path().filename().string(),
            name);
      }
      // The stem of "...glb" would lead out of the output folder.
      if (name.find_first_not_of('.') == name.npos) {
        name = io::path_of(model).filename().string();
      }
      if (const auto [owner, fresh] = owners.try_emplace(io::lower_case(name), model); !fresh) {
        throw UsageError(fmt::format("{} and {} would share the folder {}", owner->second, model, name));
      }
      folders.push_back(io::path_of(output_) / io::path_of(name));
    }
    return folders;
  }

  /// Writes one model's folder whole or not at all, and with it the depfile if `completes_run`.
  void bake(const std::string& path, const fs::path& folder, bool completes_run) {
    io::OwnedModel model = io::read_model(path, parallel_);
    print_warnings(path, model.warnings);
    io::ImpostorFolder output(folder.string());
    const io::ImpostorDescription description = write_frames(path, model, output.adder());
    rules_ += make_rules(output.description_path(), model.sources);
    if (completes_run && !depfile_.empty()) {
      output.add_at(depfile_, rules_);
    }
    output.commit(description, model.sources);
  }

  io::ImpostorDescription write_frames(const std::string& path, io::OwnedModel& model,
                                       const io::AddFile& add) {
    ImpostorOptions options = options_;
    options.clip = clip_given_.given() ? model.clip_index(clip_, path) : -1;
    ClipProgress progress{ProgressBar(path)};
    options.progress = ClipProgress::report;
    options.progress_user = &progress;
    Result<ImpostorBaker> created = ImpostorBaker::create(model.model, options, parallel_);
    if (created ? !plan_only_ && !has_room_to_write(created->plan())
                : created.status().error == Error::out_of_memory) {
      io::fail(path,
               "there is not enough memory to bake it; a smaller --size, or fewer --threads, needs less");
    }
    ImpostorBaker baker = io::require(std::move(created), path);
    const ImpostorPlan& plan = baker.plan();
    io::ImpostorDescription description = {plan, model.clip_label(options.clip)};
    ImpostorAssembler assembler;
    progress.frames = plan.frames;
    for (int& frame = progress.frame; frame < plan.frames && !plan_only_; ++frame) {
      const ImpostorPage page = rendered_views_.empty() ? io::require(baker.bake(frame), path)
                                                        : assemble(assembler, plan, frame, model.sources);
      const auto extras = io::write_impostor_page(plan, frame, page, extras_, parallel_, add);
      description.extras.insert(description.extras.end(), extras.begin(), extras.end());
    }
    return description;
  }

  /// Asks now for what encoding will need, so that a lack of it does not show only after the whole bake.
  bool has_room_to_write(const ImpostorPlan& plan) const {
    // Each thread that encodes a map holds its rows, and as much again for their stream.
    const std::size_t maps =
        2 + (plan.has(ImpostorMap::orm) ? 1 : 0) + (plan.has(ImpostorMap::emission) ? 1 : 0);
    const std::size_t copies = 2 * std::min<std::size_t>(parallel_.workers, maps);
    return Buffer<Color>().resize(copies * plan.width() * plan.height());
  }

  ImpostorPage assemble(ImpostorAssembler& assembler, const ImpostorPlan& plan, int frame,
                        std::vector<std::string>& sources) const {
    std::vector<ViewImages> views(plan.grid.count());
    std::vector<io::Image> images;
    for (int view = 0; view < plan.grid.count(); ++view) {
      for (int map = 0; map < impostor_map_count; ++map) {
        if (plan.has(static_cast<ImpostorMap>(map))) {
          const std::string& path = sources.emplace_back(
              (io::path_of(rendered_views_) / io::view_image_name(map, view, frame)).string());
          const io::Image& image = images.emplace_back(io::read_image(path));
          if (image.width != plan.tile || image.height != plan.tile) {
            io::fail(path, "it is {}x{}, and a tile is {}x{}", image.width, image.height, plan.tile,
                     plan.tile);
          }
          views[view][map] = image.view();
        }
      }
    }
    return io::require(assembler.assemble(plan, views, parallel_), rendered_views_);
  }

  std::vector<std::string> models_;
  std::string output_;
  ImpostorOptions options_;
  io::ImpostorExtras extras_;
  std::vector<Count> counts_;
  std::string clip_;
  Argument clip_given_{nullptr};
  int threads_ = 0;
  bool once_ = false;
  bool no_mipmaps_ = false;
  bool plan_only_ = false;
  std::string rendered_views_;
  std::string depfile_;
  ParallelFor parallel_;
  std::string rules_;
};

}  // namespace

std::unique_ptr<Command> impostor_command() {
  return std::make_unique<ImpostorCommand>();
}

}  // namespace hariko::cli
