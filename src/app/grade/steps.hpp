#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "app/grade/rules.hpp"
#include "classroom/grade.hpp"

namespace judge::app {

/// The steps of grading a class. A single run, a dry run, a shard and a merge each take some of
/// them.
class GradingSteps {
 public:
  /// Reads the download.
  GradingSteps(Workspace& in_workspace, const GradeRequest& given, OnStep watcher);
  GradingSteps(const GradingSteps&) = delete;
  GradingSteps& operator=(const GradingSteps&) = delete;

  /// Reads the roster and the overrides, and leaves only the attempts that can count.
  void apply_rules_to_class();
  /// Valid only after apply_rules_to_class.
  const GradeRules& rules() const { return rules_.value(); }
  void require_gradable_class() const;
  /// Applies the rules, checks that the class can be graded, opens the problems and makes the
  /// folder of results. It finds every fault that can be found before judging, and infers no time
  /// limit.
  void prepare();
  /// Returns the warnings of the stress tests.
  std::vector<std::string> judge(std::vector<classroom::Candidate>& candidates);
  /// Settles the marks, and writes every file.
  Grading publish(std::vector<classroom::Candidate> candidates, const std::string& sandbox,
                  const std::vector<std::string>& warnings);

  Workspace& workspace;
  const GradeRequest& request;
  const OnStep on_step;
  /// Where the request's two paths lead.
  const fs::path download;
  const fs::path out;
  std::vector<CourseProblem> entries;
  /// Parallel to the entries.
  std::vector<Problem> problems;
  classroom::Class students;

 private:
  void read_download(std::vector<classroom::FileChoice> choices, classroom::WantedCommits commits);
  void open_problems(bool listed);
  void judge_on_tests(std::vector<classroom::Candidate>& candidates);

  std::optional<GradeRules> rules_;
  /// The places of the graded problems that ask for a function or a class, and not for a program.
  std::set<std::size_t> libraries_;
};

}  // namespace judge::app
