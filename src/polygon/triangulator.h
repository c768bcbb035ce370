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

  /// A vertex at which its ring turns back.
  struct Event {
    std::int64_t key;
    std::uint32_t vertex;
    /// Each side that meets here is named by the event at its left end.
    std::uint32_t floor;
    std::uint32_t ceiling;
    Kind kind;
  };

  /// A vertex on a front: the concave chain that has triangles only behind it.
  struct Link {
    GridPoint point;
    std::uint32_t vertex;
    /// Towards the floor, and towards the ceiling.
    std::uint32_t down;
    std::uint32_t up;
  };

  /// The solid between a floor and a ceiling, with the links at its front's ends and at its tip.
  struct Band {
    std::uint32_t low;
    std::uint32_t high;
    std::uint32_t tip;
    std::uint32_t ceiling;
  };

  Status find_events();
  void find_ring_events(std::uint32_t begin, std::uint32_t end);
  std::uint32_t add_link(std::uint32_t vertex);
  void add_to_floor(Band& band, std::uint32_t vertex);
  void add_to_ceiling(Band& band, std::uint32_t vertex);
  bool advance(Band& band, std::int64_t before);
  SweepOrder::Gap locate(const Event& event);
  bool open(const Event& event);
  bool close(const Event& event);

  Region edges_;
  bool consistent_ = true;
  Buffer<std::uint32_t> indices_;
  std::uint32_t* written_ = nullptr;
  Buffer<Event> events_;
  Buffer<std::uint32_t> next_;
  Buffer<std::uint32_t> previous_;
  Buffer<Link> links_;
  /// By floor.
  Buffer<Band> bands_;
  /// By ceiling: the floor under it.
  Buffer<std::uint32_t> floor_of_;
  SweepOrder order_;
};

}  // namespace hariko::exact
