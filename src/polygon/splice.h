// Subtracts a small cutter by relinking rings at their crossings, with no sweep.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// Gives the overlay's result whenever each crossing has its pixel to itself and no edge passes
/// through a corner's pixel, and declines otherwise (Weiler and Atherton, "Hidden surface removal
/// using polygon area sorting", 1977).
class Splicer {
 public:
  enum class Outcome : std::uint8_t { unchanged, changed, declined, out_of_memory };

  /// Takes a finished region within `box`, which must outlive its use. Refuses one that is large, or
  /// has a pinch: reversed, its rings would join the wrong wedges.
  bool set_cutter(Region cutter, const GridBox& box);
  /// `subject` is a finished region within `bounds`. `out` is replaced, and holds the result only
  /// when it changed.
  Outcome subtract(Region subject, const GridBox& bounds, Buffer<Edge>& out);

 private:
  /// One bit a cutter edge.
  using EdgeSet = std::uint64_t;

  static constexpr std::uint32_t edges_per_set = 64;
  static constexpr std::uint32_t most_sets = 4;
  static constexpr std::uint32_t most_crossings = 64;
  static constexpr std::uint32_t most_contacts = 512;
  static constexpr std::int32_t bands = 32;

  /// The cutter's box is cut into bands along each axis. The edges whose boxes may overlap a box are
  /// then the intersection of four sets.
  struct BandIndex {
    EdgeSet starting_by[2][bands];
    EdgeSet ending_from[2][bands];
  };

  /// A subject edge and a cutter edge that are close.
  struct Contact {
    std::uint32_t subject;
    std::uint32_t cutter;
  };

  /// The edges of a ring, from `begin` up to `end`.
  struct Extent {
    std::uint32_t begin;
    std::uint32_t end;
  };

  struct Crossing {
    GridPoint pixel;
    Contact edges;
    /// Whether the subject goes into the cutter here.
    bool enters;
    bool used;
    /// The next crossing along the subject's ring, and the previous one along the cutter's.
    std::uint8_t next_on_subject;
    std::uint8_t previous_on_cutter;
  };

  GridBox bands_of(const GridBox& box) const;
  bool find_contacts();
  bool examine(Contact contact);
  bool crossings_are_alone() const;
  bool copy_uncrossed_subject_rings(Buffer<Edge>& out);
  bool copy_uncrossed_cutter_rings(Buffer<Edge>& out);
  void follow_subject(std::uint8_t exit, Buffer<Edge>& out) const;
  void follow_cutter(std::uint8_t entry, Buffer<Edge>& out) const;

  Region cutter_;
  GridBox cutter_box_;
  int band_shift_ = 0;
  BandIndex index_[most_sets];
  Extent cutter_rings_[most_sets * edges_per_set / 3];
  std::uint32_t cutter_ring_count_ = 0;

  Region subject_;
  GridBox bounds_;
  Contact contacts_[most_contacts];
  std::uint32_t contact_count_ = 0;
  /// In order along the subject.
  Crossing crossings_[most_crossings];
  Extent subject_ring_of_[most_crossings];
  Extent cutter_ring_of_[most_crossings];
  std::uint32_t crossing_count_ = 0;
};

}  // namespace hariko::exact
