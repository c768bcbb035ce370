#include "input_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/json.h"
#include "io/output_files.h"

namespace squid {
namespace {

constexpr std::pair<char, bool Keys::*> letters[] = {
    {'L', &Keys::left}, {'R', &Keys::right}, {'S', &Keys::spit}, {'N', &Keys::restart}};

}  // namespace

InputLog read_log(const std::string& file) {
  const auto document = hariko::io::Json::read(file);
  document.version(1);
  document.allow_only({"version", "seed", "keys"});
  InputLog log = {static_cast<std::uint32_t>(document.field("seed").integer(0, UINT32_MAX))};
  for (const auto& entry : document.field("keys").elements()) {
    if (entry.size() != 2 || entry[1].text().find_first_not_of("LRSN") != std::string::npos) {
      entry.fail("expected a number of ticks and some of the letters LRSN");
    }
    Keys keys;
    for (const auto& [letter, key] : letters) {
      keys.*key = entry[1].text().find(letter) != std::string::npos;
    }
    log.keys.insert(log.keys.end(), entry[0].integer(0, InputLog::most_ticks - std::ssize(log.keys)), keys);
  }
  return log;
}

void write_log(const InputLog& log, const std::string& file) {
  std::string entries;
  for (auto run = log.keys.begin(); run != log.keys.end();) {
    const auto end = std::find_if(run, log.keys.end(), [&](Keys keys) { return keys != *run; });
    std::string held;
    for (const auto& [letter, key] : letters) {
      held.append((*run).*key ? 1 : 0, letter);
    }
    entries += fmt::format(R"({}[{}, "{}"])", entries.empty() ? "" : ", ", end - run, held);
    run = end;
  }
  hariko::io::OutputFiles files;
  files.add(file, fmt::format("{{\"version\": 1, \"seed\": {}, \"keys\": [{}]}}\n", log.seed, entries));
  files.commit();
}

}  // namespace squid
