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
    compile_error
  };

  Kind kind = Kind::failing_set;
  /// Places among the class's students. Two or more.
  std::vector<std::size_t> students;
};

/// The most widely shared first. A student is in at most one.
std::vector<SharedMistake> shared_mistakes(const Grading& grading, std::size_t problem);

}  // namespace judge::classroom
