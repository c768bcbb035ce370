#include "studio/tight_mesh.h"

#include "io/error.h"
#include "studio/widgets.h"

namespace hariko::studio {

TightMesh::TightMesh(const std::shared_ptr<Picture>& sprite) {
  triangles.picture = sprite;
  tint.is_scenery = true;
}

void TightMesh::trace() {
  const ImageView image = triangles.picture->image.view();
  Mesh core;
  Mesh rim;
  report_ = io::require(
      has_core_ ? trace_sprite_in_two(image, options_, core, rim) : trace_sprite(image, options_, rim),
      "the sprite");
  triangles.clear().append(core);
  triangles.edit().append(rim);
  tint.edit() = {};
  tint.add_quad({{}, {static_cast<double>(image.width), static_cast<double>(image.height)}}, {44, 42, 62});
  const std::size_t first = tint.mesh().vertices.size();
  tint.edit().append(rim);
  for (Vertex& vertex : std::span(tint.edit().vertices).subspan(first)) {
    vertex.color = {46, 128, 150};
  }
}

void TightMesh::show_panel() {
  section("Budget");
  bool changed = slider("Vertices", options_.max_vertices, 4, 512, true);
  changed |= slider("Padding", options_.padding, 0, 16);
  changed |= toggle("Opaque core", has_core_);
  if (changed || report_.quad_pixels == 0) {
    trace();
  }
  const auto quad = static_cast<double>(report_.quad_pixels);
  const auto share = [&](const char* label, double pixels) {
    begin_row(label);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, tone::chosen);
    ImGui::ProgressBar(static_cast<float>(pixels / quad), {-FLT_MIN, 0}, "");
    ImGui::PopStyleColor();
    ImGui::GetWindowDrawList()->AddText(
        im(point(ImGui::GetItemRectMin()) + point(ImGui::GetStyle().FramePadding)), tone::text,
        (grouped(std::llround(pixels)) + " pixels").c_str());
  };
  section("Saving");
  text_in(Font::large, tone::accent,
          fmt::format("{:.1f}% fewer pixels", 100 * (1 - report_.shaded_pixels / quad)).c_str());
  note(fmt::format("than a quad, with {} vertices and {} triangles", report_.vertices, report_.triangles)
           .c_str());
  share("Quad", quad);
  share("This mesh", report_.shaded_pixels);
  share("Visible", static_cast<double>(report_.visible_pixels));
  if (has_core_) {
    share("Unblended", report_.opaque_pixels);
  }
}

}  // namespace hariko::studio
