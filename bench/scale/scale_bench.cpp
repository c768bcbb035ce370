// Every kind of operation at a usual size and at ten times that. `growth` is 1 where time is in
// proportion to size.
#include <cstdlib>

#include "bench/scale/operation.h"

int main(int argc, char** argv) {
  using namespace hariko::bench;
  Report report(argc, argv);
  for (const auto& operations : {cutting_operations(), drawing_operations(), file_operations()}) {
    for (const Operation& operation : operations) {
      if (report.wants(operation.name)) {
        const int size = 10 * operation.usual_size;
        const auto times = interleave({operation.prepare(size), operation.prepare(operation.usual_size)}, 3);
        report.add({operation.name,
                    times[0],
                    "",
                    0,
                    {{"size", size}, {"each_ns", times[0] / size}, {"growth", times[0] / times[1] / 10}}});
      }
    }
  }
  if (report.wants("start-up")) {
    const auto start = [](const char* command) { return [command] { keep(std::system(command)); }; };
    const auto times = interleave(
        {start("exec '" HARIKO_PROGRAM "' --version >/dev/null"), start("exec env true >/dev/null")}, 21,
        wall_ns);
    report.add({"start-up", times[0], "", 0, {{"empty_program_ns", times[1]}}});
  }
  return report.finish();
}
