#pragma once

#include <cstddef>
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
    /// The same verdicts as far as they go: tests that could not change the score were not run.
    failing_start,
    compile_error,
    /// The checker names the same rule.
    rule,
    /// The same kind of diagnosis.
    diagnosis
  };

  Kind kind = Kind::failing_set;
  /// Places among the class's students. Two or more.
  std::vector<std::size_t> students;
  /// The rule, or the title of the diagnosis. Otherwise empty.
  std::string name;
};

/// The rule that a checker's message names, as judge_checker.hpp writes it. Empty if it names none.
std::string broken_rule(std::string_view message);

/// The most widely shared first. A student is in at most one by their verdicts, and besides in one
/// for each rule that they break and one for their diagnosis.
std::vector<SharedMistake> shared_mistakes(const Grading& grading, std::size_t problem);

}  // namespace judge::classroom
