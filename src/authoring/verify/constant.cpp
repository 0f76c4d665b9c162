// Finds what a program would earn if it read nothing and always printed the same output.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "authoring/verify/parts.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/run/run_case.hpp"
#include "engine/score/grader.hpp"
#include "engine/score/score.hpp"

namespace judge::authoring::verifying {
namespace {

/// One of three equally common answers earns this share, and one of four does not.
constexpr double share_worth_a_warning = 0.3;
/// Nobody guesses a longer output.
constexpr size_t longest_constant = 1000;
constexpr size_t most_answers_tried = 8;
/// A checker costs a process for each output, so a guess is first screened on about this many
/// tests.
constexpr size_t screening_tests = 10;

struct Guess {
  std::string output;
  /// The tests whose answer it is.
  std::vector<size_t> answered;
  /// Whether a student would try it without having seen it as the answer to a secret test.
  bool is_obvious = false;
};

class ConstantSearch {
 public:
  ConstantSearch(Engine& engine, const Problem& problem, CourseProblem entry)
      : engine_(engine), problem_(problem), entry_(std::move(entry)) {
    // Only shares matter, and a problem may be worth no points.
    entry_.points = 1;
  }

  /// The guess that earns most. There is none if the problem has no full marks to take a share of.
  std::optional<ConstantOutput> best() const {
    if (!has_full_marks()) return {};
    std::optional<ConstantOutput> best;
    for (const Guess& guess : guesses()) {
      if (problem_.checker && !shows_promise(guess)) continue;
      const std::vector<TestResult> results = check_on(guess, every_test());
      const auto passed =
          static_cast<size_t>(std::ranges::count(results, Verdict::ac, &TestResult::verdict));
      // A test's own answer always passes that test, so a guess that is not obvious must pass two.
      if (passed < (guess.is_obvious ? 1U : 2U)) continue;
      const double share = share_of(results);
      if (!best || share > best->share) best = {guess.output, share, passed, results.size()};
    }
    return best;
  }

 private:
  bool has_full_marks() const {
    try {
      engine::require_scale(problem_, entry_);
    } catch (const Error&) {
      return false;
    }
    return std::isfinite(engine::max_score(problem_, entry_));
  }

  double share_of(const std::vector<TestResult>& results) const {
    return engine::score(problem_, entry_, results, engine::grader_of(engine_, problem_)).points /
           engine::max_score(problem_, entry_);
  }

  std::vector<size_t> every_test() const {
    std::vector<size_t> places(problem_.tests.size());
    for (size_t index = 0; index < places.size(); ++index) places[index] = index;
    return places;
  }

  /// The short answers, each once, and the usual guesses. They are sorted by their text.
  std::vector<Guess> distinct_outputs() const {
    std::map<std::vector<std::string>, Guess> by_tokens;
    for (size_t index = 0; index < problem_.tests.size(); ++index) {
      const Test& test = problem_.tests[index];
      const auto answer = engine_.test_data.read(problem_, test.answer).text;
      if (answer->size() > longest_constant) continue;
      Guess& guess = by_tokens.emplace(split_words(*answer), Guess{*answer}).first->second;
      guess.answered.push_back(index);
    }
    for (const std::string usual : {"", "0\n", "1\n", "-1\n"}) {
      by_tokens.emplace(split_words(usual), Guess{usual}).first->second.is_obvious = true;
    }
    std::vector<Guess> outputs;
    for (auto& [tokens, guess] : by_tokens) {
      const std::string word = to_lower(join(tokens, " "));
      if (contains(split_words("yes no true false impossible"), word)) guess.is_obvious = true;
      outputs.push_back(std::move(guess));
    }
    return outputs;
  }

  /// The obvious ones, the most common answers, and the most common answer of each group.
  std::vector<Guess> guesses() const {
    std::vector<Guess> all = distinct_outputs();
    std::vector<bool> is_chosen(all.size());
    // Under a tolerance, answers that all differ may still lie close together.
    for (size_t step = 0; step < most_answers_tried / 2; ++step) {
      is_chosen[(2 * step + 1) * all.size() / most_answers_tried] = true;
    }
    std::vector<size_t> by_count(all.size());
    for (size_t index = 0; index < all.size(); ++index) by_count[index] = index;
    std::ranges::stable_sort(by_count, std::greater(),
                             [&](size_t index) { return all[index].answered.size(); });
    std::map<std::string, size_t> group_sizes;
    for (const Test& test : problem_.tests) ++group_sizes[folder_of_test(test)];
    std::vector<Guess> chosen;
    for (size_t rank = 0; rank < by_count.size(); ++rank) {
      const Guess& guess = all[by_count[rank]];
      const bool is_common = rank < most_answers_tried && guess.answered.size() > 1;
      if (is_chosen[by_count[rank]] || guess.is_obvious || is_common ||
          fills_a_group(guess, group_sizes)) {
        chosen.push_back(guess);
      }
    }
    return chosen;
  }

  static std::string folder_of_test(const Test& test) {
    return test.name.substr(0, test.name.rfind('/'));
  }

  /// A rare answer may still be that of most tests in a group that is worth much.
  bool fills_a_group(const Guess& guess, const std::map<std::string, size_t>& sizes) const {
    std::map<std::string, size_t> counts;
    for (const size_t index : guess.answered) {
      const std::string folder = folder_of_test(problem_.tests[index]);
      if (++counts[folder] > std::max<size_t>(sizes.at(folder) / 2, 1)) return true;
    }
    return false;
  }

  /// Checks the guess on the tests at these places. Every other test counts as WA.
  std::vector<TestResult> check_on(const Guess& guess, const std::vector<size_t>& places) const {
    std::vector<TestResult> results(problem_.tests.size(), {.verdict = Verdict::wa});
    engine_.workers.for_each(places.size(), [&](size_t turn) {
      const size_t index = places[turn];
      const engine::Check check =
          check_output(engine_, problem_, problem_.tests[index], guess.output);
      results[index] = {.verdict = check.accepted ? Verdict::ac : Verdict::wa,
                        .award = check.award};
    });
    return results;
  }

  /// Whether it earns much on the tests that it answers, or earns anything on one that it does not.
  bool shows_promise(const Guess& guess) const {
    if (!guess.answered.empty() &&
        share_of(check_on(guess, guess.answered)) >= share_worth_a_warning) {
      return true;
    }
    // Some tests from all over, and the last of each folder.
    const std::vector<Test>& tests = problem_.tests;
    const size_t stride = tests.size() / screening_tests + 1;
    std::vector<size_t> others = every_test();
    std::erase_if(others, [&](size_t index) {
      const bool ends_folder = index + 1 == tests.size() ||
                               folder_of_test(tests[index]) != folder_of_test(tests[index + 1]);
      return contains(guess.answered, index) || (index % stride != 0 && !ends_folder);
    });
    return std::ranges::any_of(check_on(guess, others), [](const TestResult& result) {
      return result.verdict == Verdict::ac || result.award.value > 0;
    });
  }

  Engine& engine_;
  const Problem& problem_;
  CourseProblem entry_;
};

std::string remedy_for_constant(const Problem& problem, const CourseProblem& entry,
                                const ConstantOutput& constant) {
  if (constant.tests_passed == constant.tests) {
    return problem.checker
               ? "Add tests on which that output is wrong, or make the checker stricter."
               : "Add tests on which that output is wrong.";
  }
  if (entry.credit.kind == course::Credit::Kind::per_test) {
    return "Add tests with other answers. Or put the tests in groups that each hold several "
           "answers, and weigh those with 'credit' in judge.yaml, so that a group counts only if "
           "all its tests pass.";
  }
  return "Give each group tests with several answers and let it count only if they all pass, or "
         "make the groups that this output passes worth less.";
}

}  // namespace

void check_constant_output(Engine& engine, const Problem& problem, const CourseProblem& entry,
                           Verification& found) {
  // There is no one output to judge.
  if (engine::is_conversation(problem) || problem.checker_sees_files) return;
  if (!problem.has_secret_tests()) return;
  std::optional<ConstantOutput> best;
  try {
    best = ConstantSearch(engine, problem, entry).best();
  } catch (const Error& failure) {
    found.notes.push_back("what a constant output would earn is not known: " + failure.message());
  }
  if (!best || best->share < share_worth_a_warning) return;
  const std::string_view output = trim(best->output);
  found.warnings.emplace_back(
      place_of(problem.folder),
      fmt::format("a program that {} would pass {} of {} and earn {:.0f}% of the credit",
                  output.empty() ? "prints nothing"
                                 : fmt::format("only prints '{}'", printable_line(output, 60)),
                  best->tests_passed, count_of(best->tests, "test"), best->share * 100),
      remedy_for_constant(problem, entry, *best));
  found.constant_output = std::move(best);
}

}  // namespace judge::authoring::verifying
