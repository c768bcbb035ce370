#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/comparison.h"
#include "cli/thread_pool.h"
#include "io/impostor_files.h"
#include "io/model_file.h"
#include "io/output_files.h"

namespace hariko::cli {
namespace {

constexpr int least_pixels = 8;
constexpr int most_pixels = 512;

class CompareCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Measure how closely an impostor matches its model, from 64 directions.",
                       "hariko compare tree.glb tree --json -o side_by_side.png");
    arguments.add("MODEL", model_path_, "The model that was baked").required();
    arguments.add("DIR", folder_, "The impostor's folder").required();
    arguments.add("--pixels", options_.pixels, "The side of the model's bounding square, from 8 to 512")
        .value_name("N");
    arguments.flag("--nearest", options_.nearest,
                   "Draw the nearest view alone, in place of a blend of three");
    arguments.flag("--soft-edges", options_.soft_edges,
                   "Take alpha as coverage, in place of testing it at one half");
    arguments.flag("--json", json_, "Print the figures as JSON");
    arguments.add("-o,--output", picture_path_, "Write every pair, with the mesh on the left")
        .value_name("OUT.png");
  }

  void run() override {
    if (options_.pixels < least_pixels || options_.pixels > most_pixels) {
      throw UsageError(fmt::format("--pixels must be from {} to {}", least_pixels, most_pixels));
    }
    if (!picture_path_.empty()) {
      require_extension(picture_path_, ".png");
    }
    const ParallelFor parallel = thread_pool();
    const io::OwnedModel model = io::read_model(model_path_, parallel);
    print_warnings(model_path_, model.warnings);
    const io::ImpostorDescription description = io::read_impostor_description(folder_);
    options_.clip = description.clip.empty() ? -1 : model.clip_index(description.clip, model_path_);
    io::OwnedPage loaded;
    const auto page_of = [&](int frame) {
      loaded = io::read_impostor_page(folder_, description.plan, frame, parallel);
      return loaded.page;
    };
    const Comparison result =
        compare(model.model, model_path_, description.plan, page_of, options_, parallel);

    io::OutputFiles files;
    if (!picture_path_.empty()) {
      files.add(picture_path_, io::encode_png(result.picture.view()));
    }
    files.add("-",
              json_ ? fmt::format("{{\"version\": 1, \"psnr_db\": {:.3f}, \"worst_psnr_db\": {:.3f}, "
                                  "\"silhouette_iou\": {:.5f}, \"pixels\": {}, \"directions\": {}}}\n",
                                  result.psnr, result.worst_psnr, result.overlap, options_.pixels,
                                  compared_directions)
                    : fmt::format("PSNR {:.2f} dB (worst direction {:.2f} dB), silhouette overlap {:.4f}\n",
                                  result.psnr, result.worst_psnr, result.overlap));
    files.commit();
  }

 private:
  std::string model_path_;
  std::string folder_;
  std::string picture_path_;
  ComparisonOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> compare_command() {
  return std::make_unique<CompareCommand>();
}

}  // namespace hariko::cli
