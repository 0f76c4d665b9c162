#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "app/grade/grade.hpp"
#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

/// A course with one assignment, for going from a course site's files to marks and doubts.
class CourseSite : public testing::Test {
 protected:
  /// Every program in Moodle's exports passes this problem.
  CourseSite() {
    scratch.write("varlen/1.in", "1\n");
    scratch.write("varlen/1.ans", "01\n");
    set_course("");
  }

  void set_course(const std::string& more, const std::string& due = "2026-10-31 20:00") const {
    scratch.write("judge.yaml",
                  fmt::format("problems: {{varlen: {{path: varlen}}, other: {{path: varlen}}}}\n"
                              "assignments:\n  resit: {{problems: [varlen, other]}}\n"
                              "  week1: {{problems: [varlen], due: {}, timezone: America/New_York, "
                              "late: {{per_day: 10%}}, {}}}\n",
                              due, more));
  }
  void replace_in(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = scratch.read(file);
    ASSERT_THAT(text, testing::HasSubstr(from));
    scratch.write(file, replace_all(text, from, to));
  }
  void decide(const std::string& student, const std::string& keys) {
    decisions += fmt::format("- {{student: {}, assignment: week1, {}}}\n", student, keys);
    scratch.write("overrides.yaml", decisions);
  }

  app::Matching match() const {
    app::Workspace workspace({.folder = scratch.path()});
    return app::match_class(workspace, request);
  }
  Grading grade() const {
    app::Workspace workspace(app::for_grading({.folder = scratch.path()}, request));
    return app::grade(workspace, request);
  }

  /// "16=1" for each student who is late, with the days.
  std::string late() const {
    std::vector<std::string> all;
    for (const classroom::Student& student : match().students.students) {
      for (const classroom::HandIn& work : student.candidates[0]) {
        if (work.days_late > 0) all.push_back(fmt::format("{}={}", student.id, work.days_late));
      }
    }
    std::ranges::sort(all);
    return join(all, " ");
  }
  /// Each as "its students: its cause: its reason", in the order of these lines.
  static std::vector<std::string> lines_of(const std::vector<Doubt>& doubts) {
    std::vector<std::string> lines = transformed(doubts, [](Doubt doubt) {
      std::ranges::sort(doubt.students);
      return join(doubt.students, " ") + ": " + doubt.cause + ": " + doubt.reason;
    });
    std::ranges::sort(lines);
    return lines;
  }
  std::vector<std::string> doubts() const { return lines_of(match().students.doubts); }

  Scratch scratch;
  std::string decisions;
  app::GradeRequest request{.submissions = "class", .assignment = "week1"};
};

}  // namespace judge::test
