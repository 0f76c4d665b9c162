#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/terminal.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

using TestSpan = std::span<const TestResult>;

struct TestRow {
  std::string label;
  TestSpan tests;
};

/// Groups consecutive tests by their folder, or by their outermost folder.
std::vector<TestRow> rows_by_folder(TestSpan tests, bool outermost) {
  std::vector<TestRow> rows;
  for (const TestResult& test : tests) {
    const size_t end = outermost ? test.name.find('/') : test.name.rfind('/');
    const std::string label =
        end == std::string::npos ? "tests" : printable_line(test.name.substr(0, end));
    if (rows.empty() || rows.back().label != label) rows.push_back({label, {&test, size_t{0}}});
    rows.back().tests = {rows.back().tests.data(), rows.back().tests.size() + 1};
  }
  return rows;
}

std::string mark_of(std::optional<Verdict> verdict, const Style& style) {
  return paint(std::string(1, letter_of(verdict)), verdict ? ink_of(*verdict) : Ink::dim, style);
}

/// The first failure among the tests, else skipped if any was, else AC.
std::optional<Verdict> joint_verdict(TestSpan tests) {
  std::optional<Verdict> joint = Verdict::ac;
  for (const TestResult& test : tests) {
    if (!test.verdict) joint.reset();
    if (is_failure(test.verdict)) return test.verdict;
  }
  return joint;
}

std::string tally_of(TestSpan tests) {
  const auto passed = std::ranges::count(tests, Verdict::ac, &TestResult::verdict);
  return fmt::format("{}/{}", passed, tests.size());
}

std::string render_legend(TestSpan tests, const Style& style) {
  Verdicts verdicts(tests.size());
  std::ranges::transform(tests, verdicts.begin(), &TestResult::verdict);
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : count_verdicts(verdicts)) {
    const std::string_view name = verdict ? to_string(*verdict) : "skipped";
    parts.push_back(mark_of(verdict, style) +
                    paint(fmt::format(" {} {}", count, name), Ink::dim, style));
  }
  if (parts.size() == 1 && verdicts.front() == Verdict::ac) return {};
  return fmt::format("  {}\n", join(parts, "   "));
}

}  // namespace

std::string render_overview(const std::vector<TestResult>& tests, const Style& style) {
  constexpr size_t most_rows = 12;
  constexpr size_t most_lines_of_marks = 6;
  std::vector<TestRow> rows = rows_by_folder(tests, false);
  if (rows.size() > most_rows) rows = rows_by_folder(tests, true);
  if (rows.empty()) return {};

  size_t label_width = 0;
  size_t tally_width = 0;
  for (TestRow& row : rows) {
    row.label = fit(row.label, 28);
    label_width = std::max(label_width, display_width(row.label));
    tally_width = std::max(tally_width, tally_of(row.tests).size());
  }
  const size_t margin = 2 + label_width + 2 + tally_width + 2;
  // A multiple of ten, so that a test can be found by counting.
  const size_t marks_per_line = std::clamp(style.width, margin + 10, margin + 50) - margin;
  const size_t line_size = marks_per_line / 10 * 10;
  const size_t long_row_scale = (tests.size() - 1) / (line_size * most_lines_of_marks) + 1;

  std::string text;
  for (const TestRow& row : rows) {
    const size_t tests_per_mark = row.tests.size() > line_size ? long_row_scale : 1;
    text += fmt::format("  {}{}  {:>{}}  ", row.label,
                        std::string(label_width - display_width(row.label), ' '),
                        tally_of(row.tests), tally_width);
    for (size_t at = 0; at < row.tests.size(); at += tests_per_mark) {
      if (at > 0 && at / tests_per_mark % line_size == 0) text += "\n" + std::string(margin, ' ');
      const size_t count = std::min(tests_per_mark, row.tests.size() - at);
      text += mark_of(joint_verdict(row.tests.subspan(at, count)), style);
    }
    if (tests_per_mark > 1) {
      text += "\n" + std::string(margin, ' ') +
              paint(fmt::format("(a mark is {} tests)", tests_per_mark), Ink::dim, style);
    }
    text += '\n';
  }
  return text + render_legend(tests, style);
}

}  // namespace judge::report
