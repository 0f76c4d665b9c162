#include "app/grade/grade.hpp"

#include <fmt/core.h>

#include "app/grade/steps.hpp"
#include "base/strings.hpp"
#include "classroom/match/attempts.hpp"
#include "classroom/roster/names.hpp"
#include "engine/time_limit.hpp"

namespace judge::app {
namespace {

/// Adds the doubts about refused and competing programs, which a dry run would otherwise miss.
void add_doubts_before_grading(classroom::Class& found,
                               const std::vector<CourseProblem>& problems) {
  for (const classroom::Student& student : found.students) {
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      const std::vector<classroom::HandIn>& candidates = student.candidates[problem];
      for (const classroom::HandIn& hand_in : candidates) {
        std::string reason;
        try {
          reason = hand_in.read().refusal;
        } catch (const Error& error) {
          reason = error.message();
        }
        const size_t rivals = classroom::count_rivals(candidates, hand_in);
        if (reason.empty() && rivals == 1) continue;
        found.doubts.push_back(
            !reason.empty()
                ? classroom::refusal_doubt(hand_in.path, reason)
                : Doubt{.cause = classroom::several_programs,
                        .path = hand_in.path,
                        .reason = fmt::format("one of {} for one problem",
                                              count_of(rivals, "submission")),
                        .remedy = "Each is judged, and the best counts.",
                        .override_keys = classroom::file_override_keys(hand_in.own_path),
                        .problem = problems[problem].id});
        found.doubts.back().students = {student.id};
      }
    }
  }
}

}  // namespace

WorkspaceOptions for_grading(WorkspaceOptions options, const GradeRequest& request) {
  for (const std::string& path : {request.submissions, request.out, request.canvas_download}) {
    if (!path.empty()) options.engine.private_paths.push_back(options.locate(path));
  }
  return options;
}

Grading grade(Workspace& workspace, const GradeRequest& request, const OnStep& on_step) {
  GradingSteps steps(workspace, request, on_step);
  steps.prepare();
  for (Problem& problem : steps.problems) engine::infer_time_limit(workspace.engine(), problem);
  std::vector<classroom::Candidate> candidates = classroom::list_candidates(steps.students);
  const std::vector<std::string> warnings = steps.judge(candidates);
  return steps.publish(std::move(candidates),
                       std::string(to_string(workspace.engine().runner.level())), warnings);
}

Matching match_class(Workspace& workspace, const GradeRequest& request) {
  GradingSteps steps(workspace, request, unwatched);
  steps.apply_rules_to_class();
  Matching matching{steps.entries, steps.students};
  add_doubts_before_grading(matching.students, matching.problems);
  matching.needs_a_look = steps.rules().needs_a_look(matching.students.doubts);
  if (matching.students.has_groups()) classroom::sort_by_name(matching.students.students);
  try {
    steps.require_gradable_class();
  } catch (const Error& error) {
    matching.obstacle = error;
  }
  return matching;
}

}  // namespace judge::app
