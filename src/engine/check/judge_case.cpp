#include "engine/check/judge_case.hpp"

#include <algorithm>
#include <exception>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "checker/compare.hpp"
#include "engine/check/amid_labels.hpp"
#include "engine/check/check.hpp"
#include "engine/run/ceilings.hpp"
#include "package/shown.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view without_labels = "without prompts and labels, ";

/// A test's result without what the package says of the test.
struct StoredResult {
  TestResult result;
  /// The digest of the LabelBasis, if the result depends on it.
  std::optional<Digest> label_basis;

  static void fields(auto& self, auto& each) {
    auto& result = self.result;
    each(result.verdict, result.time, result.memory, result.message, result.remark, result.note);
    each(result.award, result.judge_message, result.wording, result.cause, self.label_basis);
    if (result.verdict == Verdict::ac) return;
    if constexpr (requires { result.evidence.reset(); }) result.evidence.emplace();
    each(*result.evidence);
  }
};

/// The first and the last lines of a transcript.
std::string transcript_excerpt(const std::string& transcript) {
  constexpr size_t head = 8;
  constexpr size_t tail = 16;
  std::vector<std::string> lines = split_lines(transcript);
  if (lines.size() > head + tail + 1) {
    lines[head] = "[" + count_of(lines.size() - head - tail, "more line") + "]";
    lines.erase(lines.begin() + head + 1, lines.end() - tail);
  }
  std::string text;
  for (const std::string& line : lines) text += printable_line(line, 100) + "\n";
  return text;
}

/// An excerpt of a test's data. If the text is as short as a sample, its lines are not cut.
std::string data_excerpt(std::string_view text, size_t focus = 0) {
  constexpr size_t longest_whole_text = 2000;
  return text.size() <= longest_whole_text
             ? excerpt(text, focus, {.line_bytes = longest_whole_text})
             : excerpt(text, focus);
}

/// `answers` is as in CheckedRun.
Evidence gather_evidence(const Problem& problem, const Case& test, const CaseRun& run,
                         const std::optional<std::string>& answers) {
  Evidence evidence{
      .input = data_excerpt(test.input),
      .error_output = excerpt(run.errors, run.errors.size(), {.lines = 24, .line_bytes = 160})};
  if (problem.unit_tests) {
    evidence.is_unit_test = true;
    evidence.assertion = run.assertion;
    evidence.actual = excerpt(run.output);
    return evidence;
  }
  if (is_conversation(problem)) {
    evidence.transcript =
        run.transcript.empty() ? "[nothing was said]\n" : transcript_excerpt(run.transcript);
    return evidence;
  }
  checker::Difference difference;
  if (run.verdict == Verdict::ac) {
    // Beside a checker's message, the plain difference shows where to look.
    const checker::Comparison comparison =
        problem.checker ? checker::Comparison{.case_sensitive = true}
                        : checker::parse_comparison(test.settings.checker_args);
    difference = checker::compare(test.answer, answers ? *answers : run.output, comparison)
                     .value_or(checker::Difference{});
  }
  if (answers && !answers->empty()) {
    // The whole output is shown, from about as far in as the difference.
    difference.output_offset = difference.output_offset * run.output.size() / answers->size();
  }
  evidence.expected = data_excerpt(test.answer, difference.answer_offset);
  evidence.actual = data_excerpt(run.output, difference.output_offset);
  evidence.difference = difference.message;
  return evidence;
}

/// Adds what the package shows to a student who fails this open test. None of it decides the
/// result, so it is not stored.
void add_shown_test(Engine& engine, const Problem& problem, const Test& test, TestResult& result) {
  const auto text_of = [&](const fs::path& file) {
    return file.empty() ? "" : data_excerpt(*engine.test_data.read(problem, file).text);
  };
  Feedback& feedback = result.evidence->feedback;
  const package::ShownTest shown = package::shown_files(problem, test);
  feedback.hides_input = shown.input != test.input;
  if (feedback.hides_input) feedback.input = text_of(shown.input);
  feedback.hides_answer = shown.answer != test.answer;
  if (feedback.hides_answer) feedback.expected = text_of(shown.answer);
  // Our own comparison quotes the answer.
  if (feedback.hides_answer && result.verdict == Verdict::wa && !problem.checker &&
      !problem.interactor && !result.evidence->difference.empty()) {
    feedback.hides_message = true;
  }
  feedback.hint = trim(excerpt(trim(test.hint), 0, {.lines = 24, .line_bytes = 1000}));
  constexpr size_t most_blocks = 8;
  for (const File& input : package::other_inputs(test)) {
    if (feedback.blocks.size() == most_blocks) break;
    feedback.blocks.push_back({printable_line(input.name), excerpt(input.content)});
  }
  if (!shown.interaction.empty()) {
    feedback.blocks.push_back(
        {"An example of the dialogue",
         transcript_excerpt(*engine.test_data.read(problem, shown.interaction).text)});
  }
}

/// Whether a checker gave points to a test that is worth none. That counts as AC, because a testlib
/// checker that always gives points has no other way to accept such a test.
bool is_pointless_award(const Problem& problem, const Test& test, Award award) {
  if (award.kind != Award::Kind::points || problem.is_icpc() || !problem.scoring) return false;
  // Hydro's points come with a verdict of their own.
  if (problem.format == package::Format::hydro) return false;
  const auto found = std::ranges::find(problem.tests, test.name, &Test::name);
  return package::worth_of(*problem.scoring, static_cast<size_t>(found - problem.tests.begin())) ==
         0.0;
}

struct CheckedRun {
  Check check;
  Wording wording;
  bool was_read_twice = false;
  /// Where prompts are ignored and there were some: the rest of the output, which was checked.
  std::optional<std::string> answers;
};

/// Checks the run's output. If it is rejected and `program` is given, it is read again without that
/// program's prompts and labels. The second reading decides the verdict only if the problem ignores
/// prompts.
CheckedRun check_run(Engine& engine, const Problem& problem, const Program* program,
                     const Case& test, const CaseRun& run) {
  if (run.check) return {*run.check};
  Outputs outputs{test.input, test.answer, run.output, test.settings.checker_args};
  if (!run.written.empty() && problem.checker) {
    outputs.files =
        visible_to(engine.builder.package_program(problem, *problem.checker), run.written);
  }
  CheckedRun checked;
  // A checker that expects numbers may well crash on a prompt.
  std::exception_ptr crash;
  try {
    checked.check = check_output(engine, problem, outputs);
  } catch (const Error&) {
    if (!problem.ignores_prompts) throw;
    crash = std::current_exception();
  }
  checked.was_read_twice =
      !checked.check.accepted && program != nullptr && deserves_second_reading(problem, outputs);
  SecondReading second;
  try {
    if (checked.was_read_twice) second = read_amid_labels(engine, problem, *program, test, outputs);
  } catch (const Error&) {
    // Unless prompts are ignored, the second reading only gives advice, so the verdict stands.
    if (problem.ignores_prompts) throw;
  }
  checked.wording = std::move(second.wording);
  if (problem.ignores_prompts && second.check) {
    checked.check = std::move(*second.check);
    checked.answers = std::move(second.answers);
  } else if (crash) {
    std::rethrow_exception(crash);
  }
  checked.wording.case_difference = checked.check.case_difference;
  return checked;
}

JudgedCase judge_run(Engine& engine, const Problem& problem, const Program* program,
                     const Case& test, CaseRun run) {
  TestResult result{.verdict = run.verdict,
                    .time = run.measurement.cpu,
                    .memory = run.measurement.peak_memory,
                    .message = run.message,
                    .note = run.slip};
  CheckedRun checked;
  const Check& check = checked.check;
  if (run.verdict == Verdict::ac) {
    checked = check_run(engine, problem, program, test, run);
    result.verdict = check.accepted ? Verdict::ac : Verdict::wa;
    (check.accepted ? result.remark : result.message) = check.message;
    result.award = check.award;
    result.wording = std::move(checked.wording);
    if (!check.accepted && checked.answers) result.message.insert(0, without_labels);
    if (!check.accepted && !run.error_line.empty())
      result.message += "; it reported: " + run.error_line;
  }
  // An interactor's message is kept even if the program then failed.
  result.judge_message = run.check ? run.check->judge_message : check.judge_message;
  if (result.verdict != Verdict::ac) {
    refuse_if_disk_was_short(run.measurement);
    result.cause = check.is_right_but_for_case ? Cause::letter_case
                   : run.was_skipped           ? Cause::skipped
                                               : run.cause();
    result.evidence = gather_evidence(problem, test, run, checked.answers);
    result.evidence->feedback = {.hides_message = check.has_team_message,
                                 .message = check.team_message};
  }
  return {std::move(result), std::move(run.output), std::move(run.transcript),
          checked.was_read_twice};
}

ResultRequest request_with(const Digest& checker, Engine& engine, const Problem& problem,
                           const Program& program, const Test& test) {
  static const Digest no_files = hash_files({});
  return {program.key(),
          checker,
          engine.test_data.describe(problem, test.input).digest,
          engine.test_data.describe(problem, test.answer).digest,
          test.files.empty() ? no_files : hash_files(read_test_files(test.files)),
          test.args,
          test.checker_args,
          limits_for(problem, program.language(), test.limits),
          engine.cpu_model};
}

/// Empty if the result rests on another LabelBasis than the problem has now.
std::optional<StoredResult> decode_if_current(Engine& engine, const Problem& problem,
                                              std::string_view bytes) {
  auto stored = wire::decode<StoredResult>(bytes);
  if (stored.label_basis && stored.label_basis != label_basis(engine, problem).digest) return {};
  return stored;
}

StoredResult look_up_or_judge(Engine& engine, const Problem& problem, const Program& program,
                              const Test& test, std::string* transcript) {
  ResultRequest request = request_for(engine, problem, program, test);
  if (const auto bytes = transcript == nullptr ? engine.store.get(request.key()) : std::nullopt) {
    if (auto stored = decode_if_current(engine, problem, *bytes)) return std::move(*stored);
  }
  const DataFile input = engine.test_data.read(problem, test.input);
  const DataFile answer = engine.test_data.read(problem, test.answer);
  const Case whole{test, *input.text, *answer.text};
  // A file may have changed since it was described.
  request.input = input.digest;
  request.answer = answer.digest;
  request.files = hash_files(whole.files);
  JudgedCase judged = judge_case(engine, problem, program, whole);
  if (transcript != nullptr) *transcript = std::move(judged.transcript);
  StoredResult stored{std::move(judged.result)};
  if (judged.was_read_twice) stored.label_basis = label_basis(engine, problem).digest;
  engine.store.put(request.key(), wire::encode(stored));
  return stored;
}

/// Adds what the package says of the test.
TestResult as_result_of(Engine& engine, const Problem& problem, const Test& test,
                        StoredResult stored) {
  TestResult& result = stored.result;
  if (is_pointless_award(problem, test, result.award)) {
    result = {.verdict = Verdict::ac, .time = result.time, .memory = result.memory};
  }
  result.name = test.name;
  result.full_feedback = test.full_feedback;
  if (test.full_feedback && result.evidence && !problem.unit_tests)
    add_shown_test(engine, problem, test, result);
  return std::move(result);
}

}  // namespace

JudgedCase judge_case(Engine& engine, const Problem& problem, const Program& program,
                      const Case& test) {
  return judge_run(engine, problem, &program, test, run_case(engine, problem, program, test));
}

JudgedCase judge_execution(Engine& engine, const Problem& problem, const Program& program,
                           const Case& test, CaseRun run) {
  return judge_run(engine, problem, &program, test, std::move(run));
}

JudgedCase make_answer(Engine& engine, const Problem& problem, const Program& solution, Case test) {
  CaseRun run = run_case(engine, problem, solution, test);
  const bool has_answer = !is_conversation(problem) || !run.check;
  const std::string answer = has_answer ? run.output : "";
  test.answer = answer;
  // No program is passed, so there is no second reading: an answer must be right as it stands.
  JudgedCase judged = judge_run(engine, problem, nullptr, test, std::move(run));
  judged.output = answer;
  return judged;
}

void ResultRequest::add_to(Hasher& hasher) const {
  hasher.add("result").add(program).add(checker).add(input).add(answer).add(files);
  hasher.add(args).add(checker_args).add(cpu_model);
  hash_limits(limits, hasher);
}

Digest ResultRequest::key() const {
  Hasher hasher;
  add_to(hasher);
  return hasher.finish();
}

ResultRequest request_for(Engine& engine, const Problem& problem, const Program& program,
                          const Test& test) {
  return request_with(checker_key(engine, problem), engine, problem, program, test);
}

TestResult judge_test(Engine& engine, const Problem& problem, const Program& program,
                      const Test& test, std::string* transcript) {
  return as_result_of(engine, problem, test,
                      look_up_or_judge(engine, problem, program, test, transcript));
}

ResultBundle::ResultBundle(Engine& engine, const Problem& problem, const Program& program)
    : engine_(engine), problem_(problem), program_(program), key_(current_key()) {
  if (const std::optional<std::string> bytes = key_ ? engine.store.get(*key_) : std::nullopt) {
    results_ = wire::decode<std::vector<std::string>>(*bytes);
  }
  results_.resize(problem.tests.size());
}

TestResult ResultBundle::judge(std::size_t index) {
  const Test& test = problem_.tests[index];
  std::string& bytes = results_[index];
  std::optional<StoredResult> stored;
  if (!bytes.empty()) stored = decode_if_current(engine_, problem_, bytes);
  if (!stored) {
    stored = look_up_or_judge(engine_, problem_, program_, test, nullptr);
    bytes = wire::encode(*stored);
    has_changed_ = true;
  }
  return as_result_of(engine_, problem_, test, std::move(*stored));
}

void ResultBundle::save() {
  // A test's files may have changed while it was judged.
  if (has_changed_ && key_ && current_key() == key_) {
    engine_.store.put(*key_, wire::encode(results_));
  }
}

std::optional<Digest> ResultBundle::current_key() const try {
  const Digest checker = checker_key(engine_, problem_);
  Hasher hasher;
  hasher.add("result bundle");
  for (const Test& test : problem_.tests) {
    request_with(checker, engine_, problem_, program_, test).add_to(hasher);
  }
  return hasher.finish();
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace judge::engine
