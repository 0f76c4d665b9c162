#include "classroom/feedback.hpp"

#include "base/strings.hpp"
#include "engine/notes.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

/// The result's own notes are mixed with the package's, so the program's are made afresh.
void add_program(const JudgedHandIn& graded, const SubmissionResult& result,
                 const std::vector<Language>& languages, Feedback& feedback) {
  Submission submission;
  try {
    if (graded.hand_in.read) submission = graded.hand_in.read();
  } catch (const std::exception&) {
    feedback.notes.emplace_back("The files could not be read.");
    return;
  }
  engine::Sources sources = engine::prepare_sources(submission, languages, result.problem);
  for (const auto& notes :
       {graded.hand_in.repairs, sources.notes, engine::hints_for(sources, result)}) {
    for (const std::string& note : notes) {
      if (!contains(feedback.notes, note)) feedback.notes.push_back(note);
    }
  }
  feedback.files = std::move(sources.files.empty() ? submission.files : sources.files);
}

}  // namespace

Feedback feedback_for(const JudgedHandIn& graded, const std::vector<Language>& languages) {
  const SubmissionResult result = graded.whole_result();
  Feedback feedback{.verdict = result.verdict,
                    .time_limit = result.time_limit,
                    .memory_limit = result.memory_limit,
                    .compile_log = result.compile_log};
  if (const Language* language = language::find_language(languages, result.language)) {
    feedback.language = language->name;
  }
  add_program(graded, result, languages, feedback);
  if (result.verdict == Verdict::je) return feedback;

  feedback.groups = result.groups;
  for (const TestResult& test : result.tests) {
    if (test.full_feedback) {
      feedback.open_tests.push_back(test);
    } else {
      feedback.secret_verdicts.push_back(test.verdict);
    }
  }
  if (const auto& finding = graded.stress; finding && result.verdict != Verdict::ac) {
    if (finding->has_counterexample() && !finding->is_secret) feedback.counterexample = finding;
  }
  return feedback;
}

}  // namespace judge::classroom
