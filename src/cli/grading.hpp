#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/shares/share.hpp"
#include "cli/grade_feedback.hpp"
#include "cli/grade_rules.hpp"
#include "cli/intake.hpp"
#include "cli/session.hpp"

namespace judge::cli {

struct GradeArguments {
  std::string submissions;
  std::string out = "graded";
  std::string assignment;
  std::vector<std::string> problems;
  RuleOptions rules;
  GradeFeedback feedback;
  IntakeArguments intake;

  /// Those that say what is graded and how. A share records them.
  std::vector<Argument> options();
};

/// The steps of grading a class, which a single run, a shard and a merge each take some of.
class GradingSteps {
 public:
  /// Reads the download, the rules and, but for a dry run, the problems. Finds every fault that
  /// can be found before judging, and infers no time limit.
  GradingSteps(Session& in_session, const GradeArguments& given);
  GradingSteps(const GradingSteps&) = delete;
  GradingSteps& operator=(const GradingSteps&) = delete;

  /// Returns the warnings of --stress.
  std::vector<std::string> judge(std::vector<classroom::Candidate>& candidates);
  /// Settles the marks, writes every file, and prints the class.
  ExitStatus publish(std::vector<classroom::Candidate> candidates, const std::string& sandbox,
                     const std::vector<std::string>& warnings);

  Session& session;
  const GradeArguments& arguments;
  const fs::path out;
  std::vector<CourseProblem> entries;
  /// Parallel to the entries.
  std::vector<Problem> problems;
  classroom::Class students;

 private:
  void open_problems(bool listed);

  std::optional<GradeRules> rules_;
};

/// Copies results.json to stdout.
void print_results_json(const fs::path& out);

}  // namespace judge::cli
