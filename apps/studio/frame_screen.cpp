// The frame editor.
#include <algorithm>

#include "cli/mesh_output.h"
#include "io/error.h"
#include "io/frame_file.h"
#include "io/output_files.h"
#include "studio/frame_handles.h"
#include "studio/screen.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

class FrameScreen : public Screen {
 public:
  explicit FrameScreen(const std::string& file) : state_(burst()) {
    name = "burst";
    path = file;
    if (!file.empty()) {
      const io::FrameDocument document = io::parse_frame(io::Json::read(file));
      state_ = {.color = document.color, .fill = document.fill};
      state_.set(document.frame.shape());
    }
    recorded_ = state_;
    frame_ = io::require(Frame::create(state_.shape()), file);
    options_.size = {640, 480};
    reference_.is_scenery = true;
    FrameScreen::fit();
  }

  void show_panel(FileDialog& files) override {
    show_shape();
    section("Canvas");
    begin_row("Size");
    ImGui::DragFloat2("##size", &options_.size.x, 1, 1, max_image_side, "%.0f", ImGuiSliderFlags_AlwaysClamp);
    slider("Fringe", options_.fringe, 0, 8, "%.1f px");
    toggle("Snap", handles_.snaps);
    ImGui::SameLine();
    bar("step", handles_.snap_step, 1, 128, "every %.0f", true);
    begin_row("Trace over");
    if (!reference_.picture) {
      if (buttons({"Choose an image"}) == 0) {
        files.ask(
            {"Trace over", image_extensions, "", [this](const std::string& file) { take_image(file); }});
      }
    } else {
      bar("opacity", reference_opacity_, 0, 1, "opacity %.2f", false, ImGui::GetContentRegionAvail().x - 34);
      ImGui::SameLine();
      reference_.picture = buttons({ICON_CLOSE}) == 0 ? nullptr : reference_.picture;
    }
    show_deformation();
    show_selection();
  }

  void update(const Canvas& canvas) override {
    view_.update(canvas);
    io::require(frame_.set_shape(state_.shape()), name);
    handles_.edit(canvas);
    // A whole drag, of a handle or of a slider, is one step.
    if (!ImGui::IsAnyItemActive() && state_ != recorded_) {
      history_.record(std::exchange(recorded_, state_));
    }
    options_.wobble.time += canvas.seconds * wobble_speed_;
    view_.draw_grid(grid_, handles_.snap_step);
    reference_.clear();
    if (reference_.picture) {
      reference_.add_quad({{}, point(options_.size)},
                          {255, 255, 255, static_cast<std::uint8_t>(255 * reference_opacity_)});
    }
    handles_.show(canvas);
    build(band_.clear(), static_cast<float>(view_.flat().zoom));
  }

  void draw(Viewport& viewport) override {
    // The picture is on top, as a filled frame would hide it.
    viewport.show(std::array{&grid_, &band_, &reference_}, view_.flat(), tone::canvas);
  }

  void fit() override {
    Box box = {{}, point(options_.size)};
    for (std::uint32_t pair = 0; pair < state_.pairs.size(); ++pair) {
      box.include(frame_.handle_position({pair}, options_.size, {}));
    }
    view_.fit(box);
  }

  const char* hint() const override {
    return "Drag a handle; Shift moves its pair, Ctrl snaps. Click + to add a pair, Delete to remove one.";
  }

  bool is_moving() const override { return options_.wobble.amplitude > 0 && wobble_speed_ > 0; }
  bool is_modified() const override { return history_.is_modified() || state_ != recorded_; }
  bool can(Step step) const override { return history_.can(step); }

  void take(Step step) override {
    recorded_ = state_ = history_.take(step, state_);
    handles_.selected.reset();
  }

  void save(const std::string& to) override {
    io::OutputFiles files;
    files.add(to,
              io::frame_json({io::require(Frame::create(state_.shape()), to), state_.color, state_.fill}));
    files.commit();
    history_.mark_saved();
  }

  void export_to(const std::string& to) override {
    io::FlatMesh mesh;
    build(mesh, 1);
    cli::MeshOutput(to).write(mesh);
  }

  bool take_image(const std::string& file) override {
    reference_.picture = picture_of(io::read_image(file));
    const io::Image& image = reference_.picture->image;
    options_.size = {static_cast<float>(image.width), static_cast<float>(image.height)};
    fit();
    return true;
  }

 private:
  void build(io::FlatMesh& flat, float canvas_scale) {
    FrameOptions options = options_;
    options.color = state_.color;
    options.fill = state_.fill;
    options.canvas_scale = canvas_scale;
    options.morph_target = can_morph() ? &*morph_target_ : nullptr;
    mesh_.clear();
    io::require(frame_.draw(options, mesh_), name);
    flat.append(mesh_);
  }

  bool can_morph() const {
    return morph_target_ && morph_target_->shape().pairs.size() == state_.pairs.size();
  }

  void show_shape() {
    section("Shape");
    const int preset = buttons({"Burst", "Skewed", "Round", "Balloon"});
    if (preset == 0) {
      state_.set(burst().shape());
    } else if (preset > 0) {
      state_.set(io::require(preset == 1   ? skewed_frame(0.14F, 14)
                             : preset == 2 ? box_frame({14, 64})
                                           : balloon_frame({10, 56, 0.3F, 80, {-50, -70}}),
                             name)
                     .shape());
    }
    handles_.selected = preset < 0 ? handles_.selected : std::nullopt;
    toggle("Closed", state_.closed);
    if (slider("Thickness", state_.thickness, 0, 64, state_.thickness > 0 ? "%.1f" : "%.0f: by handles") &&
        state_.thickness == 0) {
      state_.give_inner_points();
    }
    color_row("Band", state_.color);
    color_row("Fill", state_.fill);
  }

  void show_deformation() {
    section("Deformation");
    slider("Wobble", options_.wobble.amplitude, 0, 40, "%.1f");
    slider("Wavelength", options_.wobble.wavelength, 20, 1200, "%.0f", true);
    slider("Speed", wobble_speed_, 0, 4, "%.2f Hz");
    begin_row("Reveal");
    bar("from", options_.reveal_from, 0, options_.reveal_to, "%.2f", false,
        ImGui::GetContentRegionAvail().x / 2 - 3);
    ImGui::SameLine();
    bar("to", options_.reveal_to, 0.01F, 1, "%.2f");
    options_.reveal_from = std::min(options_.reveal_from, options_.reveal_to);
    begin_row("Morph");
    if (ImGui::Button("Pin")) {
      morph_target_ = io::require(Frame::create(state_.shape()), name);
    }
    explain("Keep this shape to morph towards, then edit its points");
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_morph());
    bar("morph", options_.morph, 0, 1, "%.2f");
    ImGui::EndDisabled();
  }

  void show_selection() {
    if (!handles_.selected) {
      section(fmt::format("{} pairs", grouped(state_.pairs.size())).c_str());
      figure("Mesh", grouped(mesh_.size_bytes()) + " bytes");
      figure("As a texture",
             grouped(static_cast<std::size_t>(4 * options_.size.x * options_.size.y)) + " bytes");
      return;
    }
    section(fmt::format("Pair {} of {}", handles_.selected->pair + 1, state_.pairs.size()).c_str());
    const auto edge = [](const char* label, Vec2& fraction, Color& color) {
      constexpr float reach = 1000;
      ImGui::PushID(label);
      begin_row(label);
      ImGui::SetNextItemWidth(-34);
      ImGui::DragFloat2("##", &fraction.x, 0.001F, -reach, reach, "%.4f", ImGuiSliderFlags_AlwaysClamp);
      ImGui::SameLine();
      swatch("tint", color);
      ImGui::PopID();
    };
    FramePair& pair = state_.pairs[handles_.selected->pair];
    edge("Outer", pair.outer, pair.outer_color);
    if (state_.thickness == 0) {
      edge("Inner", pair.inner, pair.inner_color);
    }
    const int action = buttons({"Add a pair after", "Remove"});
    if (action == 0) {
      handles_.add_after(handles_.selected->pair);
    } else if (action == 1) {
      handles_.remove_selected();
    }
  }

  FrameState state_;
  /// As the history last saw it.
  FrameState recorded_;
  History<FrameState> history_;
  Frame frame_;
  std::optional<Frame> morph_target_;
  FrameOptions options_;
  float wobble_speed_ = 0.8F;
  float reference_opacity_ = 0.4F;

  PanZoom view_;
  FrameHandles handles_{state_, frame_, options_.size, view_, name};
  Mesh mesh_;
  Layer grid_;
  Layer reference_;
  Layer band_;
};

}  // namespace

std::unique_ptr<Screen> frame_screen(const std::string& file) {
  return std::make_unique<FrameScreen>(file);
}

}  // namespace hariko::studio
