#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"

namespace judge::classroom {

/// Students whose programs for one problem go wrong in the same way.
struct SharedMistake {
  enum class Kind {
    /// The same verdict on the same smallest input.
    counterexample,
    /// The same verdict on every test.
    failing_set,
    /// The same verdicts on the tests that were run. The rest could not change the score.
    failing_start,
    compile_error,
    /// The checker names the same rule.
    rule,
    /// The same kind of diagnosis.
    diagnosis
  };

  Kind kind = Kind::failing_set;
  /// The places of two or more students in the class.
  std::vector<std::size_t> students;
  /// The rule, or the kind of the diagnosis. Otherwise empty.
  std::string name;
};

/// Returns the most widely shared mistakes first. By their verdicts, a student is in at most one.
/// They may also be in one for each rule that they break, and in one for their diagnosis.
std::vector<SharedMistake> shared_mistakes(const Grading& grading, std::size_t problem);

}  // namespace judge::classroom
