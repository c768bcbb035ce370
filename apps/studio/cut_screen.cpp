// Cutting a sprite with the mouse.
#include <algorithm>

#include "cli/demo/paint.h"
#include "cli/demo/space_art.h"
#include "cli/mesh_output.h"
#include "hariko/stroke.h"
#include "io/error.h"
#include "io/output_files.h"
#include "studio/cut_world.h"
#include "studio/pan_zoom.h"
#include "studio/screen.h"
#include "studio/tight_mesh.h"
#include "studio/widgets.h"

namespace hariko::studio {
namespace {

/// The sprite with its clear pixels in the mean colour of its rim, so that what is filled in there shows.
io::Image backed(const io::Image& sprite) {
  const auto is_clear = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < sprite.width && y < sprite.height &&
           sprite.at(x, y).a < AlphaOutline{}.threshold;
  };
  const auto touches_clear = [&](int x, int y) {
    return is_clear(x, y) || is_clear(x - 1, y) || is_clear(x + 1, y) || is_clear(x, y - 1) ||
           is_clear(x, y + 1);
  };
  Vec3 sum;
  float count = 0;
  for (int y = 0; y < sprite.height; ++y) {
    for (int x = 0; x < sprite.width; ++x) {
      if (const Color color = sprite.at(x, y); !is_clear(x, y) && touches_clear(x, y)) {
        sum = sum + Vec3{1.0F * color.r, 1.0F * color.g, 1.0F * color.b};
        ++count;
      }
    }
  }
  const auto mean = [&](float total) { return static_cast<std::uint8_t>(total / std::max(count, 1.0F)); };
  const Color rim = {mean(sum.x), mean(sum.y), mean(sum.z)};
  io::Image image = sprite;
  for (int y = 0; y < sprite.height; ++y) {
    for (int x = 0; x < sprite.width; ++x) {
      image.at(x, y) = touches_clear(x, y) ? demo::over(sprite.at(x, y), rim) : sprite.at(x, y);
    }
  }
  return image;
}

class CutScreen : public Screen {
 public:
  CutScreen(const CutDocument& document, const std::string& saved_at)
      : sprite_path_(document.sprite),
        sprite_(picture_of(sprite_path_.empty() ? demo::star_sprite(512) : io::read_image(sprite_path_))),
        side_(static_cast<float>(std::max(sprite_->image.width, sprite_->image.height))),
        world_({sprite_->image.width, sprite_->image.height}),
        tight_(sprite_),
        radius_(side_ / 24),
        reach_(side_ / 4) {
    name = "star";
    path = saved_at;
    if (!saved_at.empty()) {
      world_.restore(document.pieces);
    } else if (world_.reset(sprite_->image.view()); world_.area() == 0) {
      io::fail(sprite_path_, "no pixel is at least half opaque, so there is nothing to cut");
    }
    pieces_.picture = picture_of(backed(sprite_->image));
    tray_.is_scenery = lines_.is_scenery = true;
    for (const Box& box : world_.tray()) {
      tray_.add_quad(box, {58, 55, 78});
    }
    CutScreen::fit();
  }

  void show_panel(FileDialog& /*files*/) override {
    if (tabs(mode_, {"Cut it", "Tight mesh"})) {
      fit();
    }
    if (mode_ == Mode::tight) {
      tight_.show_panel();
      return;
    }
    section("Tool");
    tabs(tool_, {"Slice", "Cut", "Fill", "Shatter"});
    if (tool_ == Tool::cut || tool_ == Tool::fill) {
      slider("Radius", radius_, side_ / 256, side_ / 4, "%.1f px", true);
    } else if (tool_ == Tool::shatter) {
      slider("Shards", shatter_.pieces, 2, 64);
      slider("Reach", reach_, 0, side_, reach_ > 0 ? "%.0f px" : "%.0f: the whole piece");
    }
    section("Physics");
    toggle("Running", is_running_);
    toggle("Colliders", shows_colliders_);
    if (const int action = buttons({"Let go", "Sweep up", "Start again"}); action >= 0) {
      before_ = world_.state();
      if (action == 2) {
        world_.reset(sprite_->image.view());
      }
      note_change(action == 0 ? world_.let_go() : action == 2 || world_.sweep_up());
    }
    section("Pieces");
    figure("Loose", grouped(world_.loose_count()));
    figure("Colliders", grouped(world_.collider_count()));
    figure("Area", grouped(std::llround(world_.area())) + " pixels");
  }

  void update(const Canvas& canvas) override {
    view_.update(canvas);
    view_.draw_grid(grid_, 16);
    if (mode_ == Mode::cut) {
      use_tool(canvas);
      world_.advance(is_running_ ? canvas.seconds : 0);
      world_.append_triangles(pieces_.clear());
    }
    draw_lines();
  }

  void draw(Viewport& viewport) override {
    const bool cuts = mode_ == Mode::cut;
    const std::array layers = {&grid_, cuts ? &tray_ : &tight_.tint, cuts ? &pieces_ : &tight_.triangles,
                               &lines_};
    viewport.show(layers, view_.flat(), tone::canvas, 4);
  }

  void fit() override {
    Box box = {{}, {1.0 * sprite_->image.width, 1.0 * sprite_->image.height}};
    if (mode_ == Mode::cut) {
      box.include(world_.tray()[0].min);
      box.include(world_.tray()[0].max);
    }
    view_.fit(box);
  }

  const char* hint() const override {
    constexpr std::array hints = {"Drag a line across a piece to slice it.", "Drag to cut away.",
                                  "Drag to fill in the piece that hangs.", "Click a piece to shatter it."};
    return mode_ == Mode::tight ? "Blue is shaded but clear. Export writes this mesh."
                                : hints[static_cast<int>(tool_)];
  }

  bool is_moving() const override { return mode_ == Mode::cut && is_running_ && world_.is_moving(); }
  bool is_modified() const override { return history_.is_modified(); }
  bool can(Step step) const override { return history_.can(step); }
  void take(Step step) override { world_.restore(history_.take(step, world_.state())); }

  void save(const std::string& to) override {
    io::OutputFiles files;
    files.add(to, cut_json({sprite_path_, world_.state()}, to));
    files.commit();
    history_.mark_saved();
  }

  void export_to(const std::string& to) override {
    const Layer& layer = mode_ == Mode::cut ? pieces_ : tight_.triangles;
    io::FlatMesh mesh = layer.mesh();
    if (mesh.indices.empty()) {
      io::fail(to, "nothing is left to export");
    }
    mesh.texture = layer.picture->image.view();
    cli::MeshOutput(to).write(mesh);
  }

 private:
  enum class Mode { cut, tight };
  enum class Tool { slice, cut, fill, shatter };

  /// A drag is one step, from its first change.
  void note_change(bool changed) {
    if (changed && before_) {
      history_.record(std::move(*before_));
      before_.reset();
    }
  }

  void use_tool(const Canvas& canvas) {
    const Point mouse = view_.to_world(canvas.mouse);
    if (tool_ == Tool::slice ? canvas.released : canvas.pressed) {
      before_ = world_.state();
    }
    anchor_ = canvas.pressed ? mouse : anchor_;
    ImDrawList& list = *canvas.overlay;
    if (tool_ == Tool::slice) {
      if (canvas.held) {
        list.AddLine(im(view_.to_screen()(anchor_)), im(canvas.mouse), tone::cool, 2);
      }
      note_change(canvas.released && world_.slice(anchor_, mouse));
      return;
    }
    if (tool_ == Tool::shatter && canvas.pressed) {
      shatter_.radius = reach_;
      ++shatter_.seed;
      note_change(world_.shatter(mouse, shatter_));
    } else if (tool_ != Tool::shatter && canvas.held) {
      follow(canvas);
    }
    if (canvas.is_hovered) {
      list.AddCircle(im(canvas.mouse),
                     static_cast<float>((tool_ == Tool::shatter ? reach_ : radius_) * view_.zoom()),
                     tone::cool, 48, 1.5F);
    }
  }

  /// Along the mouse's path, in steps long enough to be worth an edit.
  void follow(const Canvas& canvas) {
    const auto reach = [&](Point to) {
      note_change(tool_ == Tool::cut ? world_.carve(anchor_, to, radius_)
                                     : world_.fill(anchor_, to, radius_));
      anchor_ = to;
    };
    for (const PointerSample& sample : canvas.path) {
      if (const Point to = view_.to_world(sample.position); distance(to, anchor_) > radius_) {
        reach(to);
      }
    }
    if (const Point mouse = view_.to_world(canvas.mouse); canvas.pressed || mouse != anchor_) {
      reach(mouse);
    }
  }

  void draw_lines() {
    const auto pixel = static_cast<float>(1 / view_.flat().zoom);
    const auto width = static_cast<float>(1.2 / view_.zoom());
    const Color color = mode_ == Mode::cut ? Color{0, 214, 170} : Color{255, 255, 255, 200};
    Brush brush = io::require(Brush::create({.width = width,
                                             .color = color,
                                             .fringe = pixel,
                                             .join = Join::bevel,
                                             .overlap = Overlap::allow}),
                              name);
    line_mesh_.clear();
    const auto outline = [&](std::span<const Vec2> corners, bool is_closed) {
      io::require(brush.draw(corners, line_mesh_, is_closed ? PathKind::closed : PathKind::open), name);
    };
    if (mode_ == Mode::tight) {
      const io::FlatMesh& mesh = tight_.triangles.mesh();
      const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[i]].position; };
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        outline(std::array{corner(i), corner(i + 1), corner(i + 2)}, true);
      }
    } else if (shows_colliders_) {
      world_.each_collider(outline);
    }
    lines_.clear().append(line_mesh_);
  }

  std::string sprite_path_;
  std::shared_ptr<Picture> sprite_;
  float side_;
  CutWorld world_;
  TightMesh tight_;
  History<std::vector<PieceState>> history_;
  std::optional<std::vector<PieceState>> before_;

  Mode mode_ = Mode::cut;
  Tool tool_ = Tool::slice;
  float radius_;
  float reach_;
  ShatterOptions shatter_ = {.pieces = 16};
  bool is_running_ = true;
  bool shows_colliders_ = false;
  /// Where the slice began, or the brush last was.
  Point anchor_;

  PanZoom view_;
  Mesh line_mesh_;
  Layer grid_;
  Layer tray_;
  Layer pieces_;
  Layer lines_;
};

}  // namespace

std::unique_ptr<Screen> cut_screen(const std::string& file) {
  return has_extension(file, ".json") ? std::make_unique<CutScreen>(read_cut(file), file)
                                      : std::make_unique<CutScreen>(CutDocument{file}, "");
}

}  // namespace hariko::studio
