// libFuzzer's entry point, for the target that $HARIKO_FUZZ names.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "fuzz/choices.h"
#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hariko::fuzz;
  static const char* const name = std::getenv("HARIKO_FUZZ");
  static const auto* const target = std::ranges::find(targets, name == nullptr ? "" : name, &Target::name);
  insist(target != targets.end(), "HARIKO_FUZZ names a target");
  target->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
