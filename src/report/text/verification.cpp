#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/table.hpp"
#include "report/text/terminal.hpp"
#include "report/text/text.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

using authoring::TestColumn;
using authoring::Verification;
using authoring::VerifiedSolution;

/// "AC", or the first failure's verdict and how many tests failed: "WA 3".
Cell group_cell(const SubmissionResult& result, const TestColumn& group) {
  const std::optional<Verdict> verdict = group_verdict(result, group);
  if (!verdict) return {"-", Ink::dim};
  if (verdict == Verdict::ac) return {"AC", ink_of(*verdict)};
  const auto failures = std::ranges::count_if(
      group.tests, [&](size_t index) { return is_failure(result.tests[index].verdict); });
  return {fmt::format("{} {}", to_string(*verdict), failures), ink_of(*verdict)};
}

std::vector<Cell> solution_row(const Verification& found, const VerifiedSolution& solution,
                               const SubmissionResult& result) {
  std::vector<Cell> row{{solution.name}};
  for (const TestColumn& group : found.groups) row.push_back(group_cell(result, group));
  if (found.is_scored) {
    row.push_back({result.score ? format_score(*result.score, result.max_score) : "-"});
  }
  Duration slowest{};
  for (const TestResult& test : result.tests) slowest = std::max(slowest, test.time);
  const bool timed_out = std::ranges::count(result.tests, Verdict::tle, &TestResult::verdict) > 0;
  row.push_back({result.tests.empty() ? "-"
                 : timed_out          ? "> " + to_string(result.time_limit)
                                      : to_string(slowest)});
  row.push_back(
      solution.is_as_expected
          ? Cell{"yes", Ink::good}
          : Cell{fmt::format("NO: {}", to_string(solution.offence.value_or(result.verdict))),
                 Ink::bad});
  return row;
}

std::string solution_matrix(const Verification& found, const Style& style) {
  Table table{.columns = {{"Solution"}}};
  std::vector<Cell> sizes{{"Tests", Ink::dim}};
  for (const TestColumn& group : found.groups) {
    constexpr std::string_view secret = "secret/";
    table.columns.push_back(
        {group.name.substr(group.name.starts_with(secret) ? secret.size() : 0)});
    sizes.push_back({std::to_string(group.tests.size()), Ink::dim});
  }
  if (found.is_scored) table.columns.push_back({"Score", true});
  table.columns.insert(table.columns.end(), {{"Slowest", true}, {"As filed"}});
  std::vector<std::string> skipped;
  for (const VerifiedSolution& solution : found.solutions) {
    if (solution.result) {
      table.rows.push_back(solution_row(found, solution, *solution.result));
    } else {
      skipped.push_back(solution.name);
    }
  }
  std::string text;
  if (!table.rows.empty()) {
    sizes.resize(table.columns.size());
    table.rows.insert(table.rows.end(), {{}, sizes});
    text = render_table(table, style) + "\n";
  }
  if (skipped.empty()) return text;
  text += "Not run, since their languages are not installed:\n";
  for (const std::string& name : skipped) text += "  " + printable_line(name) + "\n";
  return text + "\n";
}

std::string finding_text(const std::string& label, const Error& finding) {
  const std::string place = to_string(finding.where());
  std::string text = fmt::format(
      "{} {}\n", label, printable_line((place.empty() ? "" : place + ": ") + finding.message()));
  for (const std::string& line : split_lines(finding.remedy()))
    text += "  " + printable(line) + "\n";
  return text;
}

std::string verification_outcome(size_t errors, size_t warnings, const Style& style) {
  std::string outcome = errors == 0 ? paint("ok", Ink::good, style)
                                    : paint(count_of(errors, "error"), Ink::bad, style);
  if (warnings == 0) return outcome;
  return outcome + ", " + paint(count_of(warnings, "warning"), Ink::doubtful, style);
}

}  // namespace

std::string render_verification(const Verification& found, const Style& style) {
  const std::string id = paint(printable_line(found.problem), Ink::bold, style);
  std::string text;
  if (found.time_limit) {
    text = fmt::format("{} · time limit {} · {}\n\n{}", id, to_string(*found.time_limit),
                       render_sandbox(found.sandbox, style), solution_matrix(found, style));
  }
  for (const Error& error : found.errors) {
    text += finding_text(paint("error:", Ink::bad, style), error);
  }
  for (const Error& warning : found.warnings) {
    text += finding_text(paint("warning:", Ink::doubtful, style), warning);
  }
  for (const std::string& note : found.notes) text += "note: " + printable_line(note) + "\n";
  return fmt::format("{}{}: {}\n", text, id,
                     verification_outcome(found.errors.size(), found.warnings.size(), style));
}

std::string render_verification_total(const std::vector<Verification>& all, const Style& style) {
  size_t errors = 0;
  size_t warnings = 0;
  std::vector<std::string> broken;
  for (const Verification& found : all) {
    errors += found.errors.size();
    warnings += found.warnings.size();
    if (!found.errors.empty()) broken.push_back(printable_line(found.problem));
  }
  return fmt::format("{}: {}{}\n", count_of(all.size(), "problem"),
                     verification_outcome(errors, warnings, style),
                     broken.empty() ? "" : "; mend " + join(broken, ", "));
}

}  // namespace judge::report
