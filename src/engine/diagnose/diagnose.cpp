#include "engine/diagnose/diagnose.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/check/judge_test.hpp"
#include "engine/diagnose/examination.hpp"
#include "engine/run/run_case.hpp"
#include "package/shown.hpp"

namespace judge::engine {
namespace {

constexpr size_t most_failed_runs = 4;
constexpr Instrument all_instruments[] = {Instrument::sanitizers, Instrument::valgrind,
                                          Instrument::watcher};

Digest diagnosis_key(Engine& engine, const Problem& problem, const Sources& sources,
                     const Program& program, const FailedRun& run, bool is_first) {
  Hasher hasher;
  Test test = run.test;
  if (run.input) {
    test.input = test.answer = package::no_test_data;
    hasher.add(*run.input).add(run.answer);
  }
  const ResultRequest request = request_for(engine, problem, program, test);
  hasher.add("diagnosis").add(request.key()).add(sources.included);
  for (const Instrument instrument : all_instruments) {
    const Language* language = installed_with(engine, *sources.language, instrument);
    if (language != nullptr) hasher.add(engine.builder.toolchain(*language)->identity);
  }
  hasher.add(run.time > request.limits.time ? "busy" : "in time");
  hasher.add(static_cast<std::uint64_t>(run.cause));
  hasher.add(to_string(run.verdict)).add(is_first ? 1 : 0).add(run.has_error_output ? 1 : 0);
  return hasher.finish();
}

}  // namespace

bool is_secret_test(const Problem& problem, const Test& test) {
  // All that a program learns in a dialogue is in the transcript, which an open test shows.
  return !test.full_feedback ||
         !(is_conversation(problem) || package::is_shown_as_it_is(problem, test));
}

Diagnosis on_test(Diagnosis diagnosis, const Sources& sources, const Test& test, bool is_secret) {
  const auto renamed = sources.handed_in_as.find(diagnosis.file);
  if (renamed != sources.handed_in_as.end()) diagnosis.file = renamed->second;
  diagnosis.test = test.name;
  diagnosis.is_secret = is_secret;
  return diagnosis;
}

std::vector<FailedRun> failed_runs(const Problem& problem, const std::vector<TestResult>& results) {
  // The key puts open tests before secret ones, and within each puts WA last, because a crash says
  // more than a wrong answer does.
  std::map<std::tuple<bool, bool, Verdict>, std::pair<std::uintmax_t, size_t>> smallest;
  for (size_t index = 0; index < results.size(); ++index) {
    const std::optional<Verdict> verdict = results[index].verdict;
    if (!verdict || verdict == Verdict::ac || verdict == Verdict::je) continue;
    std::error_code missing;
    const std::pair entry(fs::file_size(problem.tests[index].input, missing), index);
    const bool is_secret = is_secret_test(problem, problem.tests[index]);
    const auto known = smallest.try_emplace({is_secret, verdict == Verdict::wa, *verdict}, entry);
    known.first->second = std::min(known.first->second, entry);
  }
  std::vector<FailedRun> runs;
  for (const auto& [kind, entry] : smallest) {
    const TestResult& result = results[entry.second];
    if (runs.size() == most_failed_runs) break;
    runs.push_back({.test = problem.tests[entry.second],
                    .is_secret = std::get<0>(kind),
                    .verdict = std::get<Verdict>(kind),
                    .cause = result.cause,
                    .time = result.time,
                    .has_error_output = result.evidence && !result.evidence->error_output.empty()});
  }
  return runs;
}

Diagnosis diagnose(Engine& engine, const Problem& problem, const Sources& sources,
                   const Program& program, const std::vector<FailedRun>& runs) {
  if (sources.language->instruments == language::Instruments::none) return {};
  for (const FailedRun& run : runs) {
    const bool is_first = &run == &runs.front();
    const auto examine = [&] {
      return diagnosis_of(examine_run(engine, problem, sources, program, run, is_first));
    };
    Diagnosis diagnosis;
    try {
      diagnosis = engine.store.remembered(
          diagnosis_key(engine, problem, sources, program, run, is_first), examine);
    } catch (const std::exception&) {
      // The verdict stands without an explanation.
    }
    if (diagnosis) return on_test(std::move(diagnosis), sources, run.test, run.is_secret);
  }
  return {};
}

}  // namespace judge::engine
