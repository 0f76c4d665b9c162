#include "export/statement/samples.hpp"

namespace judge::exporting {

fs::path side_file(const Problem& problem, const Test& test, const std::string& ending) {
  // Loading an ICPC package has checked the links in its data folders.
  if (!problem.is_icpc()) return {};
  const fs::path file = fs::path(test.input).replace_extension().native() + ending;
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) ? file : fs::path();
}

std::vector<std::pair<std::string, fs::path>> shown_of_sample(const Problem& problem,
                                                              const Test& test) {
  if (const fs::path talk = side_file(problem, test, ".interaction"); !talk.empty()) {
    return {{"Interaction (&lt; to your program, &gt; from it)", talk}};
  }
  fs::path input = side_file(problem, test, ".in.statement");
  fs::path output = side_file(problem, test, ".ans.statement");
  if (output.empty()) output = side_file(problem, test, ".out");
  // An interactor's input is what it keeps from the solution.
  if (problem.interactor && input.empty()) return {};
  return {{"Input", input.empty() ? test.input : input},
          {"Output", output.empty() ? test.answer : output}};
}

}  // namespace judge::exporting
