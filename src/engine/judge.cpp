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
#include "engine/check/judge_test.hpp"
#include "engine/check/near_miss.hpp"
#include "engine/check/wording.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/diagnose/penalty.hpp"
#include "engine/notes.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/refusals.hpp"
#include "engine/score/give_up.hpp"
#include "engine/score/grader.hpp"
#include "engine/score/score.hpp"
#include "engine/score/settled.hpp"
#include "engine/unit/fitting.hpp"
#include "engine/unit/python_misfit.hpp"

namespace judge::engine {
namespace {

constexpr size_t most_hidden_evidence = 10;

bool has_failed(const TestResult& test) { return test.verdict && test.verdict != Verdict::ac; }

/// The log that an Error carries after the first line of its remedy, or nothing.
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
    // A tool that reads only the notes must learn the cause too.
    if (result_.verdict == Verdict::je) result_.notes.push_back(result_.message);
    if (result_.verdict == Verdict::je) result_.gave_up = {};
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
      if (options_.bundles_results) bundle_.emplace(engine_, problem_, *build.program);
      run_tests(*build.program);
      if (bundle_) bundle_->save();
      bundle_.reset();
      conclude();
      if (result_.gave_up && result_.score) remark_on_giving_up(could_have_scored_more(), result_);
      remark_on_wording(
          problem_, [&](Wording::Kind kind) { return suppose(*build.program, kind); }, result_);
      note_refusals(build.sources, engine_.runner.level(), result_);
      add_notes(python_misfit_notes(build.sources, result_.tests), Audience::student_too);
      if (result_.score.value_or(0) > 0) append(result_.doubts, tampering_doubts(build.sources));
      if (options_.penalises) {
        apply_memory_penalty(engine_, problem_, entry_.credit, build.sources, result_);
      }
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

  void note_outcome(size_t index, const TestResult& test, SettledTests& settled) const {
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

  TestResult judge_or_blame_us(const Program& program, size_t index) {
    try {
      const Test& test = problem_.tests[index];
      if (forgiven_) return forgiving(judge_test(engine_, problem_, program, test), *forgiven_);
      if (!options_.on_transcript) {
        return bundle_ ? bundle_->judge(index) : judge_test(engine_, problem_, program, test);
      }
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

  /// 0 if the program is never given up. Unit tests are exempt, because one that hangs says nothing
  /// about the next.
  size_t give_up_after() const {
    const bool applies =
        options_.may_give_up && !problem_.unit_tests && options_.skip != Skip::after_first_failure;
    return applies ? entry_.give_up_after : 0;
  }

  /// What the workers have found so far, in whatever order.
  struct SoFar {
    SettledTests settled;
    std::vector<bool> is_done;
    size_t timeouts = 0;
    /// This count includes the test that first timed out.
    size_t tests_since_first_timeout = 0;
    std::mutex mutex;
  };

  /// Assumes that the remaining tests will time out as often as those since the first timeout did.
  Timeouts foresee(const SoFar& so_far, Duration each, bool awaits_second_timing) const {
    size_t left = 0;
    for (size_t index = 0; index < so_far.is_done.size(); ++index) {
      if (!so_far.is_done[index] && !so_far.settled.contains(index)) ++left;
    }
    size_t to_come = left * so_far.timeouts / so_far.tests_since_first_timeout;
    if (so_far.timeouts <= give_up_after()) {
      to_come = std::min(to_come, give_up_after() - so_far.timeouts);
    }
    return {each, to_come + (awaits_second_timing ? 1 : 0), awaits_second_timing,
            entry_.give_up_after == 0 && !problem_.unit_tests};
  }

  /// Empty if the program was expected to sleep, and did not.
  std::optional<TestResult> try_test(const Program& program, size_t index, Duration sleeper_cpu,
                                     SoFar& so_far) {
    RunScope runs;
    runs.should_postpone = options_.should_postpone;
    runs.sleeper_cpu = sleeper_cpu;
    TestResult result{.verdict = Verdict::tle};
    bool awaits_second_timing = false;
    try {
      result = judge_or_blame_us(program, index);
    } catch (const Postponed&) {
      awaits_second_timing = true;
    } catch (const Awake&) {
      return std::nullopt;
    }
    const std::lock_guard lock(so_far.mutex);
    note_outcome(index, result, so_far.settled);
    so_far.is_done[index] = true;
    if (result.verdict == Verdict::tle) ++so_far.timeouts;
    if (so_far.timeouts > 0) ++so_far.tests_since_first_timeout;
    const bool was_slow = result.verdict == Verdict::tle && runs.longest_run > Duration();
    if (was_slow && options_.on_timeout) {
      options_.on_timeout(foresee(so_far, runs.longest_run, awaits_second_timing));
    }
    if (awaits_second_timing || (was_slow && runs.should_postpone && runs.should_postpone())) {
      throw Postponed();
    }
    report_progress(1);
    return result;
  }

  void run_tests(const Program& program) {
    std::vector<TestResult>& tests = result_.tests;
    tests.resize(problem_.tests.size());
    SoFar so_far{{problem_, entry_.credit}, std::vector<bool>(tests.size())};
    const auto is_needed = [&](size_t index) {
      const std::lock_guard lock(so_far.mutex);
      return !so_far.settled.contains(index);
    };
    const auto attempt = [&](size_t index, Duration sleeper_cpu) {
      return try_test(program, index, sleeper_cpu, so_far);
    };
    if (give_up_after() == 0) {
      engine_.workers.for_each(tests.size(), [&](size_t index) {
        if (is_needed(index)) tests[index] = attempt(index, {}).value();
      });
      return keep_needed_tests([&](size_t index) {
        return tests[index].verdict ? std::move(tests[index]) : attempt(index, {});
      });
    }
    TestsUntilGivingUp by_size(smallest_first(problem_), give_up_after(), result_.time_limit,
                               engine_.workers, attempt);
    by_size.run_ahead(is_needed);
    keep_needed_tests([&](size_t index) { return by_size.take(index); });
    if (!result_.gave_up) return;
    // These timeouts are why the program was given up, so they are shown even if they could not
    // change the score.
    for (const size_t index : by_size.last_timeouts()) {
      if (!tests[index].verdict) tests[index] = by_size.take(index).value();
    }
  }

  /// Keeps the results that a single worker would have got, and drops those of tests that ran only
  /// because an earlier failure was not yet known. `take` returns nothing for a test that was given
  /// up.
  void keep_needed_tests(const std::function<std::optional<TestResult>(size_t)>& take) {
    std::vector<TestResult>& tests = result_.tests;
    SettledTests settled(problem_, entry_.credit);
    size_t failures = 0;
    for (size_t index = 0; index < tests.size(); ++index) {
      const bool is_needed = !settled.contains(index);
      std::optional<TestResult> taken = is_needed ? take(index) : std::nullopt;
      if (is_needed && !taken) result_.gave_up = {give_up_after(), result_.gave_up.tests + 1};
      tests[index] = taken ? std::move(*taken) : skipped(index);
      note_outcome(index, tests[index], settled);
      if (has_failed(tests[index]) && !tests[index].full_feedback) ++failures;
      if (failures > most_hidden_evidence && !tests[index].full_feedback) {
        tests[index].evidence.reset();
      }
    }
  }

  /// Whether the score could differ if every test had been run.
  bool could_have_scored_more() const {
    // A checker may give an accepted test any points, and a grader may make anything of them.
    if (is_scored_by_package(problem_, entry_.credit)) return true;
    std::vector<TestResult> hoped = result_.tests;
    for (TestResult& test : hoped) {
      if (!test.verdict) test.verdict = Verdict::ac;
    }
    return score(problem_, entry_, hoped, {}).points != result_.score;
  }

  /// Judges the program again with one kind of wording forgiven. Tests that were judged come from
  /// the store. Those that were skipped may have to run now, because they may count.
  Supposed suppose(const Program& program, Wording::Kind forgiven) const {
    const JudgeOptions options{.skip = Skip::what_cannot_change_the_score,
                               .may_give_up = give_up_after() > 0};
    Judging other(engine_, problem_, entry_, options);
    other.forgiven_ = forgiven;
    other.result_.time_limit = result_.time_limit;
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
  std::optional<ResultBundle> bundle_;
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
