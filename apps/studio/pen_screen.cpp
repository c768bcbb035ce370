// Drawing with a live pen.
#include <algorithm>
#include <map>

#include "cli/demo/brush_art.h"
#include "cli/mesh_output.h"
#include "io/error.h"
#include "io/output_files.h"
#include "studio/brush_panel.h"
#include "studio/drawing_file.h"
#include "studio/pan_zoom.h"
#include "studio/screen.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

/// A batch is uploaded again whenever a stroke joins it.
constexpr std::size_t batch_vertices = 32768;

/// An exported mesh has one texture, so plain strokes get a white margin above it. The texture's top
/// row is repeated in between, so that the two do not bleed into each other.
io::Image with_white_margin(const io::Image& texture, int margin) {
  io::Image image(texture.width, texture.height + margin, Color{});
  for (int y = margin / 2; y < image.height; ++y) {
    std::copy_n(texture.view().row(std::max(y - margin, 0)), texture.width, &image.at(0, y));
  }
  return image;
}

class PenScreen : public Screen {
 public:
  explicit PenScreen(const std::string& file)
      : drawing_(file.empty() ? sample_drawing() : read_drawing(file)) {
    name = file.empty() ? "sampler" : file;
    path = file;
    rebuild();
    PenScreen::fit();
  }

  void show_panel(FileDialog& files) override {
    section(fmt::format("{} {}", grouped(drawing_.strokes.size()),
                        drawing_.strokes.size() == 1 ? "stroke" : "strokes")
                .c_str());
    color_row("Paper", paper_);
    ImGui::BeginDisabled(drawing_.strokes.empty());
    const int action = buttons({"Restyle the last", "Clear"});
    ImGui::EndDisabled();
    if (action >= 0) {
      Drawing changed = drawing_;
      if (action == 0) {
        changed.strokes.back() = std::make_shared<Stroke>(Stroke{brush_, changed.strokes.back()->samples});
      } else {
        changed.strokes.clear();
      }
      replace(std::move(changed));
    }
    if (show_brush(brush_, pressure_)) {
      files.ask(
          {"Brush texture", image_extensions, "", [this](const std::string& file) { take_image(file); }});
    }
  }

  void update(const Canvas& canvas) override {
    Canvas viewed = canvas;
    if (canvas.held) {
      pressure_ =
          std::clamp(pressure_ + 0.1F * static_cast<float>(std::exchange(viewed.wheel, 0)), 0.0F, 1.0F);
    }
    view_.update(viewed);
    if (canvas.pressed) {
      pen_ = io::require(Pen::create(brush_.full_style(), brush_.pen), "the brush");
      pen_.begin();
      stroke_ = {brush_};
      add_sample({canvas.mouse, canvas.now});
    } else if (canvas.held && stroke_) {
      for (const PointerSample& sample : canvas.path) {
        add_sample(sample);
      }
    } else if (stroke_) {
      finish_stroke();
    }
    live_.picture = stroke_ && stroke_->brush.style.textured ? texture_ : nullptr;
    live_.clear();
    if (stroke_) {
      live_.edit().append(pen_.mesh());
    } else if (canvas.is_hovered) {
      canvas.overlay->AddCircle(im(canvas.mouse),
                                static_cast<float>(brush_.style.width * view_.zoom() / 2 + 1), tone::dim);
    }
  }

  void draw(Viewport& viewport) override {
    std::vector<Layer*> layers;
    layers.reserve(batches_.size() + 1);
    for (Layer& batch : batches_) {
      layers.push_back(&batch);
    }
    layers.push_back(&live_);
    viewport.show(layers, view_.flat(), {paper_.r, paper_.g, paper_.b});
  }

  void fit() override {
    const Box2<float> bounds = merged().bounds();
    view_.fit(bounds.size().x > 0 ? Box{point(bounds.min), point(bounds.max)} : Box{{}, {800, 600}});
  }

  const char* hint() const override { return "Drag to draw. The right button pans, and the wheel zooms."; }
  bool is_modified() const override { return history_.is_modified(); }
  bool can(Step step) const override { return history_.can(step); }

  void take(Step step) override {
    drawing_ = history_.take(step, drawing_);
    rebuild();
  }

  void save(const std::string& to) override {
    io::OutputFiles files;
    files.add(to, drawing_json(drawing_, to));
    files.commit();
    history_.mark_saved();
  }

  void export_to(const std::string& to) override {
    constexpr int margin = 32;
    io::FlatMesh mesh = merged();
    if (mesh.indices.empty()) {
      io::fail(to, "there is no stroke to export");
    }
    const auto textured = std::ranges::count(batches_, texture_, &Layer::picture);
    const bool is_mixed = textured > 0 && textured < std::ssize(batches_);
    const io::Image image = is_mixed ? with_white_margin(texture_->image, margin) : texture_->image;
    const float share = static_cast<float>(texture_->image.height) / image.height;
    auto vertex = mesh.vertices.begin();
    for (const Layer& batch : batches_) {
      for (const auto end = vertex + std::ssize(batch.mesh().vertices); is_mixed && vertex != end; ++vertex) {
        vertex->uv = batch.picture ? Vec2{vertex->uv.x, vertex->uv.y * share} : Vec2{0.5F, 1};
      }
    }
    mesh.texture = textured > 0 ? image.view() : ImageView{};
    mesh.repeat_u = true;
    cli::MeshOutput(to).write(mesh);
  }

  bool take_image(const std::string& file) override {
    // Read anew, as it may have been painted on since it was last dropped.
    textures_[file] = read_texture(file);
    replace({drawing_.strokes, file});
    brush_.style.textured = true;
    return true;
  }

 private:
  static std::shared_ptr<Picture> read_texture(const std::string& file) {
    io::Image image = file.empty() ? demo::brush_texture() : io::read_image(file);
    return picture_of(std::move(image), {.wrap_u = TextureWrap::repeat});
  }

  void replace(Drawing changed) {
    history_.record(std::exchange(drawing_, std::move(changed)));
    rebuild();
  }

  void rebuild() {
    if (!textures_.contains(drawing_.texture)) {
      textures_[drawing_.texture] = read_texture(drawing_.texture);
    }
    texture_ = textures_[drawing_.texture];
    batches_.clear();
    for (const auto& stroke : drawing_.strokes) {
      add_to_batch(*stroke);
    }
  }

  void add_to_batch(const Stroke& stroke) {
    const auto picture = stroke.brush.style.textured ? texture_ : nullptr;
    if (batches_.empty() || batches_.back().picture != picture ||
        batches_.back().mesh().vertices.size() > batch_vertices) {
      batches_.emplace_back().picture = picture;
    }
    stroke.draw(batches_.back().edit(), name);
  }

  io::FlatMesh merged() const {
    io::FlatMesh all;
    for (const Layer& batch : batches_) {
      const io::FlatMesh& mesh = batch.mesh();
      all.append(MeshPage{0, mesh.vertices, {mesh.indices.data(), mesh.indices.size(), IndexWidth::bits32}});
    }
    return all;
  }

  void add_sample(const PointerSample& pointer) {
    auto& samples = stroke_->samples;
    started_at_ = samples.empty() ? pointer.time : started_at_;
    const PenSample sample = {
        vec2(view_.to_world(pointer.position)), pressure_,
        std::max(pointer.time - started_at_, samples.empty() ? 0 : samples.back().time)};
    io::require(pen_.add(sample), "the pen");
    samples.push_back(sample);
  }

  void finish_stroke() {
    const auto finished = std::make_shared<Stroke>(std::move(*stroke_));
    stroke_.reset();
    add_to_batch(*finished);
    history_.record(drawing_);
    drawing_.strokes.push_back(finished);
  }

  Drawing drawing_;
  History<Drawing> history_;
  BrushSettings brush_ = preset_brush(Preset::ink);
  Color paper_ = {246, 239, 223};
  float pressure_ = 0.7F;

  /// The one under the pen.
  std::optional<Stroke> stroke_;
  double started_at_ = 0;
  Pen pen_;

  PanZoom view_;
  /// Each is kept, so that undo does not depend on the file.
  std::map<std::string, std::shared_ptr<Picture>> textures_;
  std::shared_ptr<Picture> texture_;
  /// Runs of strokes that are all textured, or all plain.
  std::vector<Layer> batches_;
  Layer live_;
};

}  // namespace

std::unique_ptr<Screen> pen_screen(const std::string& file) {
  return std::make_unique<PenScreen>(file);
}

}  // namespace hariko::studio
