#include "authoring/mutate/search.hpp"

#include "engine/judge.hpp"
#include "generators/draw/enumerate.hpp"

namespace judge::authoring {
namespace {

/// A few seconds for each mutant.
constexpr int most_inputs_to_prove_on = 50'000;

}  // namespace

WitnessSearch::WitnessSearch(Engine& engine, const Problem& problem, std::uint64_t seed,
                             std::vector<std::string>& notes)
    : seed_(seed) {
  if (!problem.schema.empty()) {
    const gen::DomainSize size = gen::domain_size(gen::Schema::load(problem.schema));
    can_try_all_ = size.is_exact && size.inputs <= most_inputs_to_prove_on;
  }
  try {
    tester_.emplace(engine, problem);
  } catch (const Error& failure) {
    notes.push_back("No witness was looked for: " + engine::judge_error_line(failure));
  }
}

StressResult WitnessSearch::search(const Program& program) {
  // A witness is wanted, not the very smallest, and each slow step costs a whole time limit.
  return tester_.value().test(program, {.seed = seed_,
                                        .is_exhaustive = can_try_all_,
                                        .with_tests = false,
                                        .shrink_time = std::chrono::seconds(10)});
}

std::string WitnessSearch::examine(Survivor& survivor) {
  if (!tester_) return {};
  const Digest code = survivor.program->files().digest();
  if (!results_.contains(code)) results_.emplace(code, search(*survivor.program));
  const StressResult& result = results_.at(code);
  survivor.runs = result.runs;
  if (result.verdict == Verdict::je) return result.message;
  if (result.verdict == Verdict::ac && result.is_exhaustive) {
    survivor.kind = Survivor::Kind::equivalent;
  }
  // No test can be relied on to catch a mistake that shows only now and then.
  if (result.counterexample && !result.counterexample->is_flaky) {
    survivor.kind = Survivor::Kind::hole;
    survivor.witness = result.counterexample;
    survivor.verdict = result.verdict;
  }
  return {};
}

}  // namespace judge::authoring
