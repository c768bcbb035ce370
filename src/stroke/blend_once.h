// Removes a stroke's overlaps, so that a translucent one blends each pixel once.
//
// The fast path writes a draft. Each of its triangles keeps the part where no other has more alpha,
// and no earlier one as much. Alpha is linear over a triangle, so what one triangle takes from another
// is convex, and what is left is a few convex pieces. When pieces are written, each edge takes in the
// corners of its neighbours that lie on it: a T-junction would crack on a GPU's subpixel grid.
#pragma once

#include "core/mesh_writer.h"
#include "stroke/box_tree.h"
#include "stroke/convex_piece.h"
#include "stroke/patch.h"

namespace hariko::stroke {

/// Filters the values from index `first` on, in order, with no branch on `wanted` to mispredict.
template <class T, class Test>
void keep_if(Buffer<T>& values, std::size_t first, Test wanted) {
  T* kept = values.data() + first;
  for (const T value : values.span().subspan(first)) {
    *kept = value;
    kept += wanted(value) ? 1 : 0;
  }
  values.truncate(kept - values.data());
}

class BlendOnce {
 public:
  explicit BlendOnce(const Allocator* allocator);

  /// Only a live stroke records what it disturbs.
  void clear(bool live = false);
  /// Append triangles to this, then call `absorb_draft`.
  Mesh& draft() { return draft_; }
  /// Those of the triangles that are not yet absorbed. Triangles with none are tested in full.
  Buffer<Patch>& patches() { return patches_; }
  /// After a failure, only `clear` may be called.
  Status absorb_draft();

  /// Makes what has been absorbed permanent, and what follows provisional.
  void save();
  /// Forgets the provisional triangles, in the draft too, and gives back what they took.
  void restore();
  /// The triangles whose written form may have changed since this was last cleared. Some may repeat.
  Buffer<std::uint32_t>& disturbed() { return disturbed_; }

  std::size_t triangle_count() const { return shares_.size(); }
  /// Writes what is left of one of the draft's triangles.
  Status write(std::uint32_t triangle, MeshWriter& writer);
  Status write_all(Mesh& mesh);

 private:
  /// What a triangle of the draft still shows.
  struct Share {
    /// A range of `pieces_`, unless the triangle is whole.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// The last round in which it was listed as disturbed.
    std::uint32_t listed = 0;
    bool whole = false;
    /// Whether it touches a triangle that has been cut, and so may have corners on its edges.
    bool near_cut = false;

    bool shows() const { return (count | (whole ? 1U : 0U)) != 0; }
  };

  struct Undo {
    std::uint32_t triangle;
    Share share;
  };

  /// Triangles from `first` on that cannot overlap one another, and how far they have turned.
  struct Stretch {
    std::uint32_t first = 0;
    float turn = 0;
  };

  struct Progress {
    /// The newest patches lie in both. The younger takes over when the older has turned too far.
    Stretch older;
    Stretch younger;
    /// One past the newest triangle that has been cut.
    std::uint32_t cut_before = 0;
  };

  struct Saved {
    MeshMark draft;
    std::size_t pieces = 0;
    Progress progress;
  };

  using Corners = std::array<Point, 3>;
  struct Triangle;

  const Vertex& vertex(std::uint32_t triangle, std::size_t corner) const {
    return draft_vertices_[draft_indices_[3 * std::size_t{triangle} + corner]];
  }
  Corners corners_of(std::uint32_t triangle) const;
  Triangle triangle_at(std::uint32_t triangle) const;
  double tolerance_at(std::uint32_t triangle) const;
  Status find_near(const Bounds& area, std::size_t stop);

  void extend_stretches(const Patch& patch);
  Status absorb_patch(const Patch& patch);
  Status absorb(std::uint32_t triangle);
  Status find_overlaps(std::uint32_t triangle);
  Status mark_neighbours(std::uint32_t triangle);
  Status load_pieces(std::uint32_t triangle);
  Status yield(const Triangle& loser, const Triangle& winner, bool loses_ties, double tolerance, bool& cut);
  Status store_pieces(std::uint32_t triangle);
  Status set_share(std::uint32_t triangle, Share share);

  Status find_corners_in(const Box& area);
  Status find_neighbouring_corners(std::uint32_t triangle);
  Status trace_outline(std::span<const Point> piece, double tolerance);
  Status write_outline(std::uint32_t triangle, MeshWriter& writer);
  std::uint32_t add_welded(const Vertex& added, MeshWriter& writer);

  Mesh draft_;
  const Vertex* draft_vertices_ = nullptr;
  const std::uint32_t* draft_indices_ = nullptr;
  Buffer<Share> shares_;
  BoxTree boxes_;
  Pieces pieces_;
  Buffer<Patch> patches_;
  Progress progress_;

  bool live_ = false;
  bool provisional_ = false;
  /// Counts the calls of `absorb_draft`.
  std::uint32_t round_ = 0;
  Saved saved_;
  Buffer<Undo> undo_;
  Buffer<std::uint32_t> disturbed_;

  PieceCutter cutter_;
  Pieces working_;
  Pieces next_working_;
  Buffer<std::uint32_t> near_;
  Buffer<std::uint32_t> candidates_;
  Buffer<std::uint32_t> overlapping_;
  Buffer<Point> neighbouring_corners_;
  Buffer<Point> outline_;
  Buffer<Vertex> outline_vertices_;
  /// Recently written vertices, by a hash of their position. An entry is checked before it is used.
  std::array<std::uint32_t, 256> recent_{};
};

}  // namespace hariko::stroke
