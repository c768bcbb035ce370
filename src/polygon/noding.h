// Finds every pixel at which edges meet.
#pragma once

#include "polygon/region.h"

namespace hariko::exact {

/// A pixel, between an edge's ends, to which the edge must bend.
struct Bend {
  std::uint32_t edge;
  std::uint32_t progress;
  GridPoint pixel;
};

/// Partitions the plane until few edges share a part, and tests those exactly. The partition only
/// filters, so it works in doubles, with a margin. Where long slanted edges defeat upright cuts, it
/// cuts along one of them (Paterson and Yao, "Efficient binary space partitions", 1990).
class Noder {
 public:
  explicit Noder(const Allocator* allocator);

  /// Edges along the sides of `cell` bend no others: a seam gains its edges and vertices without noding.
  Status run(Region rings, const GridBox* cell = nullptr);

  /// In order of edge, then along the edge, without repeats.
  std::span<const Bend> bends() const { return bends_.span(); }
  /// Whether any edge but this one and its ring's previous one meets this edge's start.
  bool is_junction(std::uint32_t edge) const { return junction_[edge] != 0; }

 private:
  /// Consecutive edges of one chain that is monotone in x and y, so that they cannot meet each other
  /// and `a` and `b` bound them. A run of one edge may be just the part from `a` to `b`.
  struct Run {
    Point a;
    Point b;
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t chain;
  };

  /// The line where `dot(normal, p)` is `at`.
  struct Divider {
    Point normal;
    double at;
  };

  struct Part;

  Status find_chains();
  Status search(std::size_t begin, std::size_t end, int depth);
  Part survey(std::size_t begin, std::size_t end) const;
  Divider divider(const Part& part, int attempt) const;
  Status divide(const Part& part, const Divider& line, std::size_t& low_edges, std::size_t& high_edges);
  bool place_whole(const Run& run, const Divider& line, std::size_t& low_edges, std::size_t& high_edges);
  void place(const Run& run, const Divider& line, std::size_t& low_edges, std::size_t& high_edges);
  Status test_all(std::size_t begin, std::size_t end);
  Status test_runs(const Run& one, const Run& other, const GridBox& other_box);
  Status test_edges(std::uint32_t one, std::uint32_t other);
  bool is_on_seam(std::uint32_t edge) const { return cell_ != nullptr && edges_[edge].lies_along(*cell_); }
  Status touch(std::uint32_t vertex, std::uint32_t edge);
  Status bend(std::uint32_t edge, GridPoint pixel);
  Run whole_run(std::uint32_t first, std::uint32_t count, std::uint32_t chain) const;

  Region edges_;
  const GridBox* cell_ = nullptr;
  Buffer<Bend> bends_;
  Buffer<std::uint8_t> junction_;
  Buffer<std::uint32_t> previous_;
  /// A stack: each part of the plane that is being searched is a stretch of it.
  Buffer<Run> runs_;
  Buffer<Run> high_runs_;
  Buffer<GridBox> boxes_;
  Buffer<GridPoint> crossings_;
};

}  // namespace hariko::exact
