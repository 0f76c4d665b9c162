#include "engine/diagnose/diagnose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>
#include <tuple>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/diagnose/faults.hpp"
#include "engine/diagnose/instruments.hpp"
#include "engine/diagnose/spin.hpp"
#include "engine/run/run_case.hpp"
#include "language/scanner.hpp"
#include "package/shown.hpp"

namespace judge::engine {
namespace {

using namespace std::chrono_literals;

constexpr size_t most_failed_runs = 4;
constexpr Instrument all_instruments[] = {Instrument::sanitizers, Instrument::valgrind,
                                          Instrument::watcher};

/// The language with that instrument, or null if it has none or the tool is not installed.
const Language* installed(Engine& engine, const Language& language, Instrument instrument) try {
  const Language* instrumented = find_instrumented(engine.instrumented, language, instrument);
  if (instrumented != nullptr) engine.builder.toolchain(*instrumented);
  return instrumented;
} catch (const Error&) {
  return nullptr;
}

bool allocates_by_hand(const Sources& sources) {
  bool found = false;
  for (const File& file : sources.files) {
    if (contains(sources.included, file.name)) continue;
    language::for_each_line(file.content, language::Syntax::c, [&](language::Line line) {
      found |= std::ranges::any_of(
          line, [](const auto& token) { return token.is("malloc calloc realloc strdup new"); });
    });
  }
  return found;
}

/// The variable that the compiler takes to be unset, if it names only one of the student's.
std::string suspected_variable(const std::string& log, const Place& place) {
  static const std::regex warning("warning: ‘([A-Za-z]\\w{0,40})’ (is|may be) used uninitialized");
  std::string name;
  for (const std::string& line : split_lines(log)) {
    std::smatch match;
    if (!line.starts_with(place.file->name + ":") || !std::regex_search(line, match, warning)) {
      continue;
    }
    if (!name.empty() && name != match.str(1)) return {};
    name = match.str(1);
  }
  return name;
}

/// One failed run, made again with each instrument that may explain it.
class Examination {
 public:
  Examination(Engine& engine, const Problem& problem, const Sources& sources,
              const Program& program, const FailedRun& failed, bool is_first)
      : engine_(engine),
        problem_(problem),
        sources_(sources),
        program_(program),
        failed_(failed),
        is_first_(is_first),
        limits_(limits_for(problem, program.language(), failed.test.limits)),
        input_(failed.input ? *failed.input : text_of(failed.test.input)),
        answer_(failed.input ? failed.answer : text_of(failed.test.answer)) {}

  Fault find_fault() {
    const Verdict verdict = failed_.verdict;
    if (sources_.language->instruments != language::Instruments::native) {
      // An exception in another thread ends neither a Python program nor a Java one.
      return verdict != Verdict::wa || failed_.has_error_output ? watch() : Fault{};
    }
    if (verdict == Verdict::wa) return check_memory();
    if (verdict == Verdict::rte) {
      // The instrumented program has more memory, and so a larger stack, than the judged one.
      const Fault fault = check_memory();
      const Fault seen = is_sure(fault) || judged().measurement.signal == 0 ? Fault{} : watch();
      return seen.kind == "stack-overflow" ? seen : fault;
    }
    // An endless loop soon overflows some sum, so the sanitizers would name an effect as the cause.
    Fault seen = watch();
    if (verdict == Verdict::mle && seen.kind == "endless-loop" && allocates_by_hand(sources_)) {
      if (Fault leak = fault_under(Instrument::valgrind); is_sure(leak)) return leak;
    }
    return seen ? seen : check_memory();
  }

 private:
  static bool is_sure(const Fault& fault) { return fault && !fault.is_beside_the_point; }

  std::string text_of(const fs::path& file) const {
    return *engine_.test_data.read(problem_, file).text;
  }

  bool is_idle() const { return failed_.verdict == Verdict::tle && failed_.time <= limits_.time; }

  /// The judged program's own run, made again.
  const CaseRun& judged() {
    if (!judged_) {
      judged_ = run_case(engine_, problem_, program_,
                         {.settings = failed_.test, .input = input_, .answer = answer_});
    }
    return *judged_;
  }

  /// Whether a limit stopped the judged program.
  bool was_stopped() const {
    return failed_.verdict != Verdict::wa && failed_.verdict != Verdict::rte;
  }

  /// How long the program may run before it is sampled or given up.
  Duration patience(Instrument instrument) const {
    // The sanitizers slow a program down about 10 times, and Valgrind 50 times.
    if (instrument != Instrument::watcher) {
      return 2s + std::min(failed_.time * 50, limits_.time * 3);
    }
    if (!was_stopped()) return limits_.time * 3;
    const Duration usual = limits_.time * 3 / 2;
    return failed_.verdict == Verdict::ole ? std::min(usual, 500ms + failed_.time * 3) : usual;
  }

  Instrumentation instrumentation(Instrument instrument) const {
    const Duration time = patience(instrument);
    // The JVM sizes its heap by the limit, and needs many times a stack's size to report it full.
    const bool is_java = sources_.language->instruments == language::Instruments::java;
    const Bytes memory = is_java ? limits_.memory : Bytes{limits_.memory.count * 2} + mib(256);
    const Bytes stack{limits_.memory.count / (is_java && was_stopped() ? 8 : 1)};
    const Bytes too_much = Bytes{limits_.memory.count / 4 * 5} + mib(64);
    return {.limits = {.time = instrument == Instrument::sanitizers ? time : time * 2 + 3s,
                       .memory = memory,
                       .output = limits_.output + mib(1)},
            .environment = {fmt::format("JUDGE_WATCH={} {} {} {} {}", time / 1ms,
                                        (is_idle() ? time : 1h) / 1ms, too_much.count >> 10,
                                        stack.count >> 10, is_conversation(problem_) ? 1 : 0)}};
  }

  /// Empty if the instrument is missing, or the sources do not compile with it.
  std::optional<CaseRun> run_with(Instrument instrument) {
    const Language* language = installed(engine_, *sources_.language, instrument);
    if (language == nullptr) return std::nullopt;
    Sources sources = instrumented_sources(sources_, *language, instrument);
    sources.main_class = program_.facts().main_class;
    const Build build = engine_.builder.build(problem_, sources);
    if (instrument == Instrument::sanitizers) compile_log_ = build.log;
    if (!build.program) return std::nullopt;
    return run_case(engine_, problem_, *build.program,
                    {.settings = failed_.test,
                     .input = input_,
                     .answer = answer_,
                     .instrumentation = instrumentation(instrument)});
  }

  Fault fault_under(Instrument instrument) {
    const std::optional<CaseRun> run = run_with(instrument);
    return run ? first_fault(read_traces(run->errors, sources_)) : Fault{};
  }

  Fault watch() {
    const std::optional<CaseRun> run = run_with(Instrument::watcher);
    if (!run) return {};
    const std::vector<Trace> traces = read_traces(run->errors, sources_);
    if (Fault fault = first_fault(traces)) return fault;
    // A program that ended when it was judged may only have been slowed down by the watcher.
    return was_stopped() ? find_spin(traces, is_idle()) : Fault{};
  }

  bool behaves_differently(const CaseRun& run) {
    if (run.verdict != Verdict::ac && run.verdict != Verdict::rte) return false;
    if (was_stopped()) return true;
    return std::tie(run.verdict, run.output, run.transcript) !=
           std::tie(judged().verdict, judged().output, judged().transcript);
  }

  Fault check_memory() {
    const std::optional<CaseRun> run = run_with(Instrument::sanitizers);
    Fault fault = run ? first_fault(read_traces(run->errors, sources_)) : Fault{};
    // What the sanitizers found may then be an effect of the pattern in the unset value.
    const bool suspects_unset =
        contains(compile_log_, "uninitialized]") || fault.kind == "invalid-pointer";
    const bool has_sign = fault
                              ? suspects_unset && fault.kind != "uninitialised"
                              : !run || behaves_differently(*run) ||
                                    (is_first_ && (suspects_unset || allocates_by_hand(sources_)));
    if (has_sign) {
      Fault more = fault_under(Instrument::valgrind);
      if (!fault || more.kind == "uninitialised") fault = std::move(more);
    }
    if (fault.kind != "uninitialised") return fault;
    const std::string name = suspected_variable(compile_log_, fault.place);
    if (!name.empty()) fault.message += fmt::format(" The compiler suspects `{}`.", name);
    return fault;
  }

  Engine& engine_;
  const Problem& problem_;
  const Sources& sources_;
  const Program& program_;
  const FailedRun& failed_;
  bool is_first_;
  Limits limits_;
  std::string input_;
  std::string answer_;
  std::optional<CaseRun> judged_;
  /// Of the build with the sanitizers.
  std::string compile_log_;
};

/// A diagnosis under the name that the compiler had for its file.
struct StoredFault {
  Diagnosis diagnosis;
  bool is_beside_the_point = false;

  static void fields(auto& self, auto& each) { each(self.diagnosis, self.is_beside_the_point); }
};

Digest diagnosis_key(Engine& engine, const Problem& problem, const Sources& sources,
                     const Program& program, const FailedRun& run, bool is_first) {
  Hasher hasher;
  hasher.add("diagnosis")
      .add(program.key())
      .add(sources.included)
      .add(checker_key(engine, problem));
  for (const Instrument instrument : all_instruments) {
    const Language* language = installed(engine, *sources.language, instrument);
    if (language != nullptr) hasher.add(engine.builder.toolchain(*language)->identity);
  }
  if (run.input) {
    hasher.add(*run.input).add(run.answer);
  } else {
    hasher.add(engine.test_data.describe(problem, run.test.input).digest);
    hasher.add(engine.test_data.describe(problem, run.test.answer).digest);
  }
  hasher.add(hash_files(read_test_files(run.test.files))).add(run.test.args);
  hash_limits(limits_for(problem, program.language(), run.test.limits), hasher);
  hasher.add(to_string(run.verdict)).add(is_first ? 1 : 0).add(run.has_error_output ? 1 : 0);
  return hasher.finish();
}

}  // namespace

std::vector<FailedRun> failed_runs(const Problem& problem, const std::vector<TestResult>& results) {
  // By whether it is secret, and then by verdict. A crash says more than a wrong answer does.
  std::map<std::tuple<bool, bool, Verdict>, std::pair<std::uintmax_t, size_t>> smallest;
  for (size_t index = 0; index < results.size(); ++index) {
    const std::optional<Verdict> verdict = results[index].verdict;
    if (!verdict || verdict == Verdict::ac || verdict == Verdict::je) continue;
    std::error_code missing;
    const std::pair entry(fs::file_size(problem.tests[index].input, missing), index);
    const Test& test = problem.tests[index];
    const bool is_secret = !test.full_feedback || !package::is_shown_as_it_is(problem, test);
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
                    .time = result.time,
                    .has_error_output = result.evidence && !result.evidence->error_output.empty()});
  }
  return runs;
}

Diagnosis diagnose(Engine& engine, const Problem& problem, const Sources& sources,
                   const Program& program, const std::vector<FailedRun>& runs) {
  Diagnosis beside_the_point;
  if (sources.language->instruments == language::Instruments::none) return beside_the_point;
  for (const FailedRun& run : runs) {
    const bool is_first = &run == &runs.front();
    const auto examine = [&]() -> StoredFault {
      Fault fault = Examination(engine, problem, sources, program, run, is_first).find_fault();
      if (!fault) return {};
      return {{.kind = fault.kind,
               .file = fault.place.file->name,
               .line = fault.place.line,
               .code = printable_line(replace_all(fault.place.text(), "\t", " "), 200),
               .message = std::move(fault.message)},
              fault.is_beside_the_point};
    };
    StoredFault found;
    try {
      found = engine.store.remembered(
          diagnosis_key(engine, problem, sources, program, run, is_first), examine);
    } catch (const std::exception&) {
      // The verdict stands without an explanation, and the next grading tries again.
    }
    Diagnosis& diagnosis = found.diagnosis;
    if (!diagnosis) continue;
    const auto renamed = sources.handed_in_as.find(diagnosis.file);
    if (renamed != sources.handed_in_as.end()) diagnosis.file = renamed->second;
    diagnosis.test = run.test.name;
    diagnosis.is_secret = run.is_secret;
    if (!found.is_beside_the_point) return diagnosis;
    if (!beside_the_point) beside_the_point = diagnosis;
  }
  return beside_the_point;
}

}  // namespace judge::engine
