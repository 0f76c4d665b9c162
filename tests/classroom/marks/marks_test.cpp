// From hand-ins to marks, with a fake in place of the engine: a program's text is its score.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "classroom/grade.hpp"
#include "classroom/marks/rules.hpp"
#include "classroom/match/attempts.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using course::AttemptRule;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

SubmissionResult judge_by_text(size_t /*candidate*/, const std::function<Submission()>& read,
                               const std::function<bool()>& /*is_anyone_waiting*/) {
  const std::optional<double> score = parse_number(read().files.front().content);
  return {.language = "c", .verdict = score ? Verdict::wa : Verdict::je, .score = score};
}

auto has_reason(const std::string& text) {
  return testing::ResultOf([](const auto& remark) { return remark.reason; }, HasSubstr(text));
}

/// The problems are "sum" and "max". Both are worth 100, and are due on 2026-03-10 at 20:00.
class ClassMarks : public testing::Test {
 protected:
  void hand_in(const std::string& id, const std::string& score, const std::string& time = "",
               size_t problem = 0) {
    if (students.students.empty() || students.students.back().id != id) {
      students.students.push_back({.id = id, .name = id, .candidates = {{}, {}}});
    }
    std::vector<classroom::HandIn>& earlier = students.students.back().candidates[problem];
    classroom::HandIn work{.path = fmt::format("{}/{}.c", id, earlier.size() + 1),
                           .read =
                               [score] {
                                 return Submission{.files = {{"a.c", score}}};
                               },
                           .attempt = earlier.size()};
    if (!time.empty()) {
      work.time = {
          course::parse_time(time, course::Zone(), course::TimeUse::hand_in).time_since_epoch()};
      students.has_times = true;
    }
    earlier.push_back(work);
  }

  Grading grade(const std::string& overrides = "", AttemptRule rule = AttemptRule::latest) const {
    const Course course = course::load_course(
        scratch.write("judge.yaml",
                      "problems: [sum, max]\nassignments:\n  week1:\n    problems: [sum, max]\n"
                      "    due: 2026-03-10 20:00\n    timezone: UTC\n    late: " +
                          late_rule + "\n"),
        scratch.path());
    classroom::Class found = students;
    const classroom::Enrolment enrolment(found, 2);
    classroom::TermRules rules(course, "week1", course.problems);
    const fs::path file = scratch.write("overrides.yaml", overrides);
    for (const classroom::Override& entry : classroom::read_overrides(file, course, {})) {
      rules.add_override(entry, enrolment, found);
    }
    rules.assess_lateness(found);
    classroom::choose_attempts(found, course.problems, rule);
    std::vector<classroom::Candidate> candidates = classroom::list_candidates(found);
    engine::Workers workers(2);
    classroom::judge_candidates(candidates, workers, judge_by_text);
    Grading grading = classroom::settle_class(found, course.problems, {{}, {}}, candidates);
    rules.apply(found, grading);
    return grading;
  }

  /// "ada=90 bo=?"
  std::string totals(const std::string& overrides = "",
                     AttemptRule rule = AttemptRule::latest) const {
    std::vector<std::string> all;
    for (const classroom::StudentMarks& student : grade(overrides, rule).students) {
      const std::optional<double> total = student.total();
      all.push_back(student.id + "=" +
                    (total             ? fmt::format("{:g}", *total)
                     : student.excused ? "EX"
                                       : "?"));
    }
    return join(all, " ");
  }

  Scratch scratch;
  classroom::Class students;
  std::string late_rule = "{per_day: 10%, max_days: 2}";
};

TEST_F(ClassMarks, EachDayOrPartOfOneCostsUntilItIsTooLate) {
  hand_in("a", "100", "2026-03-10 20:00:00");
  hand_in("b", "100", "2026-03-10 20:00:01");
  hand_in("c", "100", "2026-03-12 20:00:00");
  hand_in("d", "100", "2026-03-12 20:00:01");
  hand_in("e", "5", "2026-03-11 08:00");
  EXPECT_EQ(totals(), "a=100 b=90 c=80 d=0 e=0");
  EXPECT_EQ(grade().students[3].adjustments.at(0).reason,
            "3 days late, which is too late to count (handed in 2026-03-12 20:00:01, due "
            "2026-03-10 20:00)");
  late_rule = "{per_day: 20%, of: score, grace: 1min}";
  EXPECT_EQ(totals(), "a=100 b=100 c=60 d=40 e=4");
}

TEST_F(ClassMarks, TheNarrowestExtensionMovesOneStudentsDeadline) {
  for (const char* id : {"a", "b"}) {
    hand_in(id, "100", "2026-03-12 12:00", 0);
    hand_in(id, "100", "2026-03-12 12:00", 1);
  }
  EXPECT_EQ(totals("- {student: a, extension: 2 days}"), "a=200 b=160");
  EXPECT_EQ(
      totals("- {student: a, problem: max, extension: 1 day}\n- {student: a, extension: 2 days}"),
      "a=190 b=160");
  const Grading grading = grade("- {student: a, extension: 2026-03-13 09:00, reason: ill}");
  EXPECT_THAT(
      grading.students[0].adjustments,
      ElementsAre(Field(&classroom::Adjustment::reason, "extended to 2026-03-13 09:00: ill")));
}

TEST_F(ClassMarks, WorkWithoutATimeIsNotPenalisedButIsPointedOut) {
  hand_in("a", "100");
  EXPECT_EQ(totals(), "a=100");
  EXPECT_THAT(grade().warnings, ElementsAre(HasSubstr("could not be judged for 1 student")));
  hand_in("b", "100", "2026-03-11 08:00");
  EXPECT_THAT(grade().doubts, ElementsAre(has_reason("the time of the hand-in is not known")));
  const std::string times =
      "- {student: a, handed_in: 2026-03-12 08:00}\n- {student: b, handed_in: 2026-03-10 08:00}";
  EXPECT_EQ(totals(times), "a=80 b=100");
  EXPECT_THAT(grade(times).doubts, IsEmpty());
}

TEST_F(ClassMarks, TheRuleChoosesAmongAttemptsThatAreNotTooLate) {
  hand_in("a", "20", "2026-03-09 08:00");
  hand_in("a", "85", "2026-03-10 08:00");
  hand_in("a", "90", "2026-03-11 08:00");
  hand_in("a", "100", "2026-03-14 08:00");
  EXPECT_EQ(totals("", AttemptRule::first), "a=20");
  EXPECT_EQ(totals("", AttemptRule::latest), "a=80");
  // The best is the best after its penalty.
  EXPECT_EQ(totals("", AttemptRule::best), "a=85");
  EXPECT_THAT(grade().unmatched, testing::Contains(has_reason("too late to count")));
  EXPECT_EQ(totals("- {student: a, extension: 1 week}"), "a=100");
}

TEST_F(ClassMarks, AJudgeErrorLeavesTheBestUnknownUntilAScoreSettlesIt) {
  hand_in("a", "broken", "2026-03-09 08:00");
  hand_in("a", "70", "2026-03-11 08:00");
  EXPECT_EQ(totals("", AttemptRule::best), "a=?");
  EXPECT_EQ(grade("", AttemptRule::best).count_ungraded(), 1U);
  EXPECT_EQ(totals("- {student: a, problem: sum, score: 75, reason: read}", AttemptRule::best),
            "a=75");
}

TEST_F(ClassMarks, OverridesSetMarksAndExcuseWork) {
  hand_in("a", "60", "2026-03-11 08:00");
  EXPECT_EQ(totals("- {student: a, problem: sum, score: 65, reason: appeal}"), "a=65");
  EXPECT_EQ(totals("- {student: a, assignment: week1, score: 150, reason: oral}"), "a=150");
  EXPECT_EQ(totals("- {student: a, problem: max, excused: true}"), "a=100");
  EXPECT_EQ(totals("- {student: a, assignment: week1, excused: true}"), "a=EX");
}

TEST_F(ClassMarks, AnOverrideThatCannotApplyIsNeverPassedOver) {
  hand_in("dora", "60", "2026-03-10 08:00");
  EXPECT_THAT(grade("- {student: doar, excused: true}").doubts,
              ElementsAre(AllOf(has_reason("was not applied"), has_reason("Did you mean 'dora'"))));
  EXPECT_THAT(error_of([&] {
                grade("- {student: dora, extension: 1d}\n- {student: dora, extension: 2d}");
              }),
              HasSubstr("line 1 already decides this"));
}

}  // namespace
}  // namespace judge::test
