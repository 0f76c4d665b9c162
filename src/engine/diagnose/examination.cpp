#include "engine/diagnose/examination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <tuple>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/diagnose/spin.hpp"
#include "engine/run/run_case.hpp"
#include "language/scanner.hpp"
#include "language/unset_locals.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using namespace std::chrono_literals;

bool has_any_of(const Sources& sources, std::string_view words) {
  bool found = false;
  for (const File& file : sources.files) {
    if (contains(sources.included, file.name)) continue;
    language::for_each_line(file.content, language::Syntax::c, [&](language::Line line) {
      found |= std::ranges::any_of(line, [&](const auto& token) { return token.is(words); });
    });
  }
  return found;
}

bool allocates_by_hand(const Sources& sources) {
  return has_any_of(sources, "malloc calloc realloc strdup new");
}

bool has_unset_local(const Sources& sources) {
  return std::ranges::any_of(sources.files, [&](const File& file) {
    return !contains(sources.included, file.name) && language::may_use_unset_local(file.content);
  });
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

/// What a run with the sanitizers showed.
struct Sanitized {
  /// Empty if they are missing, or the sources do not compile with them.
  std::optional<CaseRun> run;
  Fault fault;
  /// A scanf that failed, and whose result the program does not check.
  Fault failed_read;

  bool lacked_memory() const {
    return run &&
           (run->verdict == Verdict::mle || contains(run->errors, "Sanitizer: stack-overflow"));
  }
};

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
    if (!was_stopped()) {
      const Sanitized found = sanitize();
      Fault fault = memory_fault(found);
      // The optimiser may have removed an endless recursion from the judged program.
      if (fault || (!found.lacked_memory() && failed_.cause != Cause::signal)) return fault;
      const Fault seen = watch();
      return seen.kind == "stack-overflow" ? seen : Fault{};
    }
    // The watcher goes first. An endless loop soon overflows some sum, and the sanitizers would
    // report that overflow as the cause.
    Fault seen = watch();
    if (verdict == Verdict::mle && seen.kind != "stack-overflow" && allocates_by_hand(sources_)) {
      if (Fault leak = fault_under_valgrind(); leak.kind == "leak") return leak;
    }
    return seen ? seen : memory_fault(sanitize());
  }

 private:
  std::string text_of(const fs::path& file) const {
    return *engine_.test_data.read(problem_, file).text;
  }

  bool is_idle() const { return failed_.verdict == Verdict::tle && failed_.time <= limits_.time; }

  /// Runs the judged program again without instruments, the first time that it is called.
  const CaseRun& judged() {
    if (!judged_) {
      judged_ = run_case(engine_, problem_, program_,
                         {.settings = failed_.test, .input = input_, .answer = answer_});
    }
    return *judged_;
  }

  bool is_java() const { return sources_.language->instruments == language::Instruments::java; }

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

  Instrumentation instrumentation(Instrument instrument, Bytes stack) const {
    const auto& tests = problem_.unit_tests;
    const Duration time =
        patience(instrument) + (tests ? tests->framework.startup_time : Duration());
    // The JVM sizes its heap by the limit.
    const Bytes memory = is_java() ? limits_.memory : Bytes{limits_.memory.count * 2} + mib(256);
    const Bytes too_much = Bytes{limits_.memory.count / 4 * 5} + mib(64);
    // On a busy machine, the watcher may need several seconds to take its samples and report them.
    const Duration to_report = instrument == Instrument::watcher ? 12s : 3s;
    return {.limits = {.time = instrument == Instrument::sanitizers ? time : time * 2 + to_report,
                       .memory = memory,
                       .output = limits_.output + mib(1)},
            .environment = {fmt::format("JUDGE_WATCH={} {} {} {} {}", time / 1ms,
                                        (is_idle() ? time : 1h) / 1ms, too_much.count >> 10,
                                        stack.count >> 10, is_conversation(problem_) ? 1 : 0)}};
  }

  /// Empty if the instrument is missing, or the sources do not compile with it.
  std::optional<CaseRun> run_with(Instrument instrument, std::optional<Bytes> stack = {}) {
    const Language* language = installed_with(engine_, *sources_.language, instrument);
    if (language == nullptr) return std::nullopt;
    Sources sources = instrumented_sources(sources_, *language, instrument);
    sources.main_class = program_.facts().main_class;
    const Build build = engine_.builder.build(problem_, sources);
    if (instrument == Instrument::sanitizers) compile_log_ = build.log;
    if (!build.program) return std::nullopt;
    return run_case(
        engine_, problem_, *build.program,
        {.settings = failed_.test,
         .input = input_,
         .answer = answer_,
         .instrumentation = instrumentation(instrument, stack.value_or(limits_.memory))});
  }

  Fault fault_under_valgrind() {
    const std::optional<CaseRun> run = run_with(Instrument::valgrind);
    return run ? first_fault(without_small_leaks(read_traces(run->errors, sources_))) : Fault{};
  }

  Fault watch() {
    std::optional<CaseRun> run = run_with(Instrument::watcher);
    if (run && run->verdict == Verdict::mle && is_java()) {
      // The JVM needs several times a stack's size in order to report that it is full.
      run = run_with(Instrument::watcher, Bytes{limits_.memory.count / 8});
    }
    if (!run) return {};
    const std::vector<Trace> traces = read_traces(run->errors, sources_);
    if (Fault fault = first_fault(traces)) return fault;
    // A program that ended when it was judged may only have been slowed down by the watcher.
    Fault spin = was_stopped() ? find_spin(traces, is_idle()) : Fault{};
    if (failed_.verdict != Verdict::mle || spin.kind != "endless-loop") return spin;
    return fault_of_kind("out-of-memory", spin.place,
                         "Memory ran out while the program was in this loop.");
  }

  bool behaves_differently(const CaseRun& run) {
    if (run.verdict != Verdict::ac && run.verdict != Verdict::rte) return false;
    if (was_stopped()) return true;
    return std::tie(run.verdict, run.output, run.transcript, run.assertion) !=
           std::tie(judged().verdict, judged().output, judged().transcript, judged().assertion);
  }

  Sanitized sanitize() {
    Sanitized found{run_with(Instrument::sanitizers)};
    std::vector<Trace> traces = read_traces(found.run ? found.run->errors : "", sources_);
    const auto reads = std::stable_partition(traces.begin(), traces.end(), [](const Trace& trace) {
      return !contains(trace.heading, "judge: scanf");
    });
    found.fault = first_fault({traces.begin(), reads});
    // A failed read is not a fault if the program may detect it with feof or ferror.
    if (!has_any_of(sources_, "feof ferror"))
      found.failed_read = first_fault({reads, traces.end()});
    return found;
  }

  /// Whether there is a sign of an unset value, which is worth the start of Valgrind.
  bool suspects_unset_value(const Sanitized& found) {
    const auto source_has_sign = [&] {
      return contains(compile_log_, "uninitialized]") || has_unset_local(sources_);
    };
    if (found.fault) {
      // What the sanitizers found may be an effect of the pattern in an unset value.
      return found.fault.kind == "invalid-pointer" ||
             (found.fault.kind != "uninitialised" && source_has_sign());
    }
    return !found.run || found.failed_read ||
           (is_first_ && (source_has_sign() || allocates_by_hand(sources_))) ||
           behaves_differently(*found.run);
  }

  Fault with_cause_of_unset_value(Fault fault, const Fault& failed_read) const {
    const std::string name = suspected_variable(compile_log_, fault.place);
    if (failed_read.is_plain && failed_read.place.file == fault.place.file) {
      fault.message = fmt::format(
          "This line uses a value that was never set, because the scanf on line {} failed. "
          "Compare its format, and how often it is called, with the input.",
          failed_read.place.line);
    } else if (!name.empty()) {
      fault.message += fmt::format(" The compiler suspects `{}`.", name);
    }
    return fault;
  }

  Fault memory_fault(const Sanitized& found) {
    Fault fault = found.fault;
    if (!fault.is_plain && suspects_unset_value(found)) {
      // Leaks are ignored here, because a leak can only explain a lack of memory.
      Fault more = fault_under_valgrind();
      if (more.kind == "uninitialised") fault = std::move(more);
    }
    if (fault.kind == "uninitialised") return with_cause_of_unset_value(fault, found.failed_read);
    return fault ? fault : found.failed_read;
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
  /// The log of the build with the sanitizers.
  std::string compile_log_;
};

}  // namespace

const Language* installed_with(Engine& engine, const Language& language,
                               Instrument instrument) try {
  const Language* instrumented = find_instrumented(engine.instrumented, language, instrument);
  if (instrumented != nullptr) engine.builder.toolchain(*instrumented);
  return instrumented;
} catch (const Error&) {
  return nullptr;
}

Fault examine_run(Engine& engine, const Problem& problem, const Sources& sources,
                  const Program& program, const FailedRun& failed, bool is_first) {
  return Examination(engine, problem, sources, program, failed, is_first).find_fault();
}

}  // namespace judge::engine
