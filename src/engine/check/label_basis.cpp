#include "engine/check/label_basis.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "engine/run/execute.hpp"
#include "engine/run/run_case.hpp"
#include "engine/submission/submission.hpp"

namespace judge::engine {
namespace {

constexpr size_t most_basis_tests = 6;

struct SizedTest {
  const Test* test = nullptr;
  size_t size = 0;
  Digest answer;
};

/// Takes tests that are spread from the smallest to the largest, so that a program's loops run for
/// different numbers of rounds.
void take_evenly(const std::vector<const Test*>& from, std::vector<Test>& into) {
  const size_t count = std::min(from.size(), most_basis_tests - into.size());
  for (size_t taken = 0; taken < count; ++taken) {
    into.push_back(*from[taken * (from.size() - 1) / std::max<size_t>(count - 1, 1)]);
  }
}

std::vector<Test> choose_basis_tests(std::vector<SizedTest> tests) {
  constexpr size_t small_size = 2048;
  std::ranges::stable_sort(tests, {}, &SizedTest::size);
  std::set<Digest> answers;
  std::vector<const Test*> with_new_answer;
  std::vector<const Test*> others;
  for (const SizedTest& each : tests) {
    const bool is_small = each.size <= small_size;
    if (!is_small && answers.size() > 1) break;
    if (answers.insert(each.answer).second) {
      with_new_answer.push_back(each.test);
    } else if (is_small) {
      others.push_back(each.test);
    }
  }
  std::vector<Test> chosen;
  take_evenly(with_new_answer, chosen);
  take_evenly(others, chosen);
  return chosen;
}

}  // namespace

LabelBasis find_label_basis(TestData& data, const Problem& problem) {
  // The start of a long answer is enough to show which words it uses.
  constexpr size_t most_read = 4096;
  LabelBasis basis;
  std::vector<SizedTest> tests;
  for (const Test& test : problem.all_tests.empty() ? problem.tests : problem.all_tests) {
    if (test.input.empty() || test.answer.empty()) continue;
    const DataFile answer = data.read(problem, test.answer);
    const std::string_view text = *answer.text;
    if (trim(text).empty()) continue;
    basis.answer_words.add_answer(text.substr(0, text.find_first_of(" \n", most_read)));
    std::error_code no_file;
    tests.push_back({&test, text.size() + fs::file_size(test.input, no_file), answer.digest});
  }
  basis.tests = choose_basis_tests(std::move(tests));

  Hasher hasher;
  basis.answer_words.add_to(hasher);
  for (const Test& test : basis.tests) {
    hasher.add(data.describe(problem, test.input).digest);
    hasher.add(data.describe(problem, test.answer).digest);
    hasher.add(test.args).add(hash_files(read_test_files(test.files)));
    hash_limits(test.limits.over(problem.limits), hasher);
  }
  basis.digest = hasher.finish();
  return basis;
}

}  // namespace judge::engine
