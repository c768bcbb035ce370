// Where a stroke turns in steps far below its width, or goes back over itself, the fringes of its
// segments lie on one another and their corners poke out. Such a knot is drawn from its outline instead.
#pragma once

#include "stroke/knot_outline.h"

namespace hariko::stroke {

class Knots {
 public:
  explicit Knots(const Allocator* allocator) : stations_(allocator), outline_(allocator) {}

  /// Meshes a whole path, with an outline for each knot and ribs between them. Uses the path up.
  Status write(const Nib& nib, Path& path, MeshWriter& writer);

 private:
  /// What it takes to undo writing.
  struct Place {
    MeshMark mark;
    std::size_t patches = 0;
    std::ptrdiff_t written = 0;
    float u_before = 0;
  };

  Place place_in(const Path& path, const MeshWriter& writer) const;
  void go_back(const Place& place, Path& path, MeshWriter& writer);
  Status write_ribs(const Nib& nib, Path& path, std::ptrdiff_t stop, MeshWriter& writer);
  Status write_crowded(const Nib& nib, Path& path, std::ptrdiff_t joint, MeshWriter& writer);
  Status write_stations(const Nib& nib, MeshWriter& writer, bool& written);

  /// How many joints are in the mesh, and the last joint of the last knot.
  std::ptrdiff_t written_ = 0;
  std::ptrdiff_t handled_ = 0;
  Place since_knot_;
  Crowd crowd_;
  Buffer<Station> stations_;
  KnotOutline outline_;
};

}  // namespace hariko::stroke
