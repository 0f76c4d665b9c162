#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

/// A course whose assignment week1 has the problem "sum", with 50 points for each secret test.
class Term : public testing::Test {
 protected:
  static constexpr std::string_view half_right = "print(sum(map(int, input().split())) % 2**31)\n";

  Term() {
    write_sum_problem(scratch);
    set_week("late: {per_day: 10%}");
  }

  /// `keys` are more keys of week1, which is due at 20:00 UTC on 31 October 2026.
  void set_week(const std::string& keys) const {
    scratch.write(
        "judge.yaml",
        "problems:\n  sum: {path: sum, credit: per-test}\n  add: {path: sum, points: 10}\n"
        "assignments:\n  week2: {problems: [add]}\n"
        "  week1: {problems: [sum], due: 2026-10-31 20:00, timezone: UTC, " +
            keys + "}\n");
  }

  CommandResult grade(const std::string& options = "") const {
    return run_judge(scratch, split_words("grade class --assignment week1 " + options));
  }

  Json results() const { return Json::parse(scratch.read("graded/results.json")); }

  /// "name=total" for each student, after a grading that must succeed.
  std::string totals(const std::string& options = "") const {
    const CommandResult run = grade(options);
    EXPECT_EQ(run.status, 0) << run;
    const auto entry = [](const Json& student) {
      return student["name"].get<std::string>() + "=" + student["total"].dump();
    };
    return run.status == 0 ? join(transformed(results()["students"], entry), " ") : "";
  }

  /// Each as "its students: its cause: its reason".
  std::vector<std::string> doubts() const {
    return transformed(results()["needs_a_look"], [](const Json& entry) {
      return join(entry["students"], " ") + ": " + entry.value("cause", "") + ": " +
             entry.value("reason", "");
    });
  }

  std::string page_of(const std::string& name) const {
    return scratch.read("graded/feedback/" + name + ".html");
  }

  Scratch scratch;
};

}  // namespace judge::test
