// A checked stroke style, with the constants that meshing derives from it.
#pragma once

#include "hariko/buffer.h"
#include "hariko/stroke.h"
#include "polygon/ribs.h"
#include "stroke/arc.h"

namespace hariko::stroke {

/// A stroke's cross-section at one point.
struct Section {
  /// From the centre line to where the fringe starts, and to where it ends.
  float core = 0;
  float rim = 0;
  Color color;

  float v_at(float left) const { return 0.5F + left * (0.5F / std::max(rim, 1e-30F)); }
};

inline Section section_of(float width, Color color, float fringe) {
  const float core = (width - fringe) / 2;
  // A core too thin to see would only give rounding a sliver to flip.
  const float kept = core > fringe / 512 ? core : 0;
  return {kept, kept + fringe, fringe::faded(color, width, fringe)};
}

/// A corner that pokes out of the inside of a turn gets a fringe past this slope, if it is also this many
/// tolerances deep, and the core reaches this many fringes from the centre.
inline constexpr float exposed_slope = 0.2F;
inline constexpr float exposed_tolerances = 48;
inline constexpr float exposed_core = 2;

/// A factor that keeps a limit clear of rounding.
inline constexpr float safe_side = 0.98F;

class Nib {
 public:
  explicit Nib(const Allocator* allocator)
      : width_curve_(allocator), color_curve_(allocator), dashes_(allocator) {}

  /// Leaves the nib as it was on failure.
  Status set(const StrokeStyle& wanted);

  Arc arc_of(const Section& section) const {
    return section.rim == uniform.rim ? uniform_arc_ : Arc(section.core, section.rim, tolerance);
  }

  /// Its spans point into this nib.
  StrokeStyle style;
  bool fringed = true;
  /// Whether a whole stroke's knots are drawn from their outlines.
  bool outlines_knots = false;
  /// How far a curve's chords may stray from it.
  float tolerance = 0;
  /// A point this near the one before it is a repeat.
  float repeat_distance = 0;
  /// A turn is mitred while slope² * (mitre_weight + mitre_weight_per_rim * rim) is at most 1. A
  /// gentle round or bevel join is a mitre to within the tolerance.
  float mitre_weight = 0;
  float mitre_weight_per_rim = 0;
  /// Past this slope each side of a joint has a rib of its own, so that a texture does not shear.
  float shared_rib_slope = 0;
  float texture_rate = 0;
  /// The length of the dash pattern, or 0.
  double dash_period = 0;
  /// Whether a curve or a taper changes the section along the stroke.
  bool swells = false;
  /// Whether the style alone gives every point of a stroke the `uniform` section and an even U.
  bool plain = true;
  Section uniform;
  /// With that section, a joint is ordinary below this slope, if the slopes at the two ends of each of
  /// its segments add up to less than the other per unit of length. Both err on the safe side.
  float ordinary_slope = 0;
  float slope_per_length = 0;
  /// With that section, the outer edges of a joint below this slope are sure to meet.
  float pointed_slope = 0;

 private:
  void derive();

  Arc uniform_arc_;
  Buffer<WidthKey> width_curve_;
  Buffer<ColorKey> color_curve_;
  Buffer<float> dashes_;
};

/// Takes floats, or SIMD batches of them.
template <class Real>
auto is_mitred(const Nib& nib, Real slope, Real rim) {
  return slope * slope * (Real(nib.mitre_weight) + Real(nib.mitre_weight_per_rim) * rim) <= Real(1);
}

}  // namespace hariko::stroke
