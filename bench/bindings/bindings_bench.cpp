// What each binding adds to C++'s time, for every feature, small and large. Each line of
// $HARIKO_BENCH_WORKERS is "LANGUAGE=COMMAND", and names a program of the kind that worker.h describes.
#include <fmt/core.h>

#include <cstdlib>
#include <memory>
#include <sstream>

#include "bench/bindings/cases.h"
#include "bench/bindings/worker.h"
#include "bench/harness.h"

namespace hariko::bench {
namespace {

struct Side {
  std::string language;
  std::function<Timing(int rounds)> run;
};

Side in_process(const char* language, const Round& round) {
  return {language, [round](int rounds) {
            Timing timing = {-cpu_ns()};
            for (int i = 0; i < rounds; ++i) {
              timing.count = round();
            }
            timing.ns += cpu_ns();
            return timing;
          }};
}

/// The first side is C++.
void compare(const std::string& name, const std::vector<Side>& sides, Report& report) {
  constexpr int turns = 21;
  constexpr double turn_ns = 1e7;
  const std::size_t expected = sides[0].run(1).count;
  int rounds = 1;
  while (sides[0].run(rounds).ns < turn_ns) {
    rounds *= 2;
  }
  std::vector<std::vector<double>> times(sides.size());
  for (int turn = -2; turn < turns; ++turn) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      const Timing timing = sides[side].run(rounds);
      if (timing.count != expected || expected == 0) {
        throw std::runtime_error(
            fmt::format("{}: {} made {}, and C++ {}", name, sides[side].language, timing.count, expected));
      }
      if (turn >= 0) {
        times[side].push_back(timing.ns / rounds);
      }
    }
  }
  const double cpp = median(times[0]);
  for (std::size_t side = 1; side < sides.size(); ++side) {
    const double ours = median(times[side]);
    report.add({.name = name + ", " + sides[side].language,
                .ours_ns = ours,
                .more = {{"cpp_ns", cpp}, {"times_cpp", ours / cpp}}});
  }
}

int run(Report report) {
  std::vector<std::pair<std::string, std::shared_ptr<Worker>>> workers;
  const char* listed = std::getenv("HARIKO_BENCH_WORKERS");
  std::istringstream lines(listed == nullptr ? "" : listed);
  for (std::string language, command; std::getline(lines, language, '=') && std::getline(lines, command);) {
    workers.emplace_back(language, std::make_shared<Worker>(command));
  }
  for (const Feature& feature : features) {
    const std::string name(feature.name);
    if (!report.wants(name)) {
      continue;
    }
    for (const int size : {feature.small, feature.large}) {
      std::vector<Side> sides = {in_process("C++", cpp_round(name, size)),
                                 in_process("C", c_round(name, size))};
      for (const auto& entry : workers) {
        sides.push_back({entry.first, [&](int rounds) { return entry.second->run(name, size, rounds); }});
      }
      compare(name + (size == feature.small ? " small" : " large"), sides, report);
    }
  }
  return report.finish();
}

}  // namespace
}  // namespace hariko::bench

int main(int argc, char** argv) {
  return hariko::bench::run({argc, argv});
}
