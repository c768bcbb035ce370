// Subtracts a small cutter by relinking rings at their crossings, with no sweep.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// Gives the overlay's result whenever each crossing has its pixel to itself and no edge passes
/// through a corner's pixel, and declines otherwise (Weiler and Atherton, "Hidden surface removal
/// using polygon area sorting", 1977).
class Splicer {
 public:
  static constexpr std::size_t most_cutter_edges = 128;

  enum class Outcome : std::uint8_t { unchanged, changed, declined, out_of_memory };

  explicit Splicer(const Allocator* allocator) : contacts_(allocator) {}

  /// A cutter must be small, and have no pinch: reversed, its rings would join the wrong wedges.
  static bool takes(Region cutter);
  /// A finished region that it takes, which must outlive its use.
  void set_cutter(Region cutter);
  const GridBox& cutter_box() const { return cutter_box_; }
  /// `subject` is a finished region within `bounds`. `out` is replaced, and holds the result only
  /// when it changed.
  Outcome subtract(Region subject, const GridBox& bounds, Buffer<Edge>& out);

 private:
  static constexpr std::size_t most_crossings = 64;
  static constexpr std::size_t padded_edges = most_cutter_edges + 16;

  /// Boxes by coordinate, to be tested a vector at a time.
  struct Boxes {
    std::int32_t min_x[padded_edges];
    std::int32_t min_y[padded_edges];
    std::int32_t max_x[padded_edges];
    std::int32_t max_y[padded_edges];
  };

  /// A subject edge and a cutter edge whose boxes overlap.
  struct Contact {
    std::uint32_t subject;
    std::uint32_t cutter;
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

  /// The edges of a ring, from `begin` up to `end`.
  struct Extent {
    std::uint32_t begin;
    std::uint32_t end;
  };

  void select_near();
  std::uint32_t overlapping(const GridBox& box, std::uint32_t first) const;
  Outcome find_crossings();
  bool examine(Contact contact);
  bool crossings_are_alone() const;
  bool copy_uncrossed_subject_rings(Buffer<Edge>& out);
  bool copy_uncrossed_cutter_rings(Buffer<Edge>& out);
  void follow_subject(std::uint8_t exit, Buffer<Edge>& out) const;
  void follow_cutter(std::uint8_t entry, Buffer<Edge>& out) const;

  Region cutter_;
  GridBox cutter_box_;
  GridBox cutter_boxes_[most_cutter_edges];
  Extent cutter_rings_[most_cutter_edges];
  std::uint32_t cutter_ring_count_ = 0;

  Region subject_;
  GridBox bounds_;
  /// The cutter's edges that reach the subject's bounds.
  Boxes near_boxes_;
  std::uint32_t near_[padded_edges];
  std::uint32_t near_count_ = 0;
  GridBox near_box_;
  Buffer<Contact> contacts_;
  /// In order along the subject.
  Crossing crossings_[most_crossings];
  Extent subject_ring_of_[most_crossings];
  Extent cutter_ring_of_[most_crossings];
  std::uint32_t crossing_count_ = 0;
};

}  // namespace hariko::exact
