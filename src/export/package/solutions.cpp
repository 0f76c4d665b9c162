// Writes submissions/. Each solution goes in a folder whose promise it keeps under the rules of the
// exported version.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "export/package/parts.hpp"

namespace judge::exporting {
namespace {

using package::Expectation;

/// The standard knows only four verdicts, so MLE and OLE are mapped to two of them.
std::string standard_code(Verdict verdict) {
  if (verdict == Verdict::mle) return "RTE";
  return verdict == Verdict::ole ? "WA" : std::string(to_string(verdict));
}

std::string folder_for(Verdict verdict) {
  const std::string code = standard_code(verdict);
  return code == "AC"    ? "accepted"
         : code == "TLE" ? "time_limit_exceeded"
         : code == "RTE" ? "run_time_error"
                         : "wrong_answer";
}

/// The solution's folder in a legacy package. Legacy grading calls a solution accepted as soon as
/// it earns anything, so some solutions must be run to find their folder.
std::string legacy_folder(const Job& job, const FiledSolution& solution,
                          const JudgeSolution& judge) {
  const Layout& layout = job.layout;
  const bool is_classic =
      contains(split_words("wrong_answer time_limit_exceeded run_time_error"), solution.folder);
  if (solution.folder == "accepted" || layout.keeps_grading || (is_classic && !layout.is_scored)) {
    return solution.folder;
  }
  const SubmissionResult result = judge(solution);
  if (result.tests.empty() || result.verdict == Verdict::je) {
    throw Error({display_path(solution.source.path)},
                "this solution cannot be judged: " + result.message, "Mend it, or remove it.");
  }
  const auto passes = [&](const PlacedTest& test) {
    return result.tests[test.index].verdict == Verdict::ac;
  };
  if (!layout.is_scored || layout.groups.empty() ||
      (layout.needs_samples && !std::ranges::all_of(layout.samples.tests, passes))) {
    return folder_for(result.verdict);
  }
  for (const DataGroup& group : layout.groups) {
    if (group.combine == Combine::sum ? std::ranges::any_of(group.tests, passes)
                                      : std::ranges::all_of(group.tests, passes)) {
      return "partially_accepted";
    }
  }
  const PlacedTest& failed = *std::ranges::find_if_not(layout.groups.front().tests, passes);
  return folder_for(result.tests[failed.index].verdict.value_or(Verdict::wa));
}

/// Whether the package's own submissions.yaml can be copied. Its patterns and scores hold only if
/// the tests' names and the total of points are unchanged.
bool keeps_own_rules(const Job& job) {
  const auto keeps_names = [&](const DataGroup& group) {
    return std::ranges::all_of(group.tests, [&](const PlacedTest& test) {
      return test.name == job.problem.tests[test.index].name;
    });
  };
  const Problem& problem = job.problem;
  return problem.format == package::Format::icpc_2025 && keeps_names(job.layout.samples) &&
         std::ranges::all_of(job.layout.groups, keeps_names) &&
         (!problem.scoring ||
          (job.layout.is_scored && package::most_of(*problem.scoring) == job.layout.total())) &&
         name_exists(problem.folder / "submissions/submissions.yaml");
}

bool has_rules_on_tests_or_points(const FiledSolution& solution) {
  return std::ranges::any_of(solution.expectations, [](const Expectation& rule) {
    return !rule.tests.empty() || rule.score == Expectation::Score::in_range;
  });
}

/// The permitted or the required verdicts, as `key` chooses, from the last of the solution's rules
/// that states them for all tests. Empty if none does.
std::vector<Verdict> stated_verdicts(const FiledSolution& solution,
                                     std::vector<Verdict> Expectation::*key) {
  std::vector<Verdict> verdicts;
  for (const Expectation& rule : solution.expectations) {
    if (rule.tests.empty() && !(rule.*key).empty()) verdicts = rule.*key;
  }
  return verdicts;
}

/// Folders such as wrong_answer require a failure, and submissions.yaml cannot take that back. So a
/// solution that may also pass goes in another folder.
std::string modern_folder(const FiledSolution& solution) {
  const bool must_fail =
      contains(split_words("wrong_answer time_limit_exceeded run_time_error rejected brute_force"),
               solution.folder);
  const bool may_pass = stated_verdicts(solution, &Expectation::required).empty();
  return must_fail && may_pass ? solution.folder + "_or_accepted" : solution.folder;
}

/// For each folder, permits every verdict that any of its solutions may get. Other formats allow
/// more verdicts in a folder than 2025-09 does by default.
YamlDraft rules_of_folders(const Problem& problem) {
  std::map<std::string, std::set<std::string>> folders;
  for (const FiledSolution& solution : problem.solutions) {
    std::vector<Verdict> permitted = stated_verdicts(solution, &Expectation::permitted);
    if (permitted.empty()) permitted = {Verdict::ac, Verdict::wa, Verdict::tle, Verdict::rte};
    for (const Verdict verdict : permitted) {
      if (verdict != Verdict::ole) folders[modern_folder(solution)].insert(standard_code(verdict));
    }
  }
  YamlDraft rules;
  for (const auto& [folder, codes] : folders) {
    rules[folder]["permitted"] = std::vector(codes.begin(), codes.end());
  }
  return rules;
}

void add_rules(const FiledSolution& solution, const std::string& name, YamlDraft& rules) {
  const auto put = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) rules[name][key] = value;
  };
  if (solution.is_model) rules[name]["model_solution"] = true;
  put("language", solution.source.language == "pypy3" ? "python3" : solution.source.language);
  put("entrypoint", solution.source.entry_point);
  const auto with_message = std::ranges::find_if(
      solution.expectations, [](const Expectation& rule) { return !rule.message.empty(); });
  if (with_message != solution.expectations.end()) put("message", with_message->message);
}

}  // namespace

void add_solutions(Job& job, const JudgeSolution& judge) {
  const Problem& problem = job.problem;
  if (problem.reference() == nullptr) {
    job.note("The package has no accepted solution, which the standard asks for.");
  }
  YamlDraft rules = rules_of_folders(problem);
  std::set<std::string> taken;
  for (const FiledSolution& solution : problem.solutions) {
    const std::string folder =
        job.is_legacy() ? legacy_folder(job, solution, judge) : modern_folder(solution);
    const std::string own = legal_name(solution.source.path.filename().native());
    std::string name = fmt::format("{}/{}", folder, own);
    for (int number = 2; !taken.insert(name).second; ++number) {
      name = fmt::format("{}/{}-{}", folder, number, own);
    }
    const bool is_folder = fs::is_directory(solution.source.path);
    for (File& file : program_files(problem, solution.source)) {
      job.out.add("submissions/" + name + (is_folder ? "/" + file.name : ""),
                  std::move(file.content));
    }
    add_rules(solution, name, rules);
  }
  if (job.is_legacy() || problem.solutions.empty()) return;
  const std::string file = "submissions/submissions.yaml";
  if (keeps_own_rules(job)) return job.out.add(file, read_file(problem.folder / file));
  if (problem.format == package::Format::icpc_2025 &&
      std::ranges::any_of(problem.solutions, has_rules_on_tests_or_points)) {
    job.note(
        "The export changes the tests' names or points, so the rules on tests and scores in "
        "submissions.yaml are left out.");
  }
  job.out.add(file, rules.text());
}

}  // namespace judge::exporting
