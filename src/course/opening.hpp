#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/deadline.hpp"

namespace judge::course {

/// What a student learns of an attempt before their deadline.
enum class Feedback {
  full,
  /// Only how it did on the tests that students may see.
  samples,
  /// Only whether it compiles.
  none
};

/// The names of the kinds in judge.yaml and in the server's API, in the order of Feedback.
inline std::vector<std::string> feedback_names() { return {"full", "samples", "none"}; }

/// When and how `judge serve` takes work for an assignment.
struct Opening {
  Zone zone = Zone();
  std::optional<Instant> opens;
  /// An assignment that closes also has a deadline.
  std::optional<Instant> closes;
  /// The limit applies to each student and each problem separately.
  std::optional<std::size_t> max_attempts;
  Feedback feedback = Feedback::full;
};

/// From the keys opens, closes, max_attempts and feedback of an assignment.
Opening read_opening(const Yaml& assignment, const std::optional<Deadline>& deadline);

}  // namespace judge::course
