// A live stroke is a settled part, which only grows, and a tail that each sample cuts off and redraws.
#include <algorithm>

#include "core/sort.h"
#include "stroke/pen_filter.h"
#include "stroke/stroker.h"

namespace hariko {

using namespace stroke;

class LiveStroke {
 public:
  LiveStroke(const PenOptions& options, const MeshFormat& format, const Allocator* allocator)
      : stroker(allocator),
        mesh(format, allocator),
        changes(allocator),
        options_(options),
        points_(allocator),
        distances_(allocator),
        slots_(allocator),
        tail_triangles_(allocator),
        redrawn_(allocator) {}

  void begin() {
    filter_ = PenFilter(options_);
    points_.clear();
    distances_.clear();
    changes.clear();
    ended_ = false;
    once_ = blends_once(stroker.nib.style, true, 255);
    forget_mesh();
  }

  Status add(const PenSample& sample, std::span<const PenSample> predicted) {
    if (ended_) {
      return invalid_input("the stroke has ended; begin another");
    }
    HARIKO_TRY(validate(sample, 0));
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      HARIKO_TRY(validate(predicted[i], i + 1));
    }
    const std::size_t earlier = points_.size();
    PenFilter next = filter_;
    Status status = next.add(sample, points_);
    const std::size_t known = points_.size();
    status = status ? add_tail(next, predicted) : status;
    if (!status) {
      keep_points(earlier);
      return status;
    }
    filter_ = next;
    status = redraw(known);
    keep_points(known);
    return status;
  }

  Status end() {
    changes.clear();
    if (ended_) {
      return {};
    }
    const std::size_t known = points_.size();
    Status status = add_tail(filter_, {});
    status = status ? write_finished() : status;
    ended_ = static_cast<bool>(status);
    keep_points(known);
    return status;
  }

  Stroker stroker;
  Mesh mesh;
  Buffer<MeshChange> changes;

 private:
  /// Where one triangle of the draft was last written.
  struct Slot {
    MeshMark from;
    MeshMark to;
  };

  struct Distance {
    double along = 0;
    /// The last point that was not a repeat.
    Vec2 reached;
  };

  void keep_points(std::size_t count) {
    points_.truncate(count);
    distances_.truncate(std::min(count, distances_.size()));
  }

  void forget_mesh() {
    mesh.clear();
    stroker.blend_once.clear(true);
    slots_.clear();
    tail_triangles_.clear();
    shaper_ = Shaper(stroker.nib, stroker.nodes, {.span = options_.expected_length},
                     once_ ? &stroker.blend_once.patches() : nullptr);
    shaped_points_ = 0;
    settled_ = {};
  }

  /// Appends the points that lead through the predicted samples, and measures all that are new.
  Status add_tail(PenFilter filter, std::span<const PenSample> predicted) {
    for (const PenSample& sample : predicted) {
      HARIKO_TRY(filter.add(sample, points_));
    }
    HARIKO_TRY(filter.finish(points_));
    if (points_.size() > max_stroke_points) {
      return too_many_points();
    }
    for (std::size_t i = distances_.size(); i < points_.size(); ++i) {
      const Vec2 position = points_[i].position;
      Distance distance = i == 0 ? Distance{0, position} : distances_[i - 1];
      if (!repeats(stroker.nib, distance.reached, position)) {
        distance = {distance.along + distance_between(distance.reached, position), position};
      }
      HARIKO_GROW(distances_.push(distance));
    }
    const bool dashed_out = !distances_.empty() && has_too_many_dashes(stroker.nib, distances_.back().along);
    return dashed_out ? too_many_dashes() : Status{};
  }

  /// Settles the known points that are clear of the end taper, which can only move away from them. A
  /// tap is not tapered at all, so nothing settles until the pen has moved.
  Status write_settled(std::size_t known, Mesh& target) {
    MeshWriter writer(target);
    const double length = known == 0 ? 0 : distances_[known - 1].along;
    shaper_.set_length(length);
    for (; length > 0 && shaped_points_ < known; ++shaped_points_) {
      if (length - distances_[shaped_points_].along < stroker.nib.style.taper_end) {
        break;
      }
      HARIKO_TRY(shaper_.add(points_.span().subspan(shaped_points_, 1), writer));
    }
    HARIKO_TRY(shaper_.write_settled(writer));
    writer.commit();
    return {};
  }

  Status write_tail(Mesh& target) {
    MeshWriter writer(target);
    Shaper shaper = shaper_;
    shaper.set_length(distances_.empty() ? 0 : distances_.back().along);
    HARIKO_TRY(shaper.add(points_.span().subspan(shaped_points_), writer));
    HARIKO_TRY(shaper.finish(writer));
    writer.commit();
    return {};
  }

  Status report(const MeshMark& from, const MeshMark& to) {
    for (std::size_t page = from.page; page <= to.page; ++page) {
      const MeshChange change = MeshWriter::between(mesh, page, from, to);
      HARIKO_GROW((change.vertices.empty() && change.indices.empty()) || changes.push(change));
    }
    return {};
  }

  Status redraw(std::size_t known) {
    changes.clear();
    const MeshMark start = settled_;
    MeshWriter::truncate(mesh, start);
    Status status = once_ ? redraw_once(known) : redraw_directly(known);
    status = status ? report(start, MeshWriter::end_of(mesh)) : status;
    return forget_unless(status);
  }

  Status forget_unless(Status status) {
    if (!status) {
      changes.clear();
      forget_mesh();
    }
    return status;
  }

  Status redraw_directly(std::size_t known) {
    HARIKO_TRY(write_settled(known, mesh));
    settled_ = MeshWriter::end_of(mesh);
    return write_tail(mesh);
  }

  /// Leaves in `redrawn_` the triangles that the last tail or the newly settled part disturbed, and in
  /// `tail_triangles_` those that the new tail does.
  Status absorb(std::size_t known) {
    BlendOnce& once = stroker.blend_once;
    once.restore();
    // What the last tail disturbed was written with it, and has been cut off.
    for (const std::uint32_t triangle : tail_triangles_) {
      slots_[triangle] = {};
    }
    once.disturbed().swap(tail_triangles_);
    HARIKO_TRY(write_settled(known, once.draft()));
    HARIKO_TRY(once.absorb_draft());
    once.disturbed().swap(redrawn_);
    const std::size_t settled_count = once.triangle_count();
    once.disturbed().clear();
    once.save();
    HARIKO_TRY(write_tail(once.draft()));
    HARIKO_TRY(once.absorb_draft());
    once.disturbed().swap(tail_triangles_);
    for (Buffer<std::uint32_t>* list : {&redrawn_, &tail_triangles_}) {
      sort_items(list->begin(), list->end());
      list->truncate(std::unique(list->begin(), list->end()) - list->begin());
    }
    redrawn_.truncate(std::lower_bound(redrawn_.begin(), redrawn_.end(), settled_count) - redrawn_.begin());
    while (slots_.size() < once.triangle_count()) {
      HARIKO_GROW(slots_.push({}));
    }
    return {};
  }

  Status rewrite(std::uint32_t triangle, MeshWriter& writer) {
    Slot& slot = slots_[triangle];
    if (slot.from.index_byte < slot.to.index_byte) {
      MeshWriter::erase(mesh, slot.from, slot.to);
      HARIKO_GROW(erased_.push(slot));
    }
    slot.from = writer.mark();
    HARIKO_TRY(stroker.blend_once.write(triangle, writer));
    slot.to = writer.mark();
    return {};
  }

  /// A triangle that has changed is collapsed where it was, and written again at the end.
  Status redraw_once(std::size_t known) {
    HARIKO_TRY(absorb(known));
    erased_.clear();
    {
      MeshWriter writer(mesh);
      for (const std::uint32_t triangle : redrawn_) {
        const bool in_tail = std::binary_search(tail_triangles_.begin(), tail_triangles_.end(), triangle);
        HARIKO_TRY(in_tail ? Status{} : rewrite(triangle, writer));
      }
      settled_ = writer.mark();
      for (const std::uint32_t triangle : tail_triangles_) {
        HARIKO_TRY(rewrite(triangle, writer));
      }
      writer.commit();
    }
    for (const Slot& slot : erased_) {
      HARIKO_TRY(report(slot.from, slot.to));
      changes.back().vertices = {};
    }
    return {};
  }

  /// Only now are the stroke's length and its knots known.
  Status write_finished() {
    mesh.clear();
    const Status status = stroker.draw(points_.span(), PathKind::open, mesh);
    return forget_unless(status ? report({}, MeshWriter::end_of(mesh)) : status);
  }

  PenOptions options_;
  PenFilter filter_;
  bool ended_ = false;
  Buffer<StrokePoint> points_;
  Buffer<Distance> distances_;

  Shaper shaper_;
  std::size_t shaped_points_ = 0;
  /// Where the tail starts.
  MeshMark settled_;

  bool once_ = false;
  Buffer<Slot> slots_;
  Buffer<Slot> erased_{slots_.allocator()};
  Buffer<std::uint32_t> tail_triangles_;
  Buffer<std::uint32_t> redrawn_;
};

namespace {

constexpr Status no_pen() {
  return invalid_input("the pen was not made by a successful Pen::create");
}

}  // namespace

Result<Pen> Pen::create(const StrokeStyle& style, const PenOptions& options, const MeshFormat& format,
                        const Allocator* allocator) {
  HARIKO_TRY(validate(options));
  Pen pen;
  pen.stroke_ = Owned<LiveStroke>::make(allocator, options, format, allocator);
  HARIKO_GROW(pen.stroke_);
  HARIKO_TRY(pen.stroke_->stroker.nib.set(style));
  pen.begin();
  return pen;
}

void Pen::begin() {
  if (stroke_) {
    stroke_->begin();
  }
}

Status Pen::add(const PenSample& sample, std::span<const PenSample> predicted) {
  return stroke_ ? stroke_->add(sample, predicted) : no_pen();
}

Status Pen::end() {
  return stroke_ ? stroke_->end() : no_pen();
}

const Mesh& Pen::mesh() const {
  return stroke_ ? stroke_->mesh : empty_;
}

std::span<const MeshChange> Pen::changes() const {
  return stroke_ ? stroke_->changes.span() : std::span<const MeshChange>{};
}

}  // namespace hariko
