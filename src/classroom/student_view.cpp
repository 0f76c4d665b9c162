#include "classroom/student_view.hpp"

#include "base/strings.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

void add_program(const JudgedHandIn& work, const SubmissionResult& result,
                 const std::vector<Language>& languages, ResultView& view) {
  Submission submission;
  try {
    if (work.hand_in.read) submission = work.hand_in.read();
  } catch (const std::exception&) {
    view.notes.emplace_back("The files could not be read.");
    return;
  }
  engine::Sources sources = engine::prepare_sources(submission, languages, result.problem);
  for (const auto& notes : {work.hand_in.repairs, result.student_notes}) {
    for (const std::string& note : notes) {
      if (!contains(view.notes, note)) view.notes.push_back(note);
    }
  }
  view.files = std::move(sources.files.empty() ? submission.files : sources.files);
}

ResultView view_of(const JudgedHandIn& work, const std::vector<Language>& languages) {
  const SubmissionResult result = work.whole_result();
  ResultView view{.verdict = result.verdict,
                  .time_limit = result.time_limit,
                  .memory_limit = result.memory_limit,
                  .compile_log = result.compile_log};
  if (const Language* language = language::find_language(languages, result.language)) {
    view.language = language->name;
  }
  add_program(work, result, languages, view);
  if (result.verdict == Verdict::je) return view;

  view.groups = result.groups;
  for (const TestResult& test : result.tests) {
    (test.full_feedback ? view.open_verdicts : view.secret_verdicts).push_back(test.verdict);
    if (test.full_feedback && test.verdict && test.evidence) {
      view.open_failures.push_back({test.name, *test.verdict, test.message, *test.evidence});
    }
  }
  const std::optional<StressFinding>& found = work.stress;
  if (result.verdict != Verdict::ac && found && found->has_counterexample() && !found->is_secret) {
    view.counterexample = {
        {"", found->verdict, found->message, found->evidence}, found->args, found->is_minimal};
  }
  return view;
}

}  // namespace

StudentView student_view(const Grading& grading, const StudentMarks& student,
                         const std::vector<Language>& languages) {
  StudentView view{.title = grading.title,
                   .id = student.id,
                   .name = student.name,
                   .total = student.total(),
                   .max_total = grading.max_total(),
                   .is_excused = student.excused,
                   .adjustments = student.adjustments};
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    view.problems.push_back(
        {problem.id, problem.points, student.score(index), student.mark(index)});
    if (const auto& work = student.submissions[index]) {
      view.problems.back().result = view_of(*work, languages);
    }
  }
  const std::string folder = student.id + "/";
  for (const Remark& remark : grading.unmatched) {
    if (remark.path.starts_with(folder)) {
      view.unjudged.push_back({remark.path.substr(folder.size()), remark.reason});
    } else if (grading.students.size() == 1) {
      view.unjudged.push_back(remark);
    }
  }
  return view;
}

}  // namespace judge::classroom
