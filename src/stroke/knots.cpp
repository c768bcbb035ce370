#include "stroke/knots.h"

#include <algorithm>

#include "stroke/knot_extent.h"
#include "stroke/knot_mesh.h"

namespace hariko::stroke {
namespace {

/// The station halfway along the segment that leaves `from`.
Station halfway(const Station& from, const Station& to) {
  const auto mean = [](auto a, auto b) { return (a + b) / 2; };
  const fringe::Edge<float> half = {from.out.direction, from.out.length / 2};
  return {
      mean(from.position, to.position),
      {mean(from.section.core, to.section.core), mean(from.section.rim, to.section.rim), from.section.color},
      mean(from.u, to.u),
      half,
      half};
}

/// Whether rounding to floats is too fine to flip a triangle of a stroke of one width.
bool is_well_resolved(const Nib& nib, const Path& path) {
  const float coarsest = (path.magnitude + nib.uniform.rim) * 0x1p-15F;
  const auto resolved = [&](float strip) { return strip == 0 || strip > coarsest; };
  return path.shortest > coarsest && resolved(nib.style.fringe) && resolved(2 * nib.uniform.core);
}

}  // namespace

/// A piece whose outline is too fine to fill is tried again shorter: a knot may be a whole stroke, and one
/// such piece must not leave it all to ribs.
Status Knots::write_stations(const Nib& nib, MeshWriter& writer, bool& written) {
  std::size_t most = written ? most_piece_stations : 0;
  for (std::span<Station> rest = stations_.span(); most >= fewest_piece_stations;) {
    Station* const parting = find_parting(rest, most);
    const std::span<Station> piece = parting == nullptr ? rest : std::span(rest.data(), parting + 2);
    // The station in the middle stands in for the one after it, and then for the one before.
    Station after = piece.back();
    if (parting != nullptr) {
      parting[1] = halfway(*parting, after);
      parting->out = parting[1].in;
    }
    const MeshMark start = writer.mark();
    HARIKO_TRY(outline_.trace(nib, piece));
    HARIKO_TRY(write_outline(outline_, piece[0].section.color, nib.style.fringe, writer, written));
    if (!written) {
      writer.take_back(start);
      piece.end()[-2].out = after.in;
      piece.back() = after;
      most = std::min(most, piece.size()) - 1;
    } else if (parting == nullptr) {
      break;
    } else {
      after.in = parting->out;
      *parting = std::exchange(parting[1], after);
      rest = rest.subspan(piece.size() - 2);
      most = most_piece_stations;
    }
  }
  return {};
}

/// From joint `written_` up to `stop`, or to a block with crowded joints if the path asks for those.
Status Knots::write_ribs(const Nib& nib, Path& path, std::ptrdiff_t stop, MeshWriter& writer) {
  if (written_ < stop) {
    HARIKO_TRY(HARIKO_KERNEL(write_joints)(nib, path, written_, stop, writer));
    stop = path.crowd != nullptr && crowd_.count > 0 ? crowd_.block_start : stop;
    path.u_before = written_ < stop ? writer.vertex(writer.next_id() - 1).uv.x : path.u_before;
    written_ = stop;
  }
  return {};
}

/// A knot that cannot be drawn from its outline is left to ribs.
Status Knots::write_crowded(const Nib& nib, Path& path, std::ptrdiff_t joint, MeshWriter& writer) {
  const CentreLine line(nib, path, joint);
  const std::ptrdiff_t first = line.seam_from(joint, -1);
  const std::ptrdiff_t last = handled_ = line.seam_from(joint, 1);
  if (path.closed && (first == line.first || last == line.last)) {
    return {};
  }
  const bool after_rib = first != line.first && first != path.begins;
  const std::ptrdiff_t ribs = first + (after_rib ? 1 : 0);
  HARIKO_GROW(line.list_stations(first, last, stations_));
  bool written = !stations_.empty();
  if (written && written_ > ribs) {
    go_back(since_knot_, path, writer);
  }
  HARIKO_TRY(write_ribs(nib, path, ribs, writer));
  for (Station& station : stations_) {
    station.u += path.u != nullptr ? 0 : (first == line.first ? nib.style.texture_offset : path.u_before);
  }
  const Place before = place_in(path, writer);
  const std::size_t first_triangle = writer.triangle_count();
  HARIKO_TRY(write_stations(nib, writer, written));
  if (!written) {
    go_back(before, path, writer);
    return {};
  }
  HARIKO_GROW(path.patches == nullptr ||
              path.patches->reserve_more(writer.triangle_count() - first_triangle));
  record_singly(path.patches, first_triangle, writer);
  written_ = path.begins = last + (last == line.last ? 1 : 0);
  path.u_before = stations_.back().u;
  since_knot_ = place_in(path, writer);
  return {};
}

Knots::Place Knots::place_in(const Path& path, const MeshWriter& writer) const {
  return {writer.mark(), path.patches == nullptr ? 0 : path.patches->size(), written_, path.u_before};
}

void Knots::go_back(const Place& place, Path& path, MeshWriter& writer) {
  writer.take_back(place.mark);
  if (path.patches != nullptr) {
    path.patches->truncate(place.patches);
  }
  written_ = place.written;
  path.u_before = place.u_before;
}

Status Knots::write(const Nib& nib, Path& path, MeshWriter& writer) {
  written_ = handled_ = 0;
  since_knot_ = place_in(path, writer);
  const MeshMark start = since_knot_.mark;
  while (written_ < path.count) {
    crowd_.count = 0;
    path.crowd = nib.outlines_knots ? &crowd_ : nullptr;
    HARIKO_TRY(write_ribs(nib, path, path.count, writer));
    path.crowd = nullptr;
    const std::ptrdiff_t block_stop = std::min(written_ + block_size, path.count);
    for (const std::uint16_t crowded : std::span(crowd_.joints).first(crowd_.count)) {
      const std::ptrdiff_t joint = crowd_.block_start + crowded;
      HARIKO_TRY(joint > handled_ ? write_crowded(nib, path, joint, writer) : Status{});
    }
    HARIKO_TRY(write_ribs(nib, path, std::max(block_stop, handled_), writer));
  }
  if (path.rim == nullptr && !is_well_resolved(nib, path) && writer.collapse_flipped(start) &&
      path.patches != nullptr) {
    path.patches->clear();
  }
  return {};
}

}  // namespace hariko::stroke
