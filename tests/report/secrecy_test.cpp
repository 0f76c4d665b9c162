// Gradings with a marker in every field that a student must not see.
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "report/html/pages.hpp"
#include "report/json/json.hpp"

namespace judge::report {
namespace {

constexpr const char* secret_marker = "QSECRETQ";
constexpr const char* open_marker = "QOPENQ";

bool has_marker(const std::string& text, const char* marker) {
  return text.find(marker) != std::string::npos;
}

int below(int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); }
Verdict any_verdict() { return static_cast<Verdict>(below(8)); }
bool any_bool() { return below(2) == 0; }

// The structured bindings below stop compiling when a type gains a field, so that its author must
// say here whether the field is secret.

engine::Feedback marked_feedback(const std::string& marker) {
  engine::Feedback feedback;
  auto& [hides_message, message, hides_input, input, hides_answer, expected, hint, blocks] =
      feedback;
  hides_message = any_bool();
  hides_input = any_bool();
  hides_answer = any_bool();
  // A package may hide a text, and put nothing in its place.
  if (any_bool()) message = input = expected = marker;
  hint = marker;
  blocks = {{marker, marker}};
  return feedback;
}

/// Also marks the teacher's message, if the package keeps that from students.
engine::Evidence marked_evidence(const std::string& marker, std::string& message) {
  engine::Evidence evidence;
  auto& [input, expected, actual, error_output, difference, transcript, feedback, is_unit_test,
         assertion] = evidence;
  input = expected = actual = error_output = difference = assertion = marker;
  is_unit_test = any_bool();
  if (any_bool()) transcript = marker;
  feedback = marked_feedback(marker);
  if (feedback.hides_message) message = secret_marker;
  if (feedback.hides_input) input = secret_marker;
  if (feedback.hides_answer) expected = difference = secret_marker;
  return evidence;
}

TestResult marked_test(bool is_after_judge_error) {
  TestResult test;
  auto& [name, verdict, time, memory, message, rule, remark, note, award, evidence, is_open,
         judge_message, wording, cause] = test;
  is_open = any_bool();
  if (below(5) > 0) verdict = any_verdict();
  const std::string marker = is_open && !is_after_judge_error ? open_marker : secret_marker;
  name = message = marker;
  rule = remark = judge_message = secret_marker;
  wording.extra = wording.case_difference = secret_marker;
  // It names only files that the student's own source names.
  if (any_bool()) note = open_marker;
  if (verdict && verdict != Verdict::ac) evidence = marked_evidence(marker, message);
  return test;
}

Diagnosis marked_diagnosis(bool is_after_judge_error) {
  Diagnosis diagnosis;
  auto& [kind, file, line, code, test, message, is_secret] = diagnosis;
  kind = "exception";
  // The place is one in the student's own files.
  file = code = "sum.c";
  line = 1;
  is_secret = any_bool();
  test = message = is_secret || is_after_judge_error ? secret_marker : open_marker;
  return diagnosis;
}

SubmissionResult marked_result() {
  SubmissionResult result;
  auto& [problem, language, sandbox, verdict, message, score, max_score, groups, titled_groups,
         time_limit, memory_limit, files, compile_log, notes, doubts, tests, judge_log,
         student_notes, is_on_samples_only, diagnosis, gave_up, penalty] = result;
  problem = "sum";
  language = "c";
  verdict = any_verdict();
  message = judge_log = secret_marker;
  gave_up = {.after = 5, .tests = any_bool() ? 1U : 0U};
  doubts = {{.cause = secret_marker, .reason = secret_marker, .remedy = secret_marker}};
  notes = {secret_marker};
  if (any_bool()) diagnosis = marked_diagnosis(verdict == Verdict::je);
  if (any_bool()) penalty = {5, 55, marked_diagnosis(verdict == Verdict::je)};
  if (any_bool()) student_notes = {open_marker};
  const std::string of_groups = verdict == Verdict::je ? secret_marker : open_marker;
  titled_groups = {{of_groups, of_groups, of_groups, 2, 1, 1}};
  if (verdict != Verdict::je) score = 50;
  for (int left = below(8); left > 0; --left) {
    tests.push_back(marked_test(verdict == Verdict::je));
  }
  return result;
}

classroom::StressFinding marked_finding(Verdict of_the_tests) {
  classroom::StressFinding finding;
  auto& [verdict, message, runs, seed, evidence, args, input, is_minimal, is_cut_short, is_secret,
         diagnosis, equals_secret_test] = finding;
  verdict = any_verdict();
  is_secret = any_bool();
  const bool is_rejected = of_the_tests != Verdict::ac && of_the_tests != Verdict::je;
  message = is_rejected && !is_secret && finding.has_counterexample() ? open_marker : secret_marker;
  args = {message};
  diagnosis = {.kind = "exception", .message = secret_marker};
  evidence = marked_evidence(args.front(), message);
  return finding;
}

classroom::StudentMarks marked_student(const std::string& id) {
  classroom::JudgedHandIn work{
      .hand_in = {.path = id + "/sum.c"}, .digest = secret_marker, .cpu = secret_marker};
  work.hand_in.read = [id] { return Submission{.files = {{"sum.c", "// by " + id}}}; };
  work.set_result(marked_result());
  if (any_bool()) work.stress = marked_finding(work.result.verdict);
  classroom::StudentMarks student{
      .id = id, .name = id, .submissions = {work}, .unjudged = {{id + ".txt", id}}};
  // A manual score gives even a judge error a total, and so a whole Gradescope file.
  if (any_bool()) {
    student.adjustments = {
        {.kind = classroom::Adjustment::Kind::manual,
         .problem = 0,
         .mark = 7,
         .reason = id,
         .origin = classroom::Adjustment::Origin{secret_marker, 7, secret_marker}}};
  }
  student.comments = {{0, id}, {std::nullopt, id}};
  return student;
}

Grading marked_grading(bool has_classmate) {
  Grading grading{.title = "Example course",
                  .root = secret_marker,
                  .problems = {{.id = "sum", .path = secret_marker, .where = {secret_marker}}},
                  .students = {marked_student("example")},
                  .doubts = {{.cause = secret_marker, .reason = secret_marker}},
                  .warnings = {secret_marker},
                  .changes = {{{.id = "example", .reasons = {secret_marker}}}},
                  .gradebook = {{.file = secret_marker, .left_blank = {secret_marker}}}};
  // A path that looks like the student's own does not make the file theirs.
  grading.unmatched = {{std::string(secret_marker) + "/notes.txt", secret_marker},
                       {std::string("example/") + secret_marker, secret_marker}};
  if (has_classmate) grading.students.push_back(marked_student(secret_marker));
  return grading;
}

TEST(Secrecy, NoMarkerInASecretFieldReachesAStudent) {
  const std::vector<Language> languages = language::load_languages(Yaml::parse("", "judge.yaml"));
  int pages_with_open_evidence = 0;
  EXPECT_TRUE(rc::check([&] {
    const Grading grading = marked_grading(any_bool());
    const std::string page =
        student_page(classroom::student_view(grading, grading.students[0], languages));
    RC_ASSERT(!has_marker(page, secret_marker));
    RC_ASSERT(!has_marker(gradescope_results(grading, languages), secret_marker));
    if (grading.students.size() > 1) {
      const auto shared = classroom::group_view(grading, "group", {0, 1}, false, languages);
      RC_ASSERT(!has_marker(student_page(shared), secret_marker));
    }
    // The search would find a marker: the teacher's page has one, and open evidence gets through.
    RC_ASSERT(has_marker(class_page(grading), secret_marker));
    if (has_marker(page, open_marker)) ++pages_with_open_evidence;
  }));
  EXPECT_GT(pages_with_open_evidence, 10);
}

}  // namespace
}  // namespace judge::report
