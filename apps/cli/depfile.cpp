#include "cli/depfile.h"

namespace hariko::cli {
namespace {

/// A path as Make and Ninja read it in a rule.
std::string escaped_for_make(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    if (c == ' ' || c == '#' || c == ':' || c == '$') {
      escaped += c == '$' ? '$' : '\\';
    }
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string make_rules(const std::string& target, const std::vector<std::string>& sources) {
  std::string rule = escaped_for_make(target) + ":";
  std::string empty_rules;
  for (const std::string& source : sources) {
    rule += " \\\n  " + escaped_for_make(source);
    empty_rules += escaped_for_make(source) + ":\n";
  }
  return rule + "\n" + empty_rules;
}

}  // namespace hariko::cli
