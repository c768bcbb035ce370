// Times hariko beside its peers, interleaved in one run, and reports the rows.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace hariko::bench {

/// CPU time of the whole process, which counts a driver's worker threads too.
double cpu_ns();
double wall_ns();

/// Runs the sides in turn `rounds` times, after one warm-up, and gives each side's median time.
std::vector<double> interleave(const std::vector<std::function<void()>>& sides, int rounds,
                               double (*clock)() = cpu_ns);

double median(std::vector<double> values);

/// Stops the optimiser from dropping the work that produced `value`.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

struct Row {
  std::string name;
  double ours_ns = 0;
  /// A rival implementation, or empty. A limit such as memset goes in `more`.
  std::string peer;
  double peer_ns = 0;
  std::map<std::string, double> more;
};

/// One area's table. The program's arguments are the JSON file to write, then any case names to run.
class Report {
 public:
  Report(int argc, char** argv);

  /// True unless the arguments name only other cases.
  bool wants(const std::string& name) const;
  /// Prints the row at once.
  void add(const Row& row);
  void skip(const std::string& name, const std::string& reason) const;
  /// Writes the JSON file and returns the exit status.
  int finish() const;

 private:
  std::string path_;
  std::vector<std::string> cases_;
  std::vector<std::string> rows_;
};

}  // namespace hariko::bench
