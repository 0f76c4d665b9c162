#pragma once

#include <optional>
#include <string>

#include "base/yaml/yaml.hpp"

namespace judge::course {

/// What a program loses for faults, even though it passes the tests.
struct Penalties {
  /// A share of the problem's points, from 0 to 1. Empty where judge.yaml says nothing.
  std::optional<double> memory_errors;

  bool counts_memory_errors() const { return memory_errors > 0; }
};

/// Reads the map's `penalties` key. Whatever that does not state is taken from `otherwise`.
Penalties read_penalties(const Yaml& map, Penalties otherwise = {});

/// 0.1 for "10%".
double read_percentage(const Yaml& value);
/// "10%" for 0.1.
std::string as_percentage(double share);

}  // namespace judge::course
