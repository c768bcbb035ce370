// Triangulates a finished region, holes and pinches included, in one sweep.
#pragma once

#include "polygon/region.h"
#include "polygon/sweep_order.h"

namespace hariko::exact {

/// Monotone decomposition and triangulation in one pass (Hertel and Mehlhorn, "Fast triangulation of
/// simple polygons", 1983). Only the corners where a ring turns back in x are sorted; the rest are
/// taken in ring order when their stretch of solid is next needed.
class Triangulator {
 public:
  explicit Triangulator(const Allocator* allocator);

  /// Vertex `i` is the start of edge `i`. Every triangle is counter-clockwise with a positive area,
  /// and no vertex lies within a triangle's side. Fails, safely, for rings that cross.
  Status run(Region region);

  std::span<const std::uint32_t> indices() const { return indices_.span(); }

 private:
  /// In the order in which they are handled when they share a point.
  enum class Kind : std::uint8_t { end, merge, split, start };

  /// A vertex, in its ring and on a front: the concave chain that has triangles only behind it.
  struct Link {
    std::int64_t x;
    std::int64_t y;
    std::int64_t key;
    Link* next;
    Link* previous;
    /// Along the front, towards the floor and towards the ceiling.
    Link* down;
    Link* up;
    std::uint32_t vertex;
  };

  /// A vertex at which its ring turns back.
  struct Event {
    Link* link;
    /// Each side that meets here is named by the event at its left end.
    std::uint32_t floor;
    std::uint32_t ceiling;
    Kind kind;
  };

  /// The solid between a floor and a ceiling, with the links at its front's ends and at its tip.
  struct Band {
    Link* low;
    Link* high;
    Link* tip;
    std::uint32_t ceiling;
    /// Apart from the rest: the floor under the ceiling that has this band's number.
    std::uint32_t floor_of_ceiling;
  };

  static std::int64_t turn(const Link& a, const Link& b, const Link& c);
  static std::uint32_t* add_to_floor(Band& band, Link* link, std::uint32_t* out);
  static std::uint32_t* add_to_ceiling(Band& band, Link* link, std::uint32_t* out);

  std::uint32_t link_ring(Region region, std::uint32_t begin);
  Link* twin_of(const Link& link);
  bool advance(Band& band, std::int64_t before);
  bool open(const Event& event);
  bool close(const Event& event);

  Buffer<std::uint32_t> indices_;
  std::uint32_t* written_ = nullptr;
  Buffer<Link> links_;
  Buffer<Event> events_;
  /// By floor.
  Buffer<Band> bands_;
  SweepOrder order_;
};

}  // namespace hariko::exact
