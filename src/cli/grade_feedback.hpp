#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "cli/session.hpp"

namespace judge::cli {

/// The part of `judge grade` that explains the marks: stress tests, pages and Gradescope's results.
class GradeFeedback {
 public:
  void add_to(Command& command);

  /// Throws what would otherwise go wrong only after the grading.
  void check(const classroom::Class& students) const;
  /// Does nothing without --stress. Returns warnings.
  std::vector<std::string> stress(Session& session, const std::vector<Problem>& problems,
                                  std::vector<classroom::Candidate>& candidates) const;
  /// Returns the lines that say what was written.
  std::string write(Session& session, const Grading& grades, const fs::path& out) const;

 private:
  std::size_t stress_runs() const;

  bool wants_stress_ = false;
  std::string stress_runs_;
  std::string gradescope_results_;
};

}  // namespace judge::cli
