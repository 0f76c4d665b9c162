#include "package/formats/pairs/pairs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "package/formats/pairs/names.hpp"

namespace judge::package {
namespace {

constexpr int deepest_pair_folder = 4;

class PairFinder {
 public:
  explicit PairFinder(PackageTree& tree) : tree_(tree) {}

  std::vector<TestPair> find(Problem& problem) {
    read_folder(tree_.root(), 0);
    pair_unmarked();
    warn_of_leftovers(problem.warnings);
    std::vector<TestPair> pairs;
    for (auto& [key, pair] : by_key_) {
      if (pair.answer.empty() && problem.interactor) pair.answer = no_test_data;
      if (pair.answer.empty()) {
        throw Error({shown_path(pair.input)}, "this input has no answer",
                    fmt::format("Put the expected output in {}, or remove the input.",
                                printable_line(
                                    answer_name_for(pair.input.lexically_relative(tree_.root())))));
      }
      if (!pair.input.empty()) {
        pairs.push_back(pair);
      } else if (pair.answer.filename() != "a.out") {
        problem.warnings.push_back(shown_path(pair.answer) + " has no input, and is not a test");
      }
    }
    std::ranges::stable_sort(pairs, [](const TestPair& left, const TestPair& right) {
      return natural_less(to_lower(left.name), to_lower(right.name));
    });
    drop_shared_folders(pairs);
    return pairs;
  }

 private:
  void read_folder(const fs::path& folder, int depth) {
    static const std::vector<std::string> of_programs =
        split_words("submissions solutions generators __pycache__ node_modules venv");
    for (const PackageTree::Entry& entry : tree_.list_visible(folder)) {
      if (!entry.is_folder) {
        add_file(entry.path);
      } else if (depth == deepest_pair_folder) {
        throw Error({shown_path(entry.path)}, "this folder lies too deep for a folder of tests",
                    "Give the folder that holds one problem's tests.");
      } else if (!contains(of_programs, entry.name)) {
        read_folder(entry.path, depth + 1);
      }
    }
  }

  void add_file(const fs::path& path) {
    const TestFileName name = read_test_file_name(path.lexically_relative(tree_.root()));
    const std::string key = to_lower(name.test);
    if (name.role == TestFileName::Role::none || name.role == TestFileName::Role::perhaps_input) {
      if (name.role == TestFileName::Role::perhaps_input) unmarked_.emplace(key, path);
      if (may_be_test_data(path)) leftovers_.insert(path);
      return;
    }
    TestPair& pair = by_key_[key];
    const bool is_input = name.role == TestFileName::Role::input;
    if (is_input || pair.name.empty()) pair.name = name.test;
    fs::path& place = is_input ? pair.input : pair.answer;
    if (place.empty()) {
      place = path;
    } else if (decode_data(read_file(place)).text != decode_data(read_file(path)).text) {
      throw Error({shown_path(path)},
                  fmt::format("this and {} are both the {} of one test, and they differ",
                              shown_path(place), is_input ? "input" : "answer"),
                  "Remove or rename one of them.");
    }
  }

  /// Pairs the files whose names give no role. "3" is the input of "3.ans", and "I.3" that of
  /// "O.3", unless a file with a clearer name is that already.
  void pair_unmarked() {
    std::vector<TestPair> lettered_pairs;
    for (const auto& [key, path] : unmarked_) {
      if (const auto pair = by_key_.find(key); pair != by_key_.end()) {
        if (pair->second.input.empty()) leftovers_.erase(pair->second.input = path);
        continue;
      }
      const auto lettered =
          as_lettered_input(read_test_file_name(path.lexically_relative(tree_.root())).test);
      if (!lettered) continue;
      const auto answer = unmarked_.find(to_lower(lettered->answer));
      lettered_pairs.push_back(
          {lettered->test, path, answer == unmarked_.end() ? fs::path() : answer->second});
    }
    // Unless at least one such input has its answer, the letter i may mean anything.
    if (std::ranges::all_of(lettered_pairs, &fs::path::empty, &TestPair::answer)) return;
    for (const TestPair& pair : lettered_pairs) {
      if (!by_key_.emplace(to_lower(pair.name), pair).second) continue;
      leftovers_.erase(pair.input);
      leftovers_.erase(pair.answer);
    }
  }

  void warn_of_leftovers(std::vector<std::string>& warnings) const {
    if (leftovers_.empty()) return;
    const size_t more = leftovers_.size() - 1;
    warnings.push_back(
        fmt::format("{} {} in no test. If that is test data, name the pairs like 1.in and 1.out",
                    shown_path(*leftovers_.begin()),
                    more == 0 ? "is" : "and " + count_of(more, "more file") + " are"));
  }

  static void drop_shared_folders(std::vector<TestPair>& pairs) {
    while (!pairs.empty() && contains(pairs.front().name, '/')) {
      const std::string top = pairs.front().name.substr(0, pairs.front().name.find('/') + 1);
      const auto is_below = [&](const TestPair& pair) { return pair.name.starts_with(top); };
      if (!std::ranges::all_of(pairs, is_below)) return;
      for (TestPair& pair : pairs) pair.name.erase(0, top.size());
    }
  }

  PackageTree& tree_;
  std::map<std::string, TestPair> by_key_;
  std::map<std::string, fs::path> unmarked_;
  /// Files that look like test data, and are in no pair.
  std::set<fs::path> leftovers_;
};

bool is_named_as_sample(const TestPair& pair) {
  const std::string name = to_lower(pair.name);
  return name.starts_with("sample") || name.starts_with("example");
}

Test bare_test(TestPair pair, bool is_sample) {
  const size_t slash = pair.name.find('/');
  std::string folder = slash == std::string::npos ? "" : pair.name.substr(0, slash);
  if (!folder.empty()) pair.name.erase(0, slash + 1);
  const bool is_standard_folder = folder == "secret" || folder == "sample";
  Test test = secret_test(pair, is_standard_folder ? "" : folder);
  test.checker_args = {"case_sensitive"};
  if (is_sample) {
    test.group = "sample";
    test.name = "sample" + test.name.substr(test.name.find('/'));
    test.full_feedback = true;
  }
  return test;
}

void warn_of_unread_files(PackageTree& tree, Problem& problem) {
  for (const PackageTree::Entry& entry : tree.list_visible(tree.root())) {
    const std::string stem = to_lower(entry.path.stem().native());
    if (contains(split_words("check checker chk spj interactor grader config init"), stem)) {
      problem.warnings.push_back(fmt::format(
          "{} is not used: outputs are compared with the answers. To name a checker or an "
          "interactor, add a Hydro config.yaml",
          shown_path(entry.path)));
    }
  }
}

}  // namespace

std::vector<TestPair> find_pairs(PackageTree& tree, Problem& problem) {
  return PairFinder(tree).find(problem);
}

Test secret_test(const TestPair& pair, const std::string& subgroup) {
  const std::string group = subgroup.empty() ? "secret" : "secret/" + printable_line(subgroup);
  return {.name = group + "/" + printable_line(pair.name),
          .group = group,
          .input = pair.input,
          .answer = pair.answer};
}

std::vector<double> even_shares(double total, size_t count) {
  if (count == 0) return {};
  const auto parts = static_cast<double>(count);
  std::vector<double> shares(count, std::floor(total / parts));
  double left = total - shares.front() * parts;
  for (auto share = shares.rbegin(); share != shares.rend() && left > 0; ++share, --left) {
    *share += std::min(left, 1.0);
  }
  return shares;
}

void load_bare_folder(PackageTree& tree, Problem& problem) {
  const std::vector<TestPair> pairs = find_pairs(tree, problem);
  if (pairs.empty()) {
    throw Error({shown_path(tree.root())}, "found no problem here",
                "Looked for problem.yaml (ICPC), problem.xml (Polygon), config.yaml (Hydro), "
                "config.yml (Luogu), and pairs of files such as 1.in with 1.out or 1.ans, "
                "input1.txt with output1.txt, or input/1.txt with output/1.txt.");
  }
  // If every test is named as an example, the name does not mean that students may see it.
  const bool has_others = !std::ranges::all_of(pairs, is_named_as_sample);
  for (const TestPair& pair : pairs) {
    problem.tests.push_back(bare_test(pair, has_others && is_named_as_sample(pair)));
  }
  std::ranges::stable_sort(problem.tests, {}, [](const Test& test) { return !test.is_sample(); });
  warn_of_unread_files(tree, problem);
}

}  // namespace judge::package
