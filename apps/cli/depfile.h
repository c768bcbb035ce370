// Tells Make and Ninja which files an output was made from.
#pragma once

#include <string>
#include <vector>

namespace hariko::cli {

/// Each source gets an empty rule too, or Make would stop once a texture had been renamed.
std::string make_rules(const std::string& target, const std::vector<std::string>& sources);

}  // namespace hariko::cli
