#include "report/html/pages.hpp"

#include <gmock/gmock.h>

#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/mistakes.hpp"
#include "report/html/highlight.hpp"
#include "report/html/side_by_side.hpp"

namespace judge {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string with_brackets(const std::optional<report::ShownLine>& line) {
  if (!line) return "none";
  std::string text;
  for (const report::ShownLine::Span& span : line->spans) {
    text += span.differs ? "[" + span.text + "]" : span.text;
  }
  return text;
}

std::vector<std::string> rows_of(std::string_view expected, std::string_view actual) {
  std::vector<std::string> rows;
  for (const report::LinePair& pair : report::side_by_side(expected, actual)) {
    rows.push_back(std::to_string(pair.number) + "|" + with_brackets(pair.expected) + "|" +
                   with_brackets(pair.actual));
  }
  return rows;
}

/// Each pattern is one student's verdicts: '.' for AC, 'W' for WA and '-' for a skipped test.
Grading class_with_patterns(const std::vector<std::string>& patterns) {
  Grading grades{.problems = {{.id = "sum"}}};
  for (const std::string& pattern : patterns) {
    SubmissionResult result{.verdict = contains(pattern, 'W') ? Verdict::wa : Verdict::ac,
                            .score = 50};
    for (const char letter : pattern) {
      result.tests.push_back({.name = "secret/" + std::to_string(result.tests.size() + 1)});
      if (letter != '-') result.tests.back().verdict = letter == 'W' ? Verdict::wa : Verdict::ac;
    }
    const std::string id = "s" + std::to_string(grades.students.size());
    grades.students.push_back({.id = id, .name = id});
    grades.students.back().submissions.emplace_back(classroom::JudgedHandIn())->set_result(result);
  }
  return grades;
}

TEST(SideBySide, MarksTheWordsThatDiffer) {
  EXPECT_THAT(rows_of("1 2 3\n4\n5\n", "1  9 3 7\n4 \n"),
              ElementsAre("1|1 [2] 3|1  [9] 3 [7]", "2|4|4 ", "3|[5]|none"));
}

TEST(SideBySide, NumbersTheLinesOfAnExcerpt) {
  std::string start;
  for (int line = 0; line < 1500; ++line) start += "0\n";
  const std::vector<std::string> rows =
      rows_of(excerpt(start + "1\n" + start, start.size()), excerpt(start + "2\n", start.size()));
  EXPECT_THAT(rows, testing::Contains("1501|[1]|[2]"));
  EXPECT_THAT(rows.back(), testing::StartsWith("0|…"));
}

TEST(Highlighting, KeepsEveryLineAndEscapesIt) {
  EXPECT_THAT(
      report::highlighted_lines("#include <a>\n/* if\n\n*/ int x = 1; \"<if>\"", "a.c"),
      ElementsAre(
          R"(<span class="keyword">#</span><span class="keyword">include</span> &lt;a&gt;)",
          R"(<span class="comment">/* if</span>)", R"(<span class="comment"></span>)",
          R"(<span class="comment">*/</span> <span class="keyword">int</span> x = )"
          R"(<span class="literal">1</span>; <span class="string">&quot;&lt;if&gt;&quot;</span>)"));
  EXPECT_THAT(report::highlighted_lines("BEGIN int\n\n", "a.pas"),
              ElementsAre(R"(<span class="keyword">BEGIN</span> int)", ""));
}

TEST(PageNames, AreSafeAndDifferEvenWithoutLetterCase) {
  std::vector<classroom::StudentMarks> students;
  for (const std::string& id :
       std::vector<std::string>{"bo", "王芳", "Ada", "ada", "a/b", "a:b", "../up", "NUL", "-rf", "",
                                "\xff\n", std::string(300, 'x'), std::string(301, 'x')}) {
    students.push_back({.id = id, .name = id});
  }
  students.push_back({.id = "101", .name = "Jo Doe"});
  const std::vector<std::string> names = report::page_names(students);
  EXPECT_THAT(names,
              testing::IsSupersetOf({"bo.html", "王芳.html", "_NUL.html", "Jo_Doe-101.html"}));
  std::set<std::string> folded;
  for (const std::string& name : names) {
    EXPECT_TRUE(folded.insert(to_lower(name)).second) << name;
    EXPECT_THAT(name, testing::MatchesRegex("[^-./:][^/:]{0,130}"));
    EXPECT_EQ(printable_line(name), name);
  }
}

TEST(SharedMistakes, DoNotTakeSkippedTestsForAnEqualFailingSet) {
  const Grading grades =
      class_with_patterns({".W-", ".WW", "...", ".W-", ".WW", "...", ".W.", ".WW"});
  const std::vector<classroom::SharedMistake> mistakes = classroom::shared_mistakes(grades, 0);
  ASSERT_EQ(mistakes.size(), 2U);
  EXPECT_THAT(mistakes[0].students, ElementsAre(1, 4, 7));
  EXPECT_THAT(mistakes[1].students, ElementsAre(0, 3));
  EXPECT_THAT(report::class_page(grades), AllOf(HasSubstr("3 students fail the same 2 tests"),
                                                HasSubstr("2 students fail secret/2 first")));
}

TEST(ClassPageSize, GrowsByOneByteForEachVerdict) {
  const auto size_with = [](size_t students, size_t tests) {
    return report::class_page(class_with_patterns(std::vector(students, std::string(tests, '.'))))
        .size();
  };
  const size_t for_few = size_with(10, 300) - size_with(10, 100);
  EXPECT_EQ(size_with(60, 300) - size_with(60, 100) - for_few, 50U * 200);
}

TEST(StudentPage, ExplainsAdjustments) {
  Grading grades = class_with_patterns({".W"});
  grades.students[0].adjustments = {{.kind = classroom::Adjustment::Kind::late,
                                     .problem = 0,
                                     .points = -5,
                                     .mark = 45,
                                     .reason = "<1 day"}};
  EXPECT_THAT(report::student_page(classroom::student_view(grades, grades.students[0], {})),
              AllOf(HasSubstr("<b>45</b> / 100"), HasSubstr("the tests gave 50"),
                    HasSubstr("Late, sum (−5)</b> &lt;1 day")));
}

}  // namespace
}  // namespace judge
