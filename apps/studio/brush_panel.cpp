#include "studio/brush_panel.h"

#include "studio/widgets.h"

namespace hariko::studio {
namespace {

float half_line() {
  return ImGui::GetContentRegionAvail().x / 2 - 3;
}

/// A row with buttons that lengthen and shorten a list. Gives -1, 0 or 1.
int list_row(const char* label, std::size_t size) {
  begin_row(label);
  ImGui::PushID(label);
  const int clicked = size == 0 ? buttons({"Add"}) : buttons({"Add", "Remove"});
  ImGui::PopID();
  return clicked == 0 ? 1 : clicked == 1 ? -1 : 0;
}

/// Each key's place stays between its neighbours'.
template <class Key, class ShowValue>
void show_curve(const char* label, std::vector<Key>& keys, ShowValue show_value) {
  const int change = list_row(label, keys.size());
  if (change > 0 && keys.empty()) {
    keys = {{0}, {1}};
  } else if (change > 0) {
    Key added = keys.back();
    added.at = (added.at + keys[keys.size() > 1 ? keys.size() - 2 : 0].at) / 2;
    keys.insert(keys.end() - 1, added);
  } else if (change < 0) {
    keys.erase(keys.size() > 2 ? keys.end() - 2 : keys.begin(),
               keys.size() > 2 ? keys.end() - 1 : keys.end());
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    ImGui::PushID(&keys[i]);
    begin_row("");
    bar("at", keys[i].at, 0, 1, "at %.2f", false, half_line());
    keys[i].at =
        std::min(std::max(keys[i].at, i > 0 ? keys[i - 1].at : 0), i + 1 < keys.size() ? keys[i + 1].at : 1);
    ImGui::SameLine();
    show_value(keys[i]);
    ImGui::PopID();
  }
}

void show_dashes(BrushSettings& brush) {
  std::vector<float>& dashes = brush.dashes;
  const int change = list_row("Dashes", dashes.size());
  if (change > 0) {
    dashes.insert(dashes.end(), {2 * brush.style.width, 2 * brush.style.width});
  } else if (change < 0) {
    dashes.resize(dashes.size() - 2);
  }
  for (std::size_t i = 0; i + 1 < dashes.size(); i += 2) {
    ImGui::PushID(&dashes[i]);
    begin_row("");
    bar("dash", dashes[i], 0, 200, "dash %.0f", false, half_line());
    ImGui::SameLine();
    bar("gap", dashes[i + 1], 1, 200, "gap %.0f");
    ImGui::PopID();
  }
  if (!dashes.empty()) {
    slider("Dash offset", brush.style.dash_offset, 0, 200, "%.0f");
  }
}

void show_hand(PenOptions& pen, float& pressure) {
  section("Hand");
  slider("Smoothing", pen.smoothing, 0, 1);
  choice("Width from", pen.width_source, {"None", "Pressure", "Speed"});
  if (pen.width_source != WidthSource::constant) {
    slider("Least width", pen.min_width, 0, 1);
  }
  if (pen.width_source == WidthSource::speed) {
    slider("Half-way at", pen.thinning_speed, 50, 5000, "%.0f a second", true);
  } else if (pen.width_source == WidthSource::pressure) {
    slider("Pressure", pressure, 0, 1);
    explain("The wheel changes it while you draw");
  }
}

}  // namespace

bool show_brush(BrushSettings& brush, float& pressure) {
  StrokeStyle& style = brush.style;
  section("Brush");
  if (const int preset = buttons({"Ink", "Dry", "Marker", "Ribbon", "Dots"}); preset >= 0) {
    brush = preset_brush(static_cast<Preset>(preset));
  }
  slider("Width", style.width, 0.1F, 256, "%.1f", true);
  color_row("Colour", style.color);
  choice("Join", style.join, {"Mitre", "Bevel", "Round"});
  if (style.join == Join::miter) {
    slider("Mitre limit", style.miter_limit, 1, 100, "%.1f", true);
  }
  choice("Cap", style.cap, {"Butt", "Square", "Round"});
  choice("Overlap", style.overlap, {"Auto", "Allow", "Once"});
  slider("Fringe", style.fringe, 0, 8, "%.1f");
  toggle("Closed", brush.closed);
  show_hand(brush.pen, pressure);

  section("Along the stroke");
  begin_row("Taper");
  bar("start", style.taper_start, 0, 400, "start %.0f", false, half_line());
  ImGui::SameLine();
  bar("end", style.taper_end, 0, 400, "end %.0f");
  show_curve("Width keys", brush.width_curve, [](WidthKey& key) { bar("width", key.width, 0, 2, "× %.2f"); });
  show_curve("Colour keys", brush.color_curve, [](ColorKey& key) { swatch("color", key.color); });
  show_dashes(brush);
  toggle("Texture", style.textured);
  if (!style.textured) {
    return false;
  }
  ImGui::SameLine();
  const bool wants_texture = buttons({"Choose an image"}) == 0;
  choice("Mapping", style.texture_mode, {"Tile", "Stretch", "Segment"});
  slider("Repeats", style.texture_rate, 0, 0.05F,
         style.texture_rate > 0 ? "%.4f a unit" : "%.4g: one a width");
  slider("Offset", style.texture_offset, 0, 1);
  return wants_texture;
}

}  // namespace hariko::studio
