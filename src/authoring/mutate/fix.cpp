#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "authoring/mutate/mutate.hpp"
#include "authoring/stress/package.hpp"
#include "authoring/stress/save.hpp"
#include "authoring/stress/trial.hpp"
#include "base/strings.hpp"

namespace judge::authoring {
namespace {

/// A shrunk witness lies on a boundary, where other mistakes tend to show too. So up to this many
/// are kept, even if fewer would expose every hole.
constexpr size_t witnesses_worth_keeping = 8;

struct Candidate {
  NewCase test;
  /// The survivors that it exposes, by their indexes.
  std::set<size_t> exposes;
};

std::vector<Candidate> candidates_of(Engine& engine, const Problem& problem,
                                     const std::vector<Survivor>& survivors) {
  std::vector<Candidate> candidates;
  std::set<std::string> seen;
  for (const Survivor& hole : survivors) {
    if (!hole.witness || !seen.insert(hole.witness->input).second) continue;
    candidates.push_back({{hole.witness->input, fmt::format("Catches a mistake in line {}: {}",
                                                            hole.line, hole.change)}});
  }
  const StressPackage package(engine, problem);
  engine.workers.for_each(candidates.size(), [&](size_t index) {
    Candidate& candidate = candidates[index];
    const std::string& input = candidate.test.input;
    const Test* settings = package.admit(input, nullptr).settings;
    for (size_t place = 0; place < survivors.size(); ++place) {
      const Survivor& hole = survivors[place];
      if (!hole.witness) continue;
      const auto fails = [&] {
        const Trial trial = try_input(engine, problem, *hole.program, input, *settings);
        return trial.verdict != Verdict::ac && trial.verdict != Verdict::je && !trial.is_marginal;
      };
      if (hole.witness->input == input || (settings != nullptr && fails())) {
        candidate.exposes.insert(place);
      }
    }
  });
  return candidates;
}

/// Repeatedly takes the candidate that exposes most of the holes that are left.
std::vector<NewCase> choose_witnesses(std::vector<Candidate> candidates) {
  std::vector<NewCase> chosen;
  while (!candidates.empty()) {
    const auto best = std::ranges::max_element(
        candidates, {}, [](const Candidate& candidate) { return candidate.exposes.size(); });
    if (best->exposes.empty() && chosen.size() >= witnesses_worth_keeping) break;
    const Candidate taken = std::move(*best);
    candidates.erase(best);
    for (Candidate& other : candidates) {
      std::erase_if(other.exposes, [&](size_t place) { return taken.exposes.contains(place); });
    }
    chosen.push_back(taken.test);
  }
  return chosen;
}

}  // namespace

void add_witnesses(Engine& engine, const Problem& as_written, MutationResult& result,
                   const OnProgress& progress) {
  const std::vector<NewCase> chosen =
      choose_witnesses(candidates_of(engine, as_written, result.survivors));
  const std::vector<SavedCase> saved = save_cases(engine, as_written, chosen, progress);
  for (size_t index = 0; index < saved.size(); ++index) {
    if (saved[index].is_new) result.added.push_back({saved[index].test, chosen[index].input});
    append(result.notes, saved[index].notes);
  }
}

}  // namespace judge::authoring
