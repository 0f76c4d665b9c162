#include "classroom/student_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/submission/file_kind.hpp"

namespace judge::classroom {
namespace {

/// Replaces whatever the package hides from students with the text that it offers them instead.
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
  if (found && work.shows_counterexample()) {
    view.counterexample = {failure_view("", found->verdict, found->message, found->evidence),
                           found->args, found->is_minimal};
  }
  return view;
}

std::vector<std::string> comments_on(const StudentMarks& student, std::optional<size_t> problem) {
  std::vector<std::string> texts;
  for (const Comment& comment : student.comments) {
    if (comment.problem == problem) texts.push_back(comment.text);
  }
  return texts;
}

bool have_same_marks(const StudentMarks& left, const StudentMarks& right) {
  const auto seen = [](const Adjustment& each) {
    return std::tie(each.kind, each.problem, each.mark, each.reason);
  };
  return left.total() == right.total() &&
         std::ranges::equal(left.adjustments, right.adjustments, {}, seen, seen);
}

/// Strips the result of everything that depends on a secret test.
void keep_to_open_tests(JudgedHandIn& work, course::Feedback feedback) {
  SubmissionResult whole = work.whole_result();
  SubmissionResult open{.language = whole.language,
                        .verdict = open_verdict_of(whole),
                        .time_limit = whole.time_limit,
                        .memory_limit = whole.memory_limit};
  if (whole.verdict == Verdict::ce) {
    open.compile_log = whole.compile_log;
    open.student_notes = whole.student_notes;
  } else if (feedback == course::Feedback::none) {
    open.verdict = Verdict::ac;
  } else {
    std::erase_if(whole.tests, [](const TestResult& test) { return !test.full_feedback; });
    open.tests = std::move(whole.tests);
    // A diagnosis without a test is of a counterexample, and is withheld too.
    if (!whole.diagnosis.is_secret && !whole.diagnosis.test.empty())
      open.diagnosis = whole.diagnosis;
  }
  work.set_result(std::move(open));
  work.stress.reset();
}

void withhold_secret_faults(SubmissionResult& result) {
  if (result.diagnosis.is_secret) result.diagnosis = {};
  if (!result.penalty.error.is_secret) return;
  result.student_notes.push_back(
      fmt::format("A memory error on a secret test costs {:.6g}. Its line is not shown while you "
                  "can still hand in.",
                  result.penalty.points));
  result.penalty = {};
}

}  // namespace

std::vector<File> shown_files(std::vector<File> files, const std::string& encoding) {
  const auto is_no_source = [](const File& file) {
    return engine::content_of(file.name, file.content) != engine::Content::text;
  };
  if (!std::ranges::all_of(files, is_no_source)) std::erase_if(files, is_no_source);
  for (File& file : files) file.content = decode_text(std::move(file.content), encoding).text;
  return files;
}

Verdict open_verdict_of(const SubmissionResult& result) {
  if (result.verdict == Verdict::ce || result.verdict == Verdict::je) return result.verdict;
  bool were_all_run = true;
  for (const TestResult& test : result.tests) {
    if (!test.full_feedback) continue;
    if (test.verdict && test.verdict != Verdict::ac) return *test.verdict;
    were_all_run = were_all_run && test.verdict;
  }
  return were_all_run ? Verdict::ac : result.verdict;
}

ProblemView attempt_view(JudgedHandIn work, const CourseProblem& problem, Disclosure disclosure,
                         const std::vector<Language>& languages) {
  if (disclosure.feedback != course::Feedback::full) keep_to_open_tests(work, disclosure.feedback);
  if (disclosure.may_try_again) withhold_secret_faults(work.result);
  return {.id = problem.id,
          .points = problem.points,
          .score = work.result.score,
          .result = view_of(work, problem, languages),
          .credit = problem.credit.kind};
}

StudentView student_view(const Grading& grading, const StudentMarks& student,
                         const std::vector<Language>& languages) {
  StudentView view{.title = grading.title,
                   .id = student.id,
                   .name = student.name,
                   .total = student.total(),
                   .max_total = grading.max_total(),
                   .is_excused = student.excused,
                   .adjustments = student.adjustments,
                   .unjudged = student.unjudged,
                   .comments = comments_on(student, std::nullopt)};
  for (Adjustment& adjustment : view.adjustments) adjustment.origin.reset();
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    view.problems.push_back({.id = problem.id,
                             .points = problem.points,
                             .score = student.score(index),
                             .mark = student.mark(index),
                             .names = problem.names,
                             .credit = problem.credit.kind,
                             .comments = comments_on(student, index),
                             .is_excused = student.is_excused_from(index)});
    if (const auto& work = student.submissions[index]) {
      view.problems.back().result = view_of(*work, problem, languages);
    }
  }
  drop_repeated_remarks(view.unjudged);
  return view;
}

StudentView group_view(const Grading& grading, const std::string& name,
                       const std::vector<std::size_t>& members, bool has_unknown_members,
                       const std::vector<Language>& languages) {
  StudentMarks shared = grading.students[members.front()];
  shared.id = shared.name = name;
  bool differ = has_unknown_members && !shared.adjustments.empty();
  for (const size_t place : members) {
    const StudentMarks& member = grading.students[place];
    differ = differ || !have_same_marks(shared, member);
    std::erase_if(shared.comments, [&](const Comment& comment) {
      return has_unknown_members || !contains(member.comments, comment);
    });
  }
  if (differ) {
    shared.adjustments.clear();
    shared.excused = false;
  }
  StudentView view = student_view(grading, shared, languages);
  view.leaves_out_own_marks = differ;
  return view;
}

}  // namespace judge::classroom
