#include "engine/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"
#include "engine/check/near_miss.hpp"
#include "engine/check/wording.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/notes.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/refusals.hpp"
#include "engine/score/grader.hpp"
#include "engine/score/score.hpp"
#include "engine/score/settled.hpp"
#include "engine/unit/fitting.hpp"

namespace judge::engine {
namespace {

constexpr size_t most_hidden_evidence = 3;

bool has_failed(const TestResult& test) { return test.verdict && test.verdict != Verdict::ac; }

/// What follows the first line of a remedy is a log.
std::string judge_error_log(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const size_t end = error == nullptr ? std::string::npos : error->remedy().find('\n');
  return end == std::string::npos ? "" : error->remedy().substr(end + 1);
}

class Judging {
 public:
  Judging(Engine& engine, const Problem& problem, const CourseProblem& entry,
          const JudgeOptions& options)
      : engine_(engine), problem_(problem), entry_(entry), options_(options) {}

  SubmissionResult judge(const std::function<Submission()>& read) {
    const StopScope scope(options_.stop.stop_possible() ? options_.stop : StopScope::current());
    result_ = {.problem = problem_.id,
               .max_score = max_score(problem_, entry_),
               .time_limit = problem_.limits.time,
               .memory_limit = problem_.limits.memory,
               .files = problem_.files,
               .notes = problem_.warnings,
               .is_on_samples_only = !problem_.has_secret_tests()};
    try {
      result_.sandbox = to_string(engine_.runner.level());
      build_and_test(read());
    } catch (const std::exception& failure) {
      result_.verdict = Verdict::je;
      result_.message = judge_error_line(failure);
      result_.judge_log = judge_error_log(failure);
      result_.score.reset();
      result_.groups.clear();
      result_.titled_groups.clear();
    }
    // Programs that read only the notes must learn the cause too.
    if (result_.verdict == Verdict::je) result_.notes.push_back(result_.message);
    report_progress(problem_.tests.size() - reported_);
    return std::move(result_);
  }

 private:
  void report_progress(size_t tests) {
    reported_ += tests;
    if (options_.on_progress && tests > 0) options_.on_progress(tests);
  }

  enum class Audience { teacher, student_too };

  void add_notes(const std::vector<std::string>& notes, Audience audience) {
    for (const std::string& note : notes) {
      result_.notes.push_back(note);
      if (audience == Audience::student_too) result_.student_notes.push_back(note);
    }
  }

  void build_and_test(const Submission& submission) {
    if (entry_.is_listed) require_scale(problem_, entry_);
    const auto take_language = [&](const Language& language) {
      const Limits limits = limits_for(problem_, language);
      result_.language = language.id;
      result_.time_limit = limits.time;
      result_.memory_limit = limits.memory;
    };
    const BuiltSubmission build = build_submission(
        engine_, problem_, submission,
        {.on_language = take_language, .meanwhile = [&] { checker_key(engine_, problem_); }});
    result_.compile_log = build.log;
    result_.judge_log = build.teacher_log;
    add_notes(build.notes, Audience::student_too);
    if (build.program) {
      run_tests(*build.program);
      conclude();
      remark_on_wording(
          problem_, [&](Wording::Kind kind) { return suppose(*build.program, kind); }, result_);
      note_refusals(build.sources, engine_.runner.level(), result_);
      if (result_.score.value_or(0) > 0) append(result_.doubts, tampering_doubts(build.sources));
      if (options_.diagnoses && result_.verdict != Verdict::je) {
        remark_on_near_miss(engine_, problem_, *build.program, result_);
        result_.diagnosis = diagnose(engine_, problem_, build.sources, *build.program,
                                     failed_runs(problem_, result_.tests));
      }
    } else {
      result_.verdict = Verdict::ce;
      result_.message = build.failure;
      result_.score = 0;
      // The failure may be a line of the log that was cut short.
      if (!contains(build.log, build.failure.substr(0, build.failure.rfind("…")))) {
        result_.compile_log.insert(0, build.failure + "\n");
      }
    }
    if (result_.verdict == Verdict::ac) result_.compile_log = result_.judge_log = "";
    add_notes(hints_for(build.sources, result_), Audience::student_too);
    if (result_.verdict != Verdict::ac) append(result_.doubts, build.sources.doubts);
  }

  void note_outcome(size_t index, SettledTests& settled) const {
    const TestResult& test = result_.tests[index];
    if (!has_failed(test)) return;
    if (test.verdict == Verdict::je || options_.skip == Skip::after_first_failure) {
      settled.settle_all_after(index);
    } else if (options_.skip == Skip::what_cannot_change_the_score) {
      settled.add_failure(index, test.award);
    }
  }

  TestResult skipped(size_t index) const {
    return {.name = problem_.tests[index].name,
            .full_feedback = problem_.tests[index].full_feedback};
  }

  TestResult judge_or_blame_us(const Program& program, size_t index) const {
    try {
      const Test& test = problem_.tests[index];
      if (forgiven_) return forgiving(judge_test(engine_, problem_, program, test), *forgiven_);
      if (!options_.on_transcript) return judge_test(engine_, problem_, program, test);
      std::string transcript;
      TestResult result = judge_test(engine_, problem_, program, test, &transcript);
      options_.on_transcript(test, transcript);
      return result;
    } catch (const std::exception& failure) {
      TestResult result = skipped(index);
      result.verdict = Verdict::je;
      result.message = judge_error_line(failure);
      return result;
    }
  }

  void run_tests(const Program& program) {
    std::vector<TestResult>& tests = result_.tests;
    tests.resize(problem_.tests.size());
    std::mutex mutex;
    SettledTests so_far(problem_, entry_.credit);
    engine_.workers.for_each(tests.size(), [&](size_t index) {
      std::unique_lock lock(mutex);
      const bool is_needed = !so_far.contains(index);
      lock.unlock();
      tests[index] = is_needed ? judge_or_blame_us(program, index) : skipped(index);
      lock.lock();
      note_outcome(index, so_far);
      report_progress(1);
    });

    // Keeps what a single worker would have found, and drops what ran only because of a race.
    SettledTests settled(problem_, entry_.credit);
    size_t failures = 0;
    for (size_t index = 0; index < tests.size(); ++index) {
      if (settled.contains(index)) {
        tests[index] = skipped(index);
      } else if (!tests[index].verdict) {
        tests[index] = judge_or_blame_us(program, index);
      }
      note_outcome(index, settled);
      if (has_failed(tests[index])) ++failures;
      if (failures > most_hidden_evidence && !tests[index].full_feedback) {
        tests[index].evidence.reset();
      }
    }
  }

  /// The store has the tests that were judged, and those that were skipped may now count.
  Supposed suppose(const Program& program, Wording::Kind forgiven) const {
    const JudgeOptions options{.skip = Skip::what_cannot_change_the_score};
    Judging other(engine_, problem_, entry_, options);
    other.forgiven_ = forgiven;
    other.run_tests(program);
    Supposed supposed{std::move(other.result_.tests), *result_.score};
    try {
      supposed.score = score(problem_, entry_, supposed.tests, grader_of(engine_, problem_)).points;
    } catch (const Error&) {
      // A forgiven test may lack the points that the package's rules ask of its checker.
      return supposed;
    }
    return supposed;
  }

  void conclude() {
    const std::vector<TestResult>& tests = result_.tests;
    auto decisive = std::ranges::find(tests, Verdict::je, &TestResult::verdict);
    if (decisive == tests.end()) {
      decisive = std::ranges::find_if(tests, has_failed);
      Score earned = score(problem_, entry_, tests, grader_of(engine_, problem_));
      result_.score = earned.points;
      result_.groups = std::move(earned.groups);
      result_.titled_groups = titled_groups(problem_, tests, result_.groups);
      if (!entry_.is_listed && !result_.groups.empty() && !result_.groups.front().max_score) {
        result_.max_score = HUGE_VAL;
      }
    }
    result_.verdict = decisive == tests.end() ? Verdict::ac : *decisive->verdict;
    if (decisive != tests.end()) result_.message = decisive->message;
    add_notes(data_notes(engine_.test_data, problem_, tests), Audience::teacher);
    if (const std::optional<Doubt> doubt = legacy_data_doubt(engine_.test_data, problem_, tests)) {
      add_notes({fmt::format("The program {}. {}", doubt->reason, doubt->remedy)},
                Audience::teacher);
      result_.doubts.push_back(*doubt);
    }
  }

  Engine& engine_;
  const Problem& problem_;
  const CourseProblem& entry_;
  const JudgeOptions& options_;
  SubmissionResult result_;
  size_t reported_ = 0;
  std::optional<Wording::Kind> forgiven_;
};

}  // namespace

std::string judge_error_line(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  if (error == nullptr) return printable_line(failure.what());
  const std::string place = to_string(error->where());
  std::string line = place.empty() ? error->message() : place + ": " + error->message();
  const std::string remedy = error->remedy().substr(0, error->remedy().find('\n'));
  if (!remedy.empty()) line += ". " + remedy;
  return printable_line(line);
}

SubmissionResult judge_submission(Engine& engine, const Problem& problem,
                                  const CourseProblem& entry, const Submission& submission,
                                  const JudgeOptions& options) {
  return Judging(engine, problem, entry, options).judge([&] { return submission; });
}

SubmissionResult read_and_judge(Engine& engine, const Problem& problem, const CourseProblem& entry,
                                const std::function<Submission()>& read,
                                const JudgeOptions& options) {
  return Judging(engine, problem, entry, options).judge(read);
}

}  // namespace judge::engine
