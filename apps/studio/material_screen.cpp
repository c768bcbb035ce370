// The gallery of materials, the mahjong table and opened scenes, all with live parameters and lights.
#include <algorithm>

#include "cli/demo/mahjong.h"
#include "cli/gallery/props.h"
#include "cli/gallery/samples.h"
#include "gl/renderer.h"
#include "io/error.h"
#include "io/output_files.h"
#include "material/compose.h"
#include "studio/material_panel.h"
#include "studio/orbit.h"
#include "studio/screen.h"
#include "studio/viewport.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

constexpr int thumbnail_columns = 7;
constexpr int thumbnail_pixels = 96;
constexpr float thumbnail_fov = 24;
constexpr double light_radius = 15;

/// A scene on show, which keeps its edits while another is.
struct Stand {
  explicit Stand(scene::SceneDocument made) : document(std::move(made)), home(document.scene.camera) {
    Color& background = document.scene.background;
    background = background.a == 255 ? background : tone::canvas;
  }

  scene::SceneDocument document;
  scene::Camera home;
  /// The object whose material is in the panel.
  int object = 0;
  std::set<int> edited_objects;
  bool is_relit = false;
};

class MaterialScreen : public Screen {
 public:
  explicit MaterialScreen(const std::string& file) : gallery_(gallery::samples().size()), opened_file_(file) {
    name = "materials";
    if (!file.empty()) {
      opened_.emplace(scene::SceneDocument(io::Json::read(file)));
      mode_ = Mode::opened;
    }
    const auto samples = gallery::samples();
    sample_ = std::ranges::find(samples, "outline", &gallery::Sample::name) - samples.begin();
  }

  void show_panel(FileDialog& files) override {
    opened_ ? tabs(mode_, {"Gallery", "Mahjong", "Scene"}) : tabs(mode_, {"Gallery", "Mahjong"});
    if (mode_ == Mode::gallery) {
      show_thumbnails();
    }
    Stand& shown = stand();
    scene::Scene& scene = shown.document.scene;
    const auto lasting = static_cast<int>(shown.document.lasting_objects());
    if (mode_ == Mode::opened) {
      for (const std::string& warning : shown.document.warnings) {
        note(legible(warning).c_str());
      }
      if (lasting > 1) {
        slider("Object", shown.object, 0, lasting - 1);
      }
    }
    bool changed = mode_ == Mode::mahjong && show_lighting(scene);
    if (lasting > 0) {
      show_material(scene.objects[shown.object].material, is_touched_, files);
    }
    changed |= mode_ != Mode::mahjong && show_lighting(scene);
    shown.is_relit |= changed;
    toggle("Animate", is_playing_);
    note_edit(std::exchange(is_touched_, false) || changed);
  }

  void update(const Canvas& canvas) override {
    scene::SceneDocument& document = stand().document;
    move_lights(document.scene, canvas);
    steer(document.scene.camera, canvas, held_light_.has_value());
    document.set_time(document.scene.time + (is_playing_ ? canvas.seconds : 0));
    if (mode_ == Mode::gallery) {
      badge(*canvas.overlay, {canvas.center().x, canvas.area.max.y - 32},
            caption_of(gallery::samples()[sample_]));
    }
  }

  void draw(Viewport& viewport) override {
    // One a frame, as each has a shader to compile.
    if (const auto wanted = std::exchange(wanted_thumbnail_, std::nullopt)) {
      scene::Scene small = sample_stand(*wanted).document.scene;
      small.width = small.height = thumbnail_pixels;
      small.camera.fov = thumbnail_fov;
      small.samples = 1;
      small.supersample = 2;
      gallery_[*wanted].thumbnail.emplace(viewport.picture(small).view(),
                                          gl::TextureOptions{.is_color = false, .top_left_origin = true});
      is_filling_in_ = true;
    } else {
      is_filling_in_ = false;
    }
    viewport.show(stand().document.scene);
  }

  void fit() override { stand().document.scene.camera = stand().home; }
  const char* hint() const override {
    return "Drag a light to move it, or elsewhere to orbit. The right button pans.";
  }
  bool is_moving() const override { return is_filling_in_ || (is_playing_ && mode_ != Mode::mahjong); }
  bool is_modified() const override { return is_unsaved_; }

  void save(const std::string& to) override {
    note_edit(true);
    // The materials that were left alone would otherwise go with the file.
    if (is_same_file(to, opened_file_)) {
      for (std::size_t object = 0; object < opened_->document.lasting_objects(); ++object) {
        opened_->edited_objects.insert(static_cast<int>(object));
      }
    }
    io::OutputFiles files;
    std::vector<const material::Material*> materials;
    const auto add = [&](const std::optional<Stand>& edited, std::string_view label) {
      if (!edited) {
        return;
      }
      const std::size_t first = materials.size();
      for (const int object : edited->edited_objects) {
        materials.push_back(&edited->document.scene.objects[object].material);
      }
      // A scene has one lighting, so any other that was edited needs a scene of its own.
      if (edited->is_relit && &*edited != &stand()) {
        write_look(std::span(materials).subspan(first), edited->document.scene,
                   fmt::format("{}.{}.json", to, label), files);
      }
    };
    add(opened_, "scene");
    add(mahjong_, "mahjong");
    for (std::size_t index = 0; index < gallery_.size(); ++index) {
      add(gallery_[index].stand, gallery::samples()[index].name);
    }
    write_look(materials, stand().document.scene, to, files);
    files.commit();
    is_unsaved_ = false;
  }

  void export_to(const std::string& to) override {
    const scene::Scene& scene = stand().document.scene;
    io::OutputFiles files;
    if (has_extension(to, ".png")) {
      files.add(to, io::encode_png(gl::draw_scene(scene).view()));
    } else if (scene.objects.empty()) {
      io::fail(to, "the scene has no material");
    } else {
      const auto language =
          has_extension(to, ".hlsl") ? material::Language::hlsl : material::Language::glsl330;
      files.add(to, material::standalone_shader(scene.objects[stand().object].material.lit(), language));
    }
    files.commit();
  }

 private:
  enum class Mode { gallery, mahjong, opened };

  struct Exhibit {
    std::optional<Stand> stand;
    std::optional<gl::Texture> thumbnail;
  };

  static std::string caption_of(const gallery::Sample& sample) {
    return sample.caption.empty() ? material::find_effect(sample.name).description
                                  : std::string(sample.caption);
  }

  Stand& sample_stand(std::size_t index) {
    if (!gallery_[index].stand) {
      if (!props_) {
        props_ = gallery::props();
      }
      const std::string text = gallery::sample_document(gallery::samples()[index], thumbnail_pixels);
      scene::SceneDocument document(io::Json::parse(text, "gallery.json"), *props_);
      document.scene.camera.fov = 36;
      gallery_[index].stand.emplace(std::move(document));
    }
    return *gallery_[index].stand;
  }

  Stand& stand() {
    if (mode_ == Mode::mahjong && !mahjong_) {
      scene::SceneDocument table = demo::MahjongSet().document();
      // Lower and nearer than in the pictures, so that its handle is in view.
      table.scene.lights.front().position = {-5, 8.5F, -1, 1};
      table.scene.background = {13, 85, 72};
      table.scene.camera.fov = 42;
      table.scene.camera.target = {0, 0.6F, 0.6F};
      mahjong_.emplace(std::move(table));
    }
    return mode_ == Mode::gallery ? sample_stand(sample_) : mode_ == Mode::mahjong ? *mahjong_ : *opened_;
  }

  void note_edit(bool happened) {
    if (happened && !stand().document.scene.objects.empty()) {
      stand().edited_objects.insert(stand().object);
    }
    is_unsaved_ |= happened;
  }

  void show_thumbnails() {
    constexpr float gap = 3;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});

    const float side = std::floor((ImGui::GetContentRegionAvail().x + gap) / thumbnail_columns - gap);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < gallery_.size(); ++index) {
      if (index % thumbnail_columns != 0) {
        ImGui::SameLine();
      }
      const std::string label(gallery::samples()[index].name);
      sample_ = ImGui::InvisibleButton(label.c_str(), {side, side}) ? index : sample_;
      explain(label.c_str());
      const ImVec2 low = ImGui::GetItemRectMin();
      const ImVec2 high = ImGui::GetItemRectMax();
      if (const auto& thumbnail = gallery_[index].thumbnail) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui takes a texture's name as a pointer.
        list.AddImageRounded(reinterpret_cast<ImTextureID>(std::uintptr_t{thumbnail->id()}), low, high,
                             {0, 0}, {1, 1}, IM_COL32_WHITE, 5);
      } else {
        list.AddRectFilled(low, high, tone::field, 5);
        if (!wanted_thumbnail_ && ImGui::IsItemVisible() && !ImGui::IsAnyMouseDown()) {
          wanted_thumbnail_ = index;
        }
      }
      if (index == sample_) {
        list.AddRect(im(point(low) + Point{1, 1}), im(point(high) - Point{1, 1}), tone::accent, 5, 0, 2);
      }
    }

    ImGui::PopStyleVar();
  }

  static bool show_lighting(scene::Scene& scene) {
    section("Light and shadow");
    bool changed = false;
    if (!scene.lights.empty() && scene.lights.front().position.w == 1) {
      const Vec3 arm = scene.camera.position - scene.camera.target;
      changed |= slider("Light height", scene.lights.front().position.y, 0, std::sqrt(dot(arm, arm)));
    }
    scene::Shadows& shadows = scene.shadows;
    changed |= choice("Shadows", shadows.mode, {"Auto", "Mask", "Direct", "Off"});
    if (shadows.mode == scene::ShadowMode::direct && scene.has_blended_table()) {
      shadows.mode = scene::ShadowMode::mask;
    }
    changed |= color_row("Shade", shadows.color);
    changed |= slider("Height fade", shadows.fade, 0, 1);
    if (shadows.mode == scene::ShadowMode::direct) {
      shadows.softness = 0;
    } else {
      changed |= slider("Softness", shadows.softness, 0, 0.3F);
    }
    return changed;
  }

  /// A light moves level with where it is. A direction has its handle a fixed way above the target.
  void move_lights(scene::Scene& scene, const Canvas& canvas) {
    const scene::Camera& home = stand().home;
    const Vec3 arm = home.position - home.target;
    const float rise = 0.22F * std::sqrt(dot(arm, arm));
    held_light_ = canvas.held ? held_light_ : std::nullopt;
    for (std::size_t index = 0; index < scene.lights.size(); ++index) {
      Vec4& light = scene.lights[index].position;
      const Vec3 stored = {light.x, light.y, light.z};
      if (!scene.lights[index].casts_shadow || (light.w == 0 && light.y <= 0)) {
        continue;
      }
      Vec3 place = light.w == 0 ? home.target + stored * (rise / light.y) : stored / light.w;
      if (held_light_ == index && !canvas.path.empty()) {
        place = at_height(scene.camera, canvas, canvas.mouse + grab_offset_, place.y).value_or(place);
        const Vec3 moved = light.w == 0 ? scene::unit(place - home.target) : place * light.w;
        light = {moved.x, moved.y, moved.z, light.w};
        stand().is_relit = true;
        note_edit(true);
      }
      const auto handle = on_canvas(scene.camera, canvas, place);
      if (!handle) {
        continue;
      }
      const bool is_near = canvas.is_hovered && distance(*handle, canvas.mouse) < light_radius + 3;
      if (canvas.pressed && is_near) {
        held_light_ = index;
        grab_offset_ = *handle - canvas.mouse;
      }
      const float floor = scene.receiver ? scene.receiver->corner.y : 0;
      show_light(*canvas.overlay, *handle, on_canvas(scene.camera, canvas, {place.x, floor, place.z}),
                 is_near);
    }
  }

  static void show_light(ImDrawList& list, Point at, std::optional<Point> foot, bool is_near) {
    if (foot) {
      list.AddLine(im(at), im(*foot), IM_COL32(255, 255, 255, 110), 1.5F);
      list.AddCircleFilled(im(*foot), 3, IM_COL32(255, 255, 255, 170));
    }
    list.AddCircleFilled(im(at), light_radius + (is_near ? 8 : 5), IM_COL32(255, 214, 130, 70));
    list.AddCircleFilled(im(at), light_radius, tone::accent);
    list.AddText(im(at - point(ImGui::CalcTextSize(ICON_SUN)) / 2), tone::bar, ICON_SUN);
  }

  Mode mode_ = Mode::gallery;
  std::size_t sample_ = 0;
  std::optional<scene::ObjectReader> props_;
  std::vector<Exhibit> gallery_;
  std::optional<Stand> mahjong_;
  std::optional<Stand> opened_;
  std::string opened_file_;
  std::optional<std::size_t> wanted_thumbnail_;
  bool is_filling_in_ = false;

  bool is_playing_ = true;
  /// The panel, or the dialog that it opened, has changed the material.
  bool is_touched_ = false;
  bool is_unsaved_ = false;
  std::optional<std::size_t> held_light_;
  Point grab_offset_;
};

}  // namespace

std::unique_ptr<Screen> material_screen(const std::string& file) {
  return std::make_unique<MaterialScreen>(file);
}

}  // namespace hariko::studio
