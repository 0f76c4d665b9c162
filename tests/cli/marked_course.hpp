#pragma once

#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace judge::test {

/// The problem "sum", worth 30 points, in which all that is secret holds "SECRET" or "77777".
class MarkedCourse : public testing::Test {
 protected:
  /// Repeats its input wherever it can, and fails in a different way on each secret test.
  static constexpr std::string_view tell_tale = R"(import sys
text = input()
print(text, file=sys.stderr)
if text.endswith(" 1"): raise ValueError(text)
print(text)
)";

  MarkedCourse() {
    write_sum_problem(scratch);
    fs::remove_all(scratch / "sum/data");
    write_test("sample/1", "20 22\n", "42\n");
    write_test("secret/SECRET-group/SECRET-a", "777770 1\r\n", "777771\r\n");
    write_test("secret/SECRET-group/SECRET-b", "777772 2\n", "777774\n");
    write_test("secret/shown/1", "500 55\n", "555\n");
    scratch.write("sum/data/secret/shown/test_group.yaml", "full_feedback: true\n");
    scratch.write("sum/data/secret/SECRET stray.in", "");
    scratch.write("judge.yaml",
                  "title: Sums\nproblems:\n  sum: {path: sum, points: 30, credit: per-test}\n");
  }

  void write_test(const std::string& name, std::string_view input, std::string_view answer) const {
    scratch.write("sum/data/" + name + ".in", input);
    scratch.write("sum/data/" + name + ".ans", answer);
  }

  void break_the_checker() const {
    scratch.write("sum/output_validator/check.py", "raise SystemExit('SECRET of the checker')\n");
  }

  static testing::Matcher<std::string> keeps_the_secrets() {
    return testing::Not(testing::ContainsRegex("SECRET|77777"));
  }

  Scratch scratch;
};

}  // namespace judge::test
