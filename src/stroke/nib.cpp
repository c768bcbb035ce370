#include "stroke/nib.h"

#include "polygon/fringe.h"

namespace hariko::stroke {
namespace {

constexpr float most_miter_limit = 100;
constexpr std::size_t most_keys = 256;
/// The slope of a turn of about 17 degrees.
constexpr float unseen_shear = 0.15F;

bool is_length(float value) {
  return value >= 0 && value <= max_stroke_extent;
}

bool is_offset(float value) {
  return is_length(std::abs(value));
}

template <class Key>
bool in_order(std::span<const Key> keys) {
  float at = 0;
  for (const Key& key : keys) {
    if (!(key.at >= at && key.at <= 1)) {
      return false;
    }
    at = key.at;
  }
  return true;
}

Status validate_lists(const StrokeStyle& style) {
  if (std::max({style.width_curve.size(), style.color_curve.size(), style.dashes.size()}) > most_keys) {
    return past_limit("a curve or dash pattern has more than 256 entries");
  }
  if (!in_order(style.width_curve) || !in_order(style.color_curve)) {
    return invalid_input("a curve's keys must be in order, from 0 to 1");
  }
  for (const WidthKey& key : style.width_curve) {
    if (!is_length(key.width)) {
      return invalid_input("a width curve's values must be from 0 to 1e9");
    }
  }
  if (!std::all_of(style.dashes.begin(), style.dashes.end(), is_length) || !is_offset(style.dash_offset)) {
    return invalid_input("dash lengths must be from 0 to 1e9, and their offset within 1e9");
  }
  return {};
}

Status validate(const StrokeStyle& style) {
  if (!is_length(style.width)) {
    return invalid_input(style.width < 0 ? "the width is negative" : "the width must be from 0 to 1e9");
  }
  if (!is_length(style.fringe)) {
    return invalid_input("the fringe must be from 0 to 1e9");
  }
  if (!(style.miter_limit >= 1 && style.miter_limit <= most_miter_limit)) {
    return invalid_input("the miter limit must be from 1 to 100");
  }
  if (style.join > Join::round || style.cap > Cap::round || style.overlap > Overlap::blend_once ||
      style.texture_mode > TextureMode::per_segment) {
    return invalid_input("the join, cap, overlap or texture mode is unknown");
  }
  if (!is_offset(style.texture_rate) || !is_offset(style.texture_offset)) {
    return invalid_input("the texture's rate and offset must be within 1e9");
  }
  if (!is_length(style.taper_start) || !is_length(style.taper_end)) {
    return invalid_input("a taper's length must be from 0 to 1e9");
  }
  return validate_lists(style);
}

}  // namespace

Status Nib::set(const StrokeStyle& wanted) {
  HARIKO_TRY(validate(wanted));
  // A pattern of odd length swaps dash and gap each time round, so it is stored twice.
  const bool odd = wanted.dashes.size() % 2 == 1;
  const bool grown = width_curve_.reserve(wanted.width_curve.size()) &&
                     color_curve_.reserve(wanted.color_curve.size()) &&
                     dashes_.reserve(2 * wanted.dashes.size()) && width_curve_.assign(wanted.width_curve) &&
                     color_curve_.assign(wanted.color_curve) && dashes_.assign(wanted.dashes) &&
                     (!odd || dashes_.append(wanted.dashes));
  if (grown) {
    style = wanted;
  }
  style.width_curve = width_curve_.span();
  style.color_curve = color_curve_.span();
  style.dashes = dashes_.span();
  derive();
  return grown ? Status{} : out_of_memory();
}

void Nib::derive() {
  fringed = style.fringe > 0;
  outlines_knots = fringed && !style.textured && style.overlap != Overlap::allow;
  tolerance = std::max(fringed ? style.fringe / 25 : style.width / 400, 1e-12F);
  repeat_distance = tolerance / 16;
  const float limit = std::max(style.miter_limit * style.miter_limit - 1, 1e-6F);
  mitre_weight = style.join == Join::miter ? 1 / limit : 1;
  mitre_weight_per_rim = style.join == Join::miter ? 0 : (style.join == Join::round ? 0.5F : 1) / tolerance;
  shared_rib_slope = style.textured ? unseen_shear : fringe::reversal_slope;
  texture_rate = style.texture_rate != 0 ? style.texture_rate : 1 / std::max(style.width, 1e-6F);
  dash_period = 0;
  for (const float length : style.dashes) {
    dash_period += length;
  }
  swells = style.taper_start > 0 || style.taper_end > 0 || !style.width_curve.empty() ||
           !style.color_curve.empty();
  plain = !swells && dash_period == 0 && style.texture_mode == TextureMode::tile;
  uniform = section_of(style.width, style.color, style.fringe);
  uniform_arc_ = Arc(uniform.core, uniform.rim, tolerance);
  ordinary_slope = safe_side * std::min(shared_rib_slope,
                                        1 / std::sqrt(mitre_weight + mitre_weight_per_rim * uniform.rim));
  slope_per_length = safe_side / std::max(uniform.rim, 1e-20F);
  const float shallow =
      std::max(exposed_slope, exposed_tolerances * tolerance / std::max(uniform.core, 1e-20F));
  pointed_slope = std::min(ordinary_slope, safe_side * shallow);
}

}  // namespace hariko::stroke
