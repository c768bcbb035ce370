// Baking an impostor, and judging it beside its mesh, as an atlas and in a forest.
#include <algorithm>
#include <numbers>

#include "cli/demo/forest_art.h"
#include "cli/thread_pool.h"
#include "gl/renderer.h"
#include "io/error.h"
#include "io/output_files.h"
#include "studio/bake.h"
#include "studio/forest.h"
#include "studio/orbit.h"
#include "studio/pan_zoom.h"
#include "studio/screen.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

class ImpostorScreen : public Screen {
 public:
  explicit ImpostorScreen(const std::string& file) : is_sample_(file.empty()) {
    if (is_sample_) {
      load_sample();
    } else {
      name = file;
      load(io::read_model(file, cli::thread_pool()));
    }
  }

  void show_panel(FileDialog& /*files*/) override {
    ImGui::BeginDisabled(!sheet_);
    tabs(mode_, {"Compare", "Atlas", "Forest"});
    ImGui::EndDisabled();
    show_model();
    show_bake();
    if (!sheet_) {
      return;
    }
    if (mode_ == Mode::forest) {
      if (!forest_) {
        forest_.emplace(sheet_, *model_, baked_clip_);
      }
      forest_->show_panel();
    } else if (mode_ == Mode::atlas) {
      show_atlas();
    } else {
      show_result();
    }
  }

  void update(const Canvas& canvas) override {
    if (mode_ == Mode::forest && !forest_) {
      mode_ = Mode::compare;
    }
    time_ += is_playing_ && has_clip() ? canvas.seconds : 0;
    if (mode_ == Mode::forest) {
      forest_->update(canvas, time_);
    } else if (mode_ == Mode::atlas) {
      view_.update(canvas);
    } else {
      compare(canvas);
    }
  }

  void draw(Viewport& viewport) override {
    if (mode_ == Mode::forest) {
      viewport.show(forest_->scene);
    } else if (mode_ == Mode::atlas) {
      viewport.show(std::array{&backing_, &atlas_}, view_.flat(), tone::canvas);
    } else {
      viewport.show(sides_[0], 0, 2);
      viewport.show(sides_[1], 1, 2);
    }
  }

  void fit() override {
    if (mode_ == Mode::forest) {
      forest_->fit();
    } else if (mode_ == Mode::atlas) {
      atlas_.picture.reset();
    } else {
      needs_framing_ = true;
    }
  }

  const char* hint() const override {
    return mode_ == Mode::atlas ? "The right button pans, and the wheel zooms."
                                : "Drag to orbit. The right button pans, and the wheel zooms.";
  }

  bool is_moving() const override {
    return bake_ || (mode_ != Mode::atlas && is_playing_ && has_clip()) ||
           (mode_ == Mode::forest && forest_->is_flying());
  }

  bool is_modified() const override { return is_unsaved_ || (bake_ && is_users_bake_ && bake_->is_done()); }
  bool is_working() const override { return bake_ && is_users_bake_ && !bake_->is_done(); }

  void save(const std::string& to) override {
    if (!sheet_) {
      io::fail(to, "there is nothing to save until a bake has finished");
    }
    write_impostor(*sheet_, model_->source(), baked_clip_, to);
    is_unsaved_ = false;
  }

  void export_to(const std::string& to) override {
    if (!sheet_) {
      io::fail(to, "there is nothing to export until a bake has finished");
    }
    const io::Image picture = mode_ == Mode::atlas
                                  ? atlas_.picture->image
                                  : gl::draw_scene(mode_ == Mode::forest ? forest_->scene : sides_[1]);
    io::OutputFiles files;
    files.add(to, io::encode_png(picture.view()));
    files.commit();
  }

 private:
  enum class Mode { compare, atlas, forest };
  enum class Sample { tree, toadstool };

  std::span<const ModelClip> clips() const { return model_->source().model.clips; }
  bool has_clip() const { return (mode_ == Mode::forest ? baked_clip_ : options_.clip) >= 0; }

  void load(io::OwnedModel model) {
    bake_.reset();
    forest_.reset();
    sheet_.reset();
    mode_ = Mode::compare;
    model_.emplace(std::move(model), name);
    sides_ = {};
    sides_[0].objects = model_->at();
    sides_[0].background = {37, 36, 52};
    sides_[1].background = {43, 41, 60};
    for (scene::Scene& side : sides_) {
      side.sky = {0.4F, 0.44F, 0.55F};
      side.ground = {0.22F, 0.21F, 0.2F};
    }
    choose_clip(-1);
    needs_framing_ = true;
  }

  void load_sample() {
    const bool is_tree = sample_ == Sample::tree;
    name = is_tree ? "tree" : "toadstool";
    path.clear();
    load(is_tree ? demo::leafy_tree() : demo::toadstool());
    options_.layout = ViewLayout::hemi;
    choose_clip(is_tree ? -1 : 0);
    start_bake(false);
  }

  /// A clip has many frames, so each gets fewer and smaller views. With only 8 a side, neighbours
  /// disagree about what an overhang hides, and leave fragments under it.
  void choose_clip(int clip) {
    if (options_.views == 0 || (clip < 0) != (options_.clip < 0)) {
      options_.views = clip < 0 ? 16 : 12;
      size_power_ = clip < 0 ? 2 : 1;
    }
    options_.clip = clip;
  }

  void start_bake(bool is_users) {
    ImpostorOptions options = options_;
    options.size = 512 << size_power_;
    options.frames = options.clip < 0 ? 0 : frames_;
    io::require(validate(options), name);
    bake_.emplace(model_->source(), options, name);
    baking_clip_ = options.clip;
    is_users_bake_ = is_users;
  }

  void finish_bake() {
    try {
      sheet_ = bake_->result();
    } catch (...) {
      bake_.reset();
      throw;
    }
    bake_.reset();
    baked_clip_ = baking_clip_;
    is_unsaved_ = is_users_bake_;
    forest_.reset();
    atlas_.picture.reset();
    make_card();
  }

  void make_card() {
    sides_[1].objects = {
        scene::crowd_object({.sheet = sheet_, .instances = {{}}, .nearest_view = shows_nearest_view_})};
  }

  void show_model() {
    section("Model");
    // One row either way, so that nothing moves under the mouse when a bake ends.
    if (is_sample_ && is_unsaved_) {
      is_unsaved_ = buttons({"Give up this bake, to change the sample"}) != 0;
    } else if (is_sample_ && choice("Sample", sample_, {"Tree", "Toadstool"})) {
      load_sample();
    }
    for (const std::string& warning : model_->source().warnings) {
      note(legible(warning).c_str());
    }
    figure("Triangles", grouped(mesh_triangles_));
    if (clips().empty()) {
      return;
    }
    const auto clip_name = [&](int clip) {
      return legible(clip < 0 ? "None" : fmt::format("{}  {}", clip, clips()[clip].name));
    };
    begin_row("Clip");
    if (ImGui::BeginCombo("##clip", clip_name(options_.clip).c_str())) {
      for (int clip = -1; clip < std::ssize(clips()); ++clip) {
        if (ImGui::Selectable(clip_name(clip).c_str(), clip == options_.clip)) {
          choose_clip(clip);
        }
      }
      ImGui::EndCombo();
    }
    if (options_.clip >= 0) {
      toggle("Play", is_playing_);
      ImGui::SameLine();
      if (float at = clip_seconds(); bar("time", at, 0, clip_length(), "%.2f s")) {
        time_ = at;
      }
    }
  }

  float clip_length() const {
    return std::max(clips()[options_.clip].end() - clips()[options_.clip].start(), 1e-3F);
  }
  float clip_seconds() const { return std::fmod(time_, clip_length()); }

  void show_bake() {
    section("Bake");
    choice("Layout", options_.layout, {"Sphere", "Hemi", "Lat-long"});
    slider("Views a side", options_.views, 2, max_impostor_views, true);
    choice("Atlas", size_power_, {"512", "1K", "2K", "4K"});
    if (options_.clip >= 0) {
      slider("Frames", frames_, 2, 64);
    }
    if (bake_ && bake_->is_done()) {
      finish_bake();
    }
    if (!bake_) {
      if (primary_button(sheet_ ? "Bake again" : "Bake")) {
        start_bake(true);
      }
      return;
    }
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, tone::chosen);
    ImGui::ProgressBar(bake_->progress(), {-86, 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    if (buttons({"Cancel"}) == 0) {
      bake_.reset();
    }
  }

  void show_result() {
    const ImpostorPlan& plan = sheet_->plan;
    std::size_t pixels = 0;
    for (const auto& levels : sheet_->maps) {
      for (const io::Image& level : levels) {
        pixels += level.pixels.size();
      }
    }
    section("Impostor");
    if (choice("Drawn by", shows_nearest_view_, {"Three views", "One view"})) {
      make_card();
    }
    figure("Views", fmt::format("{} of {} pixels a side", plan.grid.count(), plan.tile));
    figure("Memory", fmt::format("{:.1f} MB uncompressed", pixels * sizeof(Color) / 1e6));
    figure("Card", fmt::format("{:.0f}% smaller than a quad", 100 * (1 - plan.card.area())));
    if (buttons({"Step back to the switch distance"}) == 0) {
      scene::Camera& camera = sides_[0].camera;
      camera.position = camera.target + (camera.position - camera.target) * enlargement();
    }
    explain("Where a texel covers a pixel. Any nearer, a game shows the mesh");
  }

  /// How many pixels wide a texel is on the Compare tab.
  float enlargement() const {
    const scene::Scene& side = sides_[0];
    const Vec3 arm = side.camera.position - side.camera.target;
    const float field_of_view = side.camera.fov * std::numbers::pi_v<float> / 180;
    return switch_distance(sheet_->plan, field_of_view, static_cast<float>(side.height)) /
           std::sqrt(dot(arm, arm));
  }

  void show_atlas() {
    section("Atlas");
    bool changed = tabs(map_, {"Albedo", "Normal", "ORM", "Emission"});
    changed |= slider("Mip level", level_, 0, std::max(sheet_->plan.levels - 1, 1));
    const auto& levels = sheet_->maps[static_cast<int>(map_)];
    if (levels.empty()) {
      note("This model has no such map.");
    }
    const io::Image& full = sheet_->maps[0][0];
    const Box box = {{}, {1.0 * full.width, 1.0 * full.height}};
    if (!atlas_.picture) {
      view_.fit(box);
    } else if (!changed) {
      return;
    }
    io::Image shown =
        levels.empty() ? io::Image(1, 1) : levels[std::min<std::size_t>(level_, levels.size() - 1)];
    // The other maps keep data in alpha, so they are shown through the albedo's.
    if (!levels.empty() && map_ != ImpostorMap::albedo) {
      const io::Image& albedo = sheet_->maps[0][std::min<std::size_t>(level_, levels.size() - 1)];
      for (std::size_t i = 0; i < shown.pixels.size(); ++i) {
        shown.pixels[i].a = albedo.pixels[i].a;
      }
    }
    atlas_.picture = picture_of(std::move(shown));
    atlas_.clear();
    atlas_.add_quad(box);
    backing_.clear();
    backing_.add_quad(box, {43, 41, 60});
    backing_.is_scenery = true;
  }

  void compare(const Canvas& canvas) {
    auto& [mesh, card] = sides_;
    mesh.objects = model_->at(
        options_.clip < 0 ? Pose{} : Pose{options_.clip, clips()[options_.clip].start() + clip_seconds()});
    mesh_triangles_ = 0;
    for (const scene::Object& part : mesh.objects) {
      mesh_triangles_ += part.geometry->indices.size() / 3;
    }
    const Point size = canvas.area.size();
    if (std::exchange(needs_framing_, false)) {
      mesh.width = static_cast<int>(size.x / 2);
      mesh.height = static_cast<int>(size.y);
      // A long lens, as an impostor is made to be seen from far away.
      mesh.camera = {.position = {0.5F, 0.3F, 1}, .fov = 10};
      scene::frame_objects(mesh);
    }
    steer(mesh.camera, canvas);
    card.camera = mesh.camera;
    card.time = options_.clip < 0 ? 0 : clip_seconds();
    if (sheet_ && sheet_->plan.grid.layout == ViewLayout::hemi &&
        mesh.camera.position.y < mesh.camera.target.y) {
      badge(*canvas.overlay, {canvas.center().x + size.x / 4, canvas.area.min.y + 32},
            "Hemi has no views from below", tone::accent);
    }
    const Point foot = {canvas.center().x, canvas.area.max.y - 32};
    badge(*canvas.overlay, foot - Point{size.x / 4, 0},
          fmt::format("Mesh: {} triangles", grouped(mesh_triangles_)));
    badge(*canvas.overlay, foot + Point{size.x / 4, 0},
          bake_    ? fmt::format("Baking: {:.0f}%", 100 * bake_->progress())
          : sheet_ ? fmt::format("Impostor: 6 triangles, at {:.1f}× size", enlargement())
                   : "Not baked yet");
  }

  bool is_sample_;
  Sample sample_ = Sample::tree;
  std::optional<scene::ModelObjects> model_;
  std::size_t mesh_triangles_ = 0;
  ImpostorOptions options_;
  /// The atlas is 512 pixels a side, doubled this many times.
  int size_power_ = 2;
  int frames_ = 16;

  std::optional<Bake> bake_;
  int baking_clip_ = -1;
  /// A sample's first bake is no work of the user's.
  bool is_users_bake_ = false;
  std::shared_ptr<const scene::ImpostorSheet> sheet_;
  int baked_clip_ = -1;
  bool is_unsaved_ = false;

  Mode mode_ = Mode::compare;
  float time_ = 0;
  bool is_playing_ = true;
  bool shows_nearest_view_ = false;
  bool needs_framing_ = true;
  std::array<scene::Scene, 2> sides_;
  std::optional<Forest> forest_;

  ImpostorMap map_ = ImpostorMap::albedo;
  int level_ = 0;
  PanZoom view_;
  Layer backing_;
  Layer atlas_;
};

}  // namespace

std::unique_ptr<Screen> impostor_screen(const std::string& file) {
  return std::make_unique<ImpostorScreen>(file);
}

}  // namespace hariko::studio
