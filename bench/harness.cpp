#include "harness.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "io/json.h"
#include "io/output_files.h"

namespace hariko::bench {
namespace {

std::string duration_text(double ns) {
  if (ns < 1e3) {
    return fmt::format("{:.2f} ns", ns);
  }
  return ns < 1e6 ? fmt::format("{:.2f} us", ns / 1e3) : fmt::format("{:.2f} ms", ns / 1e6);
}

}  // namespace

double cpu_ns() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

double wall_ns() {
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::vector<double> interleave(const std::vector<std::function<void()>>& sides, int rounds,
                               double (*clock)()) {
  std::vector<std::vector<double>> times(sides.size());
  for (int round = -1; round < rounds; ++round) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      const double start = clock();
      sides[side]();
      if (round >= 0) {
        times[side].push_back(clock() - start);
      }
    }
  }
  std::vector<double> medians(sides.size());
  std::ranges::transform(times, medians.begin(), median);
  return medians;
}

Report::Report(int argc, char** argv)
    : path_(argc > 1 ? argv[1] : "-"), cases_(argv + std::min(argc, 2), argv + argc) {
  fmt::print("{:<28} {:>11}  {:<18} {:>11} {:>8}\n", "case", "hariko", "peer", "peer's", "ratio");
}

bool Report::wants(const std::string& name) const {
  return cases_.empty() || std::ranges::find(cases_, name) != cases_.end();
}

void Report::add(const Row& row) {
  std::string line = fmt::format("{:<28} {:>11}", row.name, duration_text(row.ours_ns));
  std::string json = fmt::format(R"({{"case": {}, "ours_ns": {})", io::json_string(row.name), row.ours_ns);
  if (row.peer.empty()) {
    json += R"(, "peer": null, "peer_ns": null)";
  } else {
    line += fmt::format("  {:<18} {:>11} {:>7.2f}x", row.peer, duration_text(row.peer_ns),
                        row.peer_ns / row.ours_ns);
    json += fmt::format(R"(, "peer": {}, "peer_ns": {})", io::json_string(row.peer), row.peer_ns);
  }
  for (const auto& [key, value] : row.more) {
    line += fmt::format("  {}={}", key,
                        key.ends_with("_ns") ? duration_text(value) : fmt::format("{:.4g}", value));
    json += fmt::format(", {}: {}", io::json_string(key), value);
  }
  fmt::print("{}\n", line);
  std::fflush(stdout);
  rows_.push_back(json + "}");
}

void Report::skip(const std::string& name, const std::string& reason) const {
  fmt::print("{:<28} skipped: {}\n", name, reason);
}

int Report::finish() const {
  io::OutputFiles files;
  files.add(path_, fmt::format("[\n  {}\n]\n", fmt::join(rows_, ",\n  ")));
  files.commit();
  return 0;
}

}  // namespace hariko::bench
