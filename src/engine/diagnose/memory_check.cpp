#include "engine/diagnose/memory_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/diagnose/diagnose.hpp"
#include "engine/diagnose/examination.hpp"
#include "engine/run/run_case.hpp"

namespace judge::engine {
namespace {

using namespace std::chrono_literals;

constexpr size_t most_sanitized_tests = 200;
constexpr size_t most_valgrind_tests = 20;
/// Valgrind slows an unoptimised program down some hundred times.
constexpr Duration longest_valgrind_test = 100ms;

/// At most `most` of the tests, spread evenly from the first to the last.
std::vector<PassedTest> spread_of(std::vector<PassedTest> tests, size_t most) {
  if (tests.size() <= most) return tests;
  std::vector<PassedTest> chosen(most);
  for (size_t index = 0; index < most; ++index) {
    chosen[index] = tests[index * (tests.size() - 1) / (most - 1)];
  }
  return chosen;
}

/// Divides the tests into stretches, and takes the first quick test of each. If timing noise moves
/// one test across the bound for quick, only the choice in its own stretch changes.
std::vector<PassedTest> tests_for_valgrind(const Problem& problem,
                                           const std::vector<PassedTest>& tests) {
  // Tests that differ only in their input mostly run the same code, so a few are enough. Tests with
  // different arguments, such as unit tests, each run different code.
  const bool differ_in_input = std::ranges::all_of(
      problem.tests, [&](const Test& test) { return test.args == problem.tests.front().args; });
  const size_t stretches = differ_in_input ? most_valgrind_tests : most_sanitized_tests;
  std::vector<PassedTest> chosen;
  size_t next_stretch = 0;
  for (size_t index = 0; index < tests.size(); ++index) {
    const size_t stretch = index * stretches / tests.size();
    if (stretch < next_stretch || tests[index].time > longest_valgrind_test) continue;
    chosen.push_back(tests[index]);
    next_stretch = stretch + 1;
  }
  if (chosen.empty()) chosen.push_back(std::ranges::min(tests, {}, &PassedTest::time));
  return chosen;
}

bool is_memory_error(const Fault& fault) {
  return contains(split_words("leak uninitialised out-of-bounds use-after-free null-pointer "
                              "invalid-pointer"),
                  fault.kind);
}

std::string_view tool_of(Instrument instrument) {
  return instrument == Instrument::full_valgrind ? "Valgrind" : "AddressSanitizer";
}

/// One test under one instrument.
struct MemoryRun {
  Instrument instrument;
  PassedTest passed;
  bool is_secret = false;

  bool is_done = false;
  MemoryCheck found;
  bool ran_out_of_time = false;

  /// After an error, no later run is needed. After a timeout, later runs with the same instrument
  /// are skipped, since each would take as long.
  bool makes_needless(const MemoryRun& later) const {
    return found.error || (ran_out_of_time && instrument == later.instrument);
  }
};

class MemoryChecking {
 public:
  MemoryChecking(Engine& engine, const Problem& problem, const Sources& sources)
      : engine_(engine), problem_(problem), sources_(sources) {}

  MemoryCheck check(const std::vector<PassedTest>& passed) {
    plan(Instrument::address_sanitizer, spread_of(passed, most_sanitized_tests));
    plan(Instrument::full_valgrind, tests_for_valgrind(problem_, passed));
    std::ranges::stable_sort(runs_, {}, &MemoryRun::is_secret);

    std::mutex mutex;
    engine_.workers.for_each(runs_.size(), [&](size_t index) {
      std::unique_lock lock(mutex);
      if (is_needless(index)) return;
      lock.unlock();
      MemoryRun run = made(runs_[index]);
      lock.lock();
      runs_[index] = std::move(run);
    });

    // Keep what a single worker would have found, and drop the runs that were made only because an
    // earlier result was not yet known.
    for (size_t index = 0; index < runs_.size(); ++index) {
      MemoryRun& run = runs_[index];
      if (is_needless(index)) {
        run = {run.instrument, run.passed};
      } else if (!run.is_done) {
        run = made(run);
      }
      if (run.found.error) {
        return {on_test(run.found.error, sources_, *run.passed.test, run.is_secret)};
      }
      if (trouble_.empty()) trouble_ = run.found.trouble;
    }
    return {.trouble = printable_line(trouble_, 400)};
  }

 private:
  void plan(Instrument instrument, const std::vector<PassedTest>& tests) try {
    const Language* language = installed_with(engine_, *sources_.language, instrument);
    if (language == nullptr) {
      trouble_ = fmt::format("{} is not installed", tool_of(instrument));
      return;
    }
    const Build build =
        engine_.builder.build(problem_, instrumented_sources(sources_, *language, instrument));
    if (!build.program) {
      trouble_ = fmt::format("it does not compile for {}: {}", tool_of(instrument), build.failure);
      return;
    }
    programs_[instrument] = build.program;
    for (const PassedTest& passed : tests) {
      runs_.push_back({instrument, passed, is_secret_test(problem_, *passed.test)});
    }
  } catch (const std::exception& failure) {
    trouble_ = fmt::format("{} failed: {}", tool_of(instrument), failure.what());
  }

  bool is_needless(size_t index) const {
    return std::ranges::any_of(std::span(runs_).first(index), [&](const MemoryRun& earlier) {
      return earlier.makes_needless(runs_[index]);
    });
  }

  /// Makes the run, or finds its outcome in the store. A run with trouble is not stored, so that
  /// the next grading tries again.
  MemoryRun made(MemoryRun run) const {
    run.is_done = true;
    const Test& test = *run.passed.test;
    try {
      const Program& program = *programs_.at(run.instrument);
      const Digest key =
          Hasher().add("memory").add(request_for(engine_, problem_, program, test).key()).finish();
      if (const std::optional<std::string> stored = engine_.store.get(key)) {
        run.found.error = wire::decode<Diagnosis>(*stored);
        return run;
      }
      const CaseRun ended = run_instrumented(program, run);
      run.found = read_ending(ended);
      run.ran_out_of_time = ended.verdict == Verdict::tle;
      if (run.found.trouble.empty()) engine_.store.put(key, wire::encode(run.found.error));
    } catch (const std::exception& failure) {
      run.found.trouble = fmt::format("failed: {}", failure.what());
    }
    if (!run.found.trouble.empty()) {
      run.found.trouble =
          fmt::format("on {}, {} {}", test.name, tool_of(run.instrument), run.found.trouble);
    }
    return run;
  }

  CaseRun run_instrumented(const Program& program, const MemoryRun& run) const {
    const Test& test = *run.passed.test;
    Limits limits = limits_for(problem_, *sources_.language, test.limits);
    const int slowdown = run.instrument == Instrument::full_valgrind ? 500 : 50;
    limits.time = 15s + std::min<Duration>(run.passed.time * slowdown, 60s);
    limits.memory = Bytes{limits.memory.count * 3} + mib(256);
    limits.output = limits.output + mib(8);
    const DataFile input = engine_.test_data.read(problem_, test.input);
    const DataFile answer = engine_.test_data.read(problem_, test.answer);
    return run_case(engine_, problem_, program,
                    {.settings = test,
                     .input = *input.text,
                     .answer = *answer.text,
                     .instrumentation = Instrumentation{limits}});
  }

  /// Both instruments make a program fail when they have something to report.
  MemoryCheck read_ending(const CaseRun& ended) const {
    const bool was_rejected = ended.check && !ended.check->accepted;
    if (ended.verdict == Verdict::ac && !was_rejected) return {};
    const std::vector<Trace> traces = read_traces(ended.errors, sources_);
    const Fault fault = first_fault(traces, is_memory_error);
    if (fault) return {diagnosis_of(fault)};
    if (traces.size() > 1 && ended.verdict == Verdict::rte) {
      return {.trouble = "reports something, but not a definite error in the program's own code: " +
                         traces.front().heading};
    }
    return {.trouble = "could not run it to the end: " +
                       (ended.verdict == Verdict::ac ? ended.check->message : ended.message)};
  }

  Engine& engine_;
  const Problem& problem_;
  const Sources& sources_;
  std::map<Instrument, std::shared_ptr<const Program>> programs_;
  std::vector<MemoryRun> runs_;
  std::string trouble_;
};

}  // namespace

MemoryCheck check_memory(Engine& engine, const Problem& problem, const Sources& sources,
                         const std::vector<PassedTest>& passed) {
  if (passed.empty()) return {};
  if (find_instrumented(engine.instrumented, *sources.language, Instrument::full_valgrind) ==
      nullptr) {
    return {.trouble = fmt::format("the language '{}' has no instruments", sources.language->id)};
  }
  return MemoryChecking(engine, problem, sources).check(passed);
}

}  // namespace judge::engine
