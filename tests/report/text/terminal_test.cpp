#include "report/text/terminal.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/table.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

SubmissionResult accepted_run(size_t secret_tests) {
  SubmissionResult result{.problem = "sum",
                          .language = "cpp",
                          .sandbox = "namespaces",
                          .verdict = Verdict::ac,
                          .score = 100,
                          .max_score = 100,
                          .time_limit = std::chrono::seconds(1),
                          .memory_limit = mib(256)};
  for (size_t number = 0; number <= secret_tests; ++number) {
    result.tests.push_back({.name = number == 0 ? "sample/1" : fmt::format("secret/{}", number),
                            .verdict = Verdict::ac,
                            .time = Duration(600 + number * 100),
                            .memory = mib(2)});
  }
  return result;
}

TEST(RunReport, AnAcceptedRunIsAFewLines) {
  SubmissionResult result = accepted_run(3);
  result.compile_log = "warning: unused variable";
  EXPECT_EQ(report::render_run(result, {}),
            "sum · cpp · sandbox: namespaces\n"
            "\n"
            "  sample  1/1  .\n"
            "  secret  3/3  ...\n"
            "\n"
            "AC (accepted), score 100 of 100\n"
            "slowest 0.9 ms of 1 s (secret/3), peak memory 2 MiB of 256 MiB\n");
}

TEST(RunReport, AWrongAnswerShowsTheRuleTheDifferenceAndTheData) {
  SubmissionResult result = accepted_run(4);
  result.verdict = Verdict::wa;
  result.score = 25;
  result.message = "the sum is off by one";
  result.notes = {"1.in was saved with Windows line endings"};
  result.compile_log = "warning: overflow\n";
  result.tests[2] = {
      .name = "secret/2",
      .verdict = Verdict::wa,
      .message = result.message,
      .evidence = engine::Evidence{"1 2\n", "3\n", "4", "debug\n", "line 1, token 1"}};
  result.tests[3] = {"secret/3", Verdict::rte, {}, {}, "division by zero"};
  result.tests[4].verdict.reset();
  EXPECT_EQ(report::render_run(result, {}),
            "sum · cpp · sandbox: namespaces\n"
            "\n"
            "  sample  1/1  .\n"
            "  secret  1/4  .WR-\n"
            "  . 2 AC   W 1 WA   R 1 RTE   - 1 skipped\n"
            "\n"
            "First failure, secret/2: wrong answer\n"
            "  the sum is off by one\n"
            "  First difference: line 1, token 1\n"
            "\n"
            "  Input\n  │ 1 2\n"
            "  Expected\n  │ 3\n"
            "  Actual\n  │ 4\n"
            "  Standard error\n  │ debug\n"
            "\n"
            "First RTE, secret/3: division by zero\n"
            "\n"
            "  Compiler\n  │ warning: overflow\n"
            "\n"
            "note: 1.in was saved with Windows line endings\n"
            "\n"
            "WA (wrong answer), score 25 of 100\n"
            "slowest 0.7 ms of 1 s (secret/1), peak memory 2 MiB of 256 MiB\n");
}

TEST(RunReport, AThousandTestsFitAScreenAndHideNoFailure) {
  SubmissionResult result = accepted_run(1000);
  result.verdict = Verdict::tle;
  result.tests[777].verdict = Verdict::tle;
  const std::string text = report::render_run(result, {.width = 80});
  EXPECT_THAT(text, AllOf(HasSubstr("999/1000"), HasSubstr(".T."), HasSubstr("secret/777")));
  EXPECT_LE(split_lines(text).size(), 18U);
  for (const std::string& line : split_lines(text)) EXPECT_LE(display_width(line), 80U) << line;
}

TEST(RunReport, ErrorsBeforeAnyTestShowTheirCause) {
  SubmissionResult result{.problem = "sum", .sandbox = "none", .verdict = Verdict::je};
  result.message = "the checker does not compile";
  result.compile_log = "bad \x1b[2J\xff" + std::string(1000, '\n');
  const std::string text = report::render_run(result, {});
  EXPECT_THAT(text, AllOf(HasSubstr("JE (judge error), no score\nthe checker does not compile"),
                          HasSubstr("NO SANDBOX"), HasSubstr("bad \\x1B[2J\\xFF"),
                          HasSubstr("more lines"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(report::render_run(result, {.colour = true}), HasSubstr("\x1b[1;35mNO SANDBOX"));
}

TEST(Scores, RoundingNeverMakesFullMarksOrNone) {
  EXPECT_EQ(report::format_score(100, 100), "100");
  EXPECT_EQ(report::format_score(0, 100), "0");
  EXPECT_EQ(report::format_score(200.0 / 3, 100), "66.67");
  EXPECT_EQ(report::format_score(99.9, 100), "99.9");
  EXPECT_EQ(report::format_score(0.999, 1), "0.999");
  EXPECT_EQ(report::format_score(299.9999, 300), "299.9999");
  EXPECT_EQ(report::format_score(0.001, 1), "0.001");
  EXPECT_EQ(report::format_score(0.125, 0.125), report::format_points(0.125));
}

TEST(Tables, AlignByDisplayWidthAndEscapeTheirCells) {
  const report::Table table{{{"Name"}, {"Total", true}},
                            {{{"王小明"}, {"7"}}, {}, {{"a\nb"}, {"100"}}}};
  EXPECT_EQ(render_table(table, {}),
            "Name    Total\n"
            "─────────────\n"
            "王小明      7\n"
            "─────────────\n"
            "a\\nb      100\n");
}

TEST(Tables, OneThatIsTooWideIsCutAndThenSplit) {
  report::Table table{{{"Name"}}, {{{std::string(90, 'x')}}}};
  for (int column = 0; column < 9; ++column) {
    table.columns.push_back({"column", true});
    table.rows[0].push_back({fmt::format("cell-{}", column)});
  }
  const std::string text = report::render_table(table, {.width = 60});
  for (const std::string& line : split_lines(text)) EXPECT_LE(display_width(line), 60U) << line;
  EXPECT_THAT(text, AllOf(HasSubstr("x…  cell-0"), HasSubstr("x…  cell-8")));
}

}  // namespace
}  // namespace judge::test
