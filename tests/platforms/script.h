// Shell text that knows where the checkout and its builds are.
#pragma once

#include <gtest/gtest.h>

#include "support/program.h"

namespace hariko::testing {

/// $SOURCE is the checkout, $BUILD the native build, and $SCENES the C scenes' folder.
inline Outcome attempt(const Workspace& folder, const std::string& script) {
  return folder.shell("export SOURCE='" HARIKO_SOURCE "' BUILD='" HARIKO_BUILD "' SCENES='" HARIKO_SOURCE
                      "/tests/capi'; set -e\n" +
                      script);
}

/// Expects every line to succeed, and returns what was printed.
inline std::string run(const Workspace& folder, const std::string& script) {
  const Outcome outcome = attempt(folder, script);
  EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.out << outcome.err;
  return outcome.out;
}

}  // namespace hariko::testing
