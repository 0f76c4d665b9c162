#include "classroom/student_view.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/submission/file_kind.hpp"

namespace judge::classroom {
namespace {

/// Stale binaries and pictures are left out, unless there is nothing else.
std::vector<File> shown_files(std::vector<File> files, const std::string& encoding) {
  const auto is_no_source = [](const File& file) {
    return !engine::describe_non_source(file.name, file.content).empty();
  };
  if (!std::ranges::all_of(files, is_no_source)) std::erase_if(files, is_no_source);
  for (File& file : files) file.content = decode_text(std::move(file.content), encoding).text;
  return files;
}

/// Puts what the package has for students in the place of what it keeps from them.
FailureView failure_view(std::string test, Verdict verdict, std::string message,
                         engine::Evidence evidence) {
  const engine::Feedback feedback = std::exchange(evidence.feedback, {});
  if (feedback.hides_message) {
    message = feedback.message.empty() ? "the output was not accepted" : feedback.message;
  }
  if (feedback.hides_input) evidence.input = feedback.input;
  if (feedback.hides_answer) evidence.expected = feedback.expected;
  if (feedback.hides_answer || feedback.hides_message) evidence.difference.clear();
  return {std::move(test),     verdict,       std::move(message),
          std::move(evidence), feedback.hint, feedback.blocks};
}

ResultView view_of(const JudgedHandIn& work, const CourseProblem& problem,
                   const std::vector<Language>& languages) {
  const SubmissionResult result = work.whole_result();
  ResultView view{.verdict = result.verdict,
                  .time_limit = result.time_limit,
                  .memory_limit = result.memory_limit,
                  .compile_log = result.compile_log};
  if (const Language* language = language::find_language(languages, result.language)) {
    view.language = language->name;
  }
  for (const auto& notes : {work.hand_in.repairs, result.student_notes}) {
    for (const std::string& note : notes) {
      if (!contains(view.notes, note)) view.notes.push_back(note);
    }
  }
  try {
    if (work.hand_in.read) view.files = shown_files(work.hand_in.read().files, problem.encoding);
  } catch (const std::exception&) {
    view.notes = {"The files could not be read."};
  }
  if (result.verdict == Verdict::je) return view;

  view.groups = result.groups;
  view.was_given_up = static_cast<bool>(result.gave_up);
  view.titled_groups = result.titled_groups;
  for (const TestResult& test : result.tests) {
    (test.full_feedback ? view.open_verdicts : view.secret_verdicts).push_back(test.verdict);
    if (test.full_feedback && test.verdict && test.evidence) {
      view.open_failures.push_back(
          failure_view(test.name, *test.verdict, test.message, *test.evidence));
    }
  }
  view.diagnosis = engine::for_student(result.diagnosis);
  view.penalty = result.penalty;
  view.penalty.error = engine::for_student(result.penalty.error);
  const std::optional<StressFinding>& found = work.stress;
  if (result.verdict != Verdict::ac && found && found->has_counterexample() && !found->is_secret) {
    view.counterexample = {failure_view("", found->verdict, found->message, found->evidence),
                           found->args, found->is_minimal};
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
                   .adjustments = student.adjustments,
                   .unjudged = student.unjudged};
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    view.problems.push_back(
        {problem.id, problem.points, student.score(index), student.mark(index), {}, problem.names});
    if (const auto& work = student.submissions[index]) {
      view.problems.back().result = view_of(*work, problem, languages);
    }
  }
  drop_repeated_remarks(view.unjudged);
  return view;
}

}  // namespace judge::classroom
