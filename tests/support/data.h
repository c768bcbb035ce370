// Where tests and benchmarks find their inputs.
#pragma once

#include <string>

namespace hariko::testing {

/// A path in the checkout.
std::string source_path(const std::string& relative);

/// A path in the public test data: $HARIKO_DATA, or ../shared/data beside the checkout.
std::string data_path(const std::string& relative);
bool has_data();

}  // namespace hariko::testing

#define HARIKO_SKIP_WITHOUT_DATA()    \
  if (!::hariko::testing::has_data()) \
  GTEST_SKIP() << "the public test data is absent; set HARIKO_DATA"
