#include "package/expectation.hpp"

#include <fnmatch.h>

#include <algorithm>

namespace judge::package {

bool Expectation::covers(const std::string& test) const {
  return tests.empty() || matches_pattern(tests, test);
}

bool matches_pattern(const std::vector<std::string>& patterns, const std::string& path) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

}  // namespace judge::package
