#include "authoring/mutate/mutate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "authoring/generate/fresh.hpp"
#include "authoring/mutate/mutants/mutations.hpp"
#include "authoring/stress/stress.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/judge.hpp"
#include "engine/submission/included.hpp"
#include "generators/draw/enumerate.hpp"

namespace judge::authoring {
namespace {

/// Trying this many inputs takes a few seconds for each mutant.
constexpr int most_inputs_to_prove_on = 50'000;

struct Original {
  const package::ProgramSource* source = nullptr;
  engine::Sources sources;
};

/// The reference, or else the first accepted solution that can be mutated.
Original find_original(Engine& engine, const Problem& problem) {
  std::vector<const package::FiledSolution*> candidates;
  if (const package::FiledSolution* reference = problem.reference())
    candidates.push_back(reference);
  for (const package::FiledSolution& solution : problem.solutions) {
    if (solution.folder == "accepted") candidates.push_back(&solution);
  }
  for (const package::FiledSolution* candidate : candidates) {
    const package::ProgramSource& source = candidate->source;
    engine::Sources sources = engine::prepare_solution(
        engine::read_package_program(problem, source), engine.builder.languages(), problem);
    if (sources.refusal.empty() && mutants::syntax_of(sources.main)) {
      return {&source, std::move(sources)};
    }
  }
  throw Error({display_path(problem.folder)},
              "this problem has no accepted solution in C, C++, Java or Python to make mistakes in",
              "Put one in submissions/accepted/.");
}

/// Runs programs on the problem's tests, the shortest first, until one fails.
class TestSuite {
 public:
  /// Throws unless `source` passes every test. A program that earns less than it on a test counts
  /// as failing that test.
  TestSuite(Engine& engine, const Problem& problem, const package::ProgramSource& source)
      : engine_(engine), problem_(problem), points_(problem.tests.size()) {
    for (size_t index = 0; index < problem.tests.size(); ++index) {
      std::error_code no_file;
      by_size_.emplace(fs::file_size(problem.tests[index].input, no_file), index);
    }
    const Program& program = engine_.builder.package_program(problem_, source);
    engine_.workers.for_each(points_.size(), [&](size_t index) {
      const TestResult result = judge_test(engine_, problem_, program, problem_.tests[index]);
      points_[index] = points_of(result, index);
      const Limits limits =
          engine::limits_for(problem_, program.language(), problem_.tests[index].limits);
      if (result.time * 4 > limits.time) is_time_tight_ = true;
      if (result.verdict == Verdict::ac) return;
      throw Error({display_path(source.path)},
                  fmt::format("this solution gets {} on {}: {}",
                              to_string(result.verdict.value_or(Verdict::je)),
                              printable_line(result.name), result.message),
                  "It must pass every test first. 'judge verify' shows more.");
    });
  }

  bool rejects(const Program& program) const {
    // The reference is far below the time limit, so load cannot explain a mutant's timeout, and the
    // mutant need not be timed again alone.
    if (!is_time_tight_) program.record().is_slow_alone = true;
    return std::ranges::any_of(by_size_, [&](const auto& sized) {
      const size_t index = sized.second;
      const TestResult result = judge_test(engine_, problem_, program, problem_.tests[index]);
      const double gain = points_of(result, index) - points_[index];
      return result.verdict != Verdict::ac ||
             (problem_.lower_score_is_better ? gain > 0 : gain < 0);
    });
  }

 private:
  double points_of(const TestResult& result, size_t index) const {
    if (result.award.kind == engine::Award::Kind::points) return result.award.value;
    const double worth =
        problem_.scoring ? package::worth_of(*problem_.scoring, index).value_or(1) : 1;
    return result.award.kind == engine::Award::Kind::share ? result.award.value * worth : worth;
  }

  Engine& engine_;
  const Problem& problem_;
  std::multimap<std::uintmax_t, size_t> by_size_;
  std::vector<double> points_;
  std::atomic<bool> is_time_tight_ = false;
};

struct Mutant {
  size_t file = 0;
  mutants::Mutation mutation;
  bool compiles = false;
  std::optional<Survivor> survivor;
  std::string error;
};

std::vector<Mutant> mutants_of(const engine::Sources& sources, size_t most,
                               std::vector<std::string>& notes) {
  std::vector<Mutant> all;
  for (size_t index = 0; index < sources.files.size(); ++index) {
    const File& file = sources.files[index];
    const std::optional<mutants::Syntax> syntax = mutants::syntax_of(file.name);
    if (!syntax || contains(sources.included, file.name)) continue;
    for (mutants::Mutation& mutation : mutants::mutations_of(file.content, *syntax)) {
      all.push_back({index, std::move(mutation)});
    }
  }
  if (all.size() <= most) return all;
  notes.push_back(fmt::format("Only {} of {} were tried. --mutants {} tries all.", most,
                              count_of(all.size(), "mutant"), all.size()));
  std::vector<Mutant> taken;
  taken.reserve(most);
  for (size_t i = 0; i < most; ++i) taken.push_back(std::move(all[i * all.size() / most]));
  return taken;
}

Survivor describe_mutant(const File& original, const std::string& changed,
                         const mutants::Mutation& mutation) {
  const std::string_view start =
      std::string_view(original.content).substr(0, mutation.edits[0].offset);
  const auto index = static_cast<size_t>(std::ranges::count(start, '\n'));
  const size_t column = start.size() - (start.rfind('\n') + 1);
  const auto line_of = [&](const std::string& text) {
    constexpr size_t most_lead = 50;
    const std::string line = split(text, '\n').at(index);
    const size_t from = column > most_lead ? std::min(column - most_lead / 2, line.size()) : 0;
    return (from > 0 ? "…" : "") + printable_line(trim(line.substr(from)), 200);
  };
  return {.file = original.name,
          .line = index + 1,
          .column = column + 1,
          .change = mutation.change,
          .before = line_of(original.content),
          .after = line_of(changed)};
}

std::string mutant_error(const Survivor& mutant, const std::string& cause) {
  return fmt::format("with the mutant of line {} where {}: {}", mutant.line, mutant.change, cause);
}

void try_mutant(Engine& engine, const Problem& problem, const TestSuite& suite,
                engine::Sources sources, Mutant& mutant) {
  File& file = sources.files[mutant.file];
  std::string changed = mutants::mutated(file.content, mutant.mutation);
  Survivor survivor = describe_mutant(file, changed, mutant.mutation);
  file.content = std::move(changed);
  survivor.program = engine.builder.build(problem, sources).program;
  mutant.compiles = survivor.program != nullptr;
  try {
    if (mutant.compiles && !suite.rejects(*survivor.program)) mutant.survivor = std::move(survivor);
  } catch (const Error& failure) {
    mutant.error = mutant_error(survivor, engine::judge_error_line(failure));
  }
}

bool can_try_all_inputs(const Problem& problem) {
  const std::optional<gen::Schema> schema = schema_of(problem);
  if (!schema) return false;
  const gen::DomainSize size = gen::domain_size(*schema);
  return size.is_exact && size.inputs <= most_inputs_to_prove_on;
}

/// Looks for inputs that tell the surviving mutants from the reference.
void seek_witnesses(Engine& engine, const Problem& problem, const MutationOptions& options,
                    MutationResult& result) {
  // Shrinking gets little time. Any witness will do, and each step with a slow mutant costs a whole
  // time limit.
  const StressOptions search{.seed = options.seed,
                             .is_exhaustive = can_try_all_inputs(problem),
                             .with_tests = false,
                             .shrink_time = std::chrono::seconds(10)};
  std::optional<StressTester> tester;
  try {
    tester.emplace(engine, problem);
  } catch (const Error& failure) {
    result.notes.push_back("No witness was looked for: " + engine::judge_error_line(failure));
    return;
  }
  // Many mutants compile to the same code, which is searched only once.
  std::map<Digest, StressResult> by_code;
  size_t done = 0;
  for (Survivor& survivor : result.survivors) {
    if (options.on_progress)
      options.on_progress(MutationStage::searching, done++, result.survivors.size());
    const Digest code = survivor.program->files().digest();
    if (!by_code.contains(code)) by_code.emplace(code, tester->test(*survivor.program, search));
    const StressResult& found = by_code.at(code);
    survivor.runs = found.runs;
    if (found.verdict == Verdict::je) {
      result.errors.push_back(mutant_error(survivor, found.message));
    } else if (found.verdict == Verdict::ac && found.is_exhaustive) {
      survivor.kind = Survivor::Kind::equivalent;
    } else if (found.counterexample && !found.counterexample->is_flaky) {
      // No test can be relied on to catch a mistake that shows only now and then.
      survivor.kind = Survivor::Kind::hole;
      survivor.witness = found.counterexample;
      survivor.verdict = found.verdict;
    }
  }
}

}  // namespace

size_t MutationResult::open_holes() const {
  return static_cast<size_t>(std::ranges::count_if(survivors, [](const Survivor& survivor) {
    return survivor.kind == Survivor::Kind::hole && !survivor.is_mended;
  }));
}

MutationResult mutate(Engine& engine, const Problem& problem, const Problem& as_written,
                      const MutationOptions& options) {
  const Original original = find_original(engine, problem);
  MutationResult result{.problem = problem.id,
                        .reference = original.source->name,
                        .sandbox = std::string(to_string(engine.runner.level())),
                        .tests = problem.tests.size(),
                        .has_unit_tests = problem.unit_tests != nullptr,
                        .notes = problem.warnings};
  const TestSuite suite(engine, problem, *original.source);

  std::vector<Mutant> all = mutants_of(original.sources, options.most_mutants, result.notes);
  std::atomic<size_t> done = 0;
  engine.builder.expect_builds(all.size());
  engine.workers.for_each(all.size(), [&](size_t index) {
    try_mutant(engine, problem, suite, original.sources, all[index]);
    if (options.on_progress) options.on_progress(MutationStage::testing, ++done, all.size());
  });
  for (Mutant& mutant : all) {
    ++(mutant.compiles ? result.mutants : result.not_compiled);
    if (mutant.survivor) {
      result.survivors.push_back(std::move(*mutant.survivor));
    } else if (!mutant.error.empty()) {
      result.errors.push_back(std::move(mutant.error));
    } else if (mutant.compiles) {
      ++result.killed;
    }
  }
  if (result.mutants == 0) {
    throw Error({display_path(original.source->path)},
                "no mistake that compiles could be made in this",
                "Use a reference that has a comparison, a sum or a constant of its own.");
  }
  if (!result.survivors.empty() && !problem.unit_tests)
    seek_witnesses(engine, as_written, options, result);
  return result;
}

void confirm_mended(Engine& engine, const Problem& problem, MutationResult& result) {
  const TestSuite suite(engine, problem, *find_original(engine, problem).source);
  engine.workers.for_each(result.survivors.size(), [&](size_t index) {
    Survivor& survivor = result.survivors[index];
    survivor.is_mended = survivor.witness && suite.rejects(*survivor.program);
  });
}

}  // namespace judge::authoring
