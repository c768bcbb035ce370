// A sequence of cuts, with the mesh and rings up to date after each, beside chunked Clipper 6.
#include <algorithm>
#include <numeric>
#include <optional>

#include "bench/cut/clipper_paths.h"
#include "bench/harness.h"
#include "destructible/workloads.h"
#include "hariko/destructible.h"
#include "io/error.h"

namespace hariko::bench {
namespace {

using testing::Workload;

/// The usual way to make cuts local, at its best chunk size. It only clips: it makes no triangles.
class ChunkedClipper {
 public:
  explicit ChunkedClipper(const Workload& workload)
      : scale_(workload.name == "star" ? 65536 : 256),
        chunk_(workload.name == "star" ? 0.125 : 32),
        box_(box_of(workload.outline)) {
    columns_ = static_cast<int>(std::ceil(box_.size().x / chunk_));
    rows_ = static_cast<int>(std::ceil(box_.size().y / chunk_));
    ClipperLib::Paths whole(1);
    round_to_path(workload.outline, scale_, whole[0]);
    for (int i = 0; i < columns_ * rows_; ++i) {
      const int row = i / columns_;
      const Point low = box_.min + Point{chunk_ * (i % columns_), chunk_ * row};
      round_to_path(
          std::array{low, low + Point{chunk_, 0}, low + Point{chunk_, chunk_}, low + Point{0, chunk_}},
          scale_, cutter_);
      clip(chunks_.emplace_back(whole), ClipperLib::ctIntersection);
    }
  }

  void cut(Ring ring) {
    round_to_path(ring, scale_, cutter_);
    const Box box = box_of(ring);
    const auto index = [&](double offset, int count) {
      return std::clamp(static_cast<int>(offset / chunk_), 0, count - 1);
    };
    for (int y = index(box.min.y - box_.min.y, rows_); y <= index(box.max.y - box_.min.y, rows_); ++y) {
      for (int x = index(box.min.x - box_.min.x, columns_); x <= index(box.max.x - box_.min.x, columns_);
           ++x) {
        if (!chunks_[y * columns_ + x].empty()) {
          clip(chunks_[y * columns_ + x], ClipperLib::ctDifference);
        }
      }
    }
  }

  double area() const {
    double sum = 0;
    for (const ClipperLib::Paths& chunk : chunks_) {
      for (const ClipperLib::Path& path : chunk) {
        sum += ClipperLib::Area(path);
      }
    }
    return sum / (scale_ * scale_);
  }

 private:
  static Box box_of(Ring ring) {
    Box box = {ring[0], ring[0]};
    std::ranges::for_each(ring, [&](Point point) { box.include(point); });
    return box;
  }

  void clip(ClipperLib::Paths& chunk, ClipperLib::ClipType type) {
    clipper_.Clear();
    clipper_.AddPaths(chunk, ClipperLib::ptSubject, true);
    clipper_.AddPath(cutter_, ClipperLib::ptClip, true);
    clipper_.Execute(type, chunk, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
  }

  double scale_;
  double chunk_;
  Box box_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<ClipperLib::Paths> chunks_;
  ClipperLib::Path cutter_;
  ClipperLib::Clipper clipper_;
};

/// Each cut's time in every round.
class Timings {
 public:
  template <class Cut>
  void play(const Workload& workload, Cut cut) {
    times_.resize(workload.cuts.size());
    double start = wall_ns();
    for (std::size_t i = 0; i < workload.cuts.size(); ++i) {
      cut(workload.cuts[i]);
      const double end = wall_ns();
      times_[i].push_back(end - std::exchange(start, end));
    }
  }

  /// Of each cut's median over the rounds, which leaves out interruptions.
  std::pair<double, double> mean_and_p99() const {
    std::vector<double> medians(times_.size());
    std::ranges::transform(times_, medians.begin(), median);
    std::ranges::sort(medians);
    return {std::reduce(medians.begin(), medians.end()) / static_cast<double>(medians.size()),
            medians[medians.size() * 99 / 100]};
  }

 private:
  std::vector<std::vector<double>> times_;
};

struct Variant {
  std::string suffix;
  bool islands = false;
  std::optional<ColliderKind> colliders;
};

/// Returns the area that is left.
double play_ours(const Workload& workload, const Variant& variant, Timings& timings) {
  Destructible shape = io::require(
      Destructible::from_shape(polygon(workload.outline), {.track_islands = variant.islands}), workload.name);
  const ColliderOptions colliders = {variant.colliders.value_or(ColliderKind::chains),
                                     workload.name == "star" ? 1.0 : 32.0};
  timings.play(workload, [&](Ring cut) {
    keep(shape.subtract(polygon(cut)));
    keep(shape.changed_pages());
    if (variant.colliders) {
      keep(shape.update_colliders(colliders));
    }
  });
  return shape.area();
}

void compare(Report& report, const Workload& workload, const Variant& variant) {
  const std::string name = workload.name + variant.suffix;
  if (!report.wants(name)) {
    return;
  }
  Timings ours;
  Timings theirs;
  for (int round = 0; round < (workload.name == "star" ? 101 : 9); ++round) {
    const double area = play_ours(workload, variant, ours);
    ChunkedClipper peer(workload);
    theirs.play(workload, [&](Ring cut) { peer.cut(cut); });
    if (std::abs(peer.area() - area) > area * 1e-3) {
      io::fail(name, "the two sides end with different areas: {} and {}", area, peer.area());
    }
  }
  const auto [mean, p99] = ours.mean_and_p99();
  const auto [peer_mean, peer_p99] = theirs.mean_and_p99();
  report.add({name, mean, "clipper6-chunked", peer_mean, {{"p99_ns", p99}, {"peer_p99_ns", peer_p99}}});
}

void compare_scales(Report& report) {
  if (!report.wants("terrain-x10")) {
    return;
  }
  const Workload small = testing::terrain_workload();
  const Workload large = testing::terrain_workload(10);
  std::array<Timings, 2> timings;
  for (int round = 0; round < 5; ++round) {
    play_ours(small, {}, timings[0]);
    play_ours(large, {}, timings[1]);
  }
  const double mean = timings[1].mean_and_p99().first;
  report.add({"terrain-x10", mean, "", 0, {{"times_terrain", mean / timings[0].mean_and_p99().first}}});
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  using namespace hariko;
  bench::Report report(argc, argv);
  const std::array workloads = {testing::star_workload(), testing::terrain_workload(),
                                testing::dig_workload()};
  for (const bench::Variant& variant :
       std::vector<bench::Variant>{{""},
                                   {"+islands", true},
                                   {"+islands+chains", true, ColliderKind::chains},
                                   {"+islands+convex", true, ColliderKind::convex}}) {
    for (const testing::Workload& workload : workloads) {
      bench::compare(report, workload, variant);
    }
  }
  bench::compare_scales(report);
  return report.finish();
}
