// Matching by a problem's other names, by a word of a longer name, and by an override's choice.

#include "base/strings.hpp"
#include "tests/classroom/match/fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class OtherNames : public Matching {
 protected:
  OtherNames() {
    course.problems = {{.id = "sum", .names = {"q1", "problem 1"}},
                       {.id = "max", .names = {"q10", "q1.2"}},
                       {.id = "two_sum"}};
    graded = {course.problems[0], course.problems[1]};
  }

  /// "sum=a.c max=b.c" for programs in C with these paths.
  std::string matched(const std::vector<std::string>& paths) {
    match(transformed(paths, [&](const std::string& path) { return File{path, c_main}; }));
    std::vector<std::string> all;
    for (size_t problem = 0; problem < graded.size(); ++problem) {
      for (const classroom::HandIn& hand_in : found.students[0].candidates[problem])
        all.push_back(graded[problem].id + "=" + hand_in.own_path);
    }
    return join(all, " ");
  }
  /// Each doubt's problem and keys.
  std::vector<std::string> offers() const {
    return transformed(found.doubts,
                       [](const Doubt& each) { return each.problem + "|" + each.override_keys; });
  }
  void choose(const std::string& path, size_t problem = 0) {
    choices = {{.problem = problem, .path = path}};
  }
};

TEST_F(OtherNames, MatchWhateverTheirCaseAndPunctuation) {
  for (const char* name : {"Q1.c", "q_1.c", "Q-01.c", "problem1/", "PROBLEM 1.c", "q1 (2).c"})
    EXPECT_EQ(names().problem_of(name), 0U) << name;
  for (const char* name : {"q10.c", "q1_2.c", "Q 10/"})
    EXPECT_EQ(names().problem_of(name), 1U) << name;
  for (const char* name : {"q12.c", "q (1).c", "q100.c", "q.c"})
    EXPECT_EQ(names().problem_of(name), std::nullopt) << name;
  EXPECT_THAT(match({{"problem 1.c", c_main}}).at(0).repairs, IsEmpty());
}

TEST_F(OtherNames, AreFoundAsWholeWordsOnly) {
  for (const char* name :
       {"hw1_sum.cpp", "SumAda.java", "q1-final (2).py", "HW1Sum.c", "sum2.c", "2024001q1.c",
        "ada.sum.c.txt", "张三sum.c", "Problem1_Ada/", "q1_sum.c"})
    EXPECT_THAT(names().problems_in(name), ElementsAre(0)) << name;
  for (const char* name : {"summary.cpp", "checksum.c", "seq1.c", "q11_ada.c", "ada_q (1).c"})
    EXPECT_THAT(names().problems_in(name), IsEmpty()) << name;
  EXPECT_THAT(names().problems_in("ada_q10.c"), ElementsAre(1));
  EXPECT_THAT(names().problems_in("AdaTwoSum.java"), ElementsAre(names().problem_of("two_sum")));
  EXPECT_THAT(names().problems_in("sum_and_max.c"), ElementsAre(0, 1));
}

TEST_F(OtherNames, AWordCountsOnlyIfNothingIsNamedBetter) {
  EXPECT_EQ(matched({"hw1_sum.c", "ada_max/src/main.c"}), "sum=hw1_sum.c max=ada_max/");
  EXPECT_THAT(found.students[0].candidates[0][0].repairs,
              ElementsAre("hw1_sum.c was taken for sum, by a part of its name."));
  EXPECT_THAT(found.doubts, IsEmpty());
  EXPECT_EQ(matched({"hw1_sum.c", "q1.c", "max.c"}), "sum=q1.c max=max.c");
  EXPECT_THAT(offers(), ElementsAre("sum|file: \"hw1_sum.c\""));
  EXPECT_EQ(matched({"hw1_sum.c", "sum.pdf"}), "sum=hw1_sum.c");
  EXPECT_EQ(matched({"hw1_sum.c", "sum_test.c"}), "sum=hw1_sum.c");
  EXPECT_EQ(matched({"my_sum/a.c", "my_sum/my_max.c"}), "sum=my_sum/ max=my_sum/my_max.c");
  EXPECT_EQ(matched({"sum_max/my_sum.c", "sum_max/my_max.c"}),
            "sum=sum_max/my_sum.c max=sum_max/my_max.c");
}

TEST_F(OtherNames, AHelperOrAUnitTestIsNoProgramOfItsOwn) {
  const std::string helper = "int plus(int a, int b) {\n  return a + b;\n}\n";
  for (const char* start : {"hw_sum.c", "sum.c", "my_sum/main.c"}) {
    EXPECT_EQ(programs({{start, c_main}, {"my_sum/max_heap.c", helper}}).size(), 1U) << start;
    EXPECT_THAT(found.students[0].candidates[1], IsEmpty()) << start;
  }
  EXPECT_THAT(programs({{"main.c", c_main}, {"my_sum.c", helper}}), ElementsAre("main.c my_sum.c"));
  EXPECT_THAT(programs({{"SumTest.java", "import org.junit.Test;"}, {"a.txt", ""}}), IsEmpty());
}

TEST_F(OtherNames, TheOnlyProblemPrefersItsOwnNameToAnothers) {
  graded.pop_back();
  EXPECT_EQ(matched({"hw_sum.c", "generate.c", "hw_max.c"}), "sum=hw_sum.c");
  EXPECT_EQ(matched({"hw_sum/a.c", "hw_max/main.c"}), "sum=hw_sum/a.c");
  EXPECT_EQ(matched({"main.c", "sum_old.c"}), "sum=main.c");
}

TEST_F(OtherNames, WhatStaysUnclearComesWithItsOverride) {
  EXPECT_EQ(matched({"sum_and_max.c"}), "");
  EXPECT_THAT(lines_of(found.doubts), ElementsAre("ada/sum_and_max.c: could be for sum or max"));
  EXPECT_THAT(offers(), ElementsAre("|problem: PROBLEM, file: \"sum_and_max.c\""));
  match({{"sum.c", c_main}, {"hw/a.py", "import b\n"}, {"hw/b.py", ""}});
  EXPECT_THAT(offers(), ElementsAre("max|file: \"hw/a.py\""));
  matched({"sum.c", "ada_two_sum.c"});
  EXPECT_THAT(lines_of(found.doubts), ElementsAre(HasSubstr("seems to be for two_sum")));
  matched({"sum.c", "max.c", "ada_two_sum.c"});
  EXPECT_THAT(found.doubts, IsEmpty());
  matched({"sum.c", "max_draft.c", "final.c"});
  EXPECT_THAT(offers(), ElementsAre("max|file: \"final.c\""));
}

TEST_F(OtherNames, AChoiceReplacesWhatIsNamedAndLeavesNothingToLookAt) {
  choose("b.c");
  EXPECT_EQ(matched({"sum.c", "sum_v2.c", "b.c", "max.c"}), "sum=b.c max=max.c");
  EXPECT_THAT(found.doubts, IsEmpty());
  EXPECT_THAT(lines_of(found.unmatched), Contains("ada/sum.c: the teacher chose b.c for sum"));
  choose("max.c");
  EXPECT_EQ(matched({"sum.c", "max.c"}), "sum=max.c");
  choose("hw");
  EXPECT_EQ(matched({"hw/a.c", "hw/max.c"}), "sum=hw/ max=hw/max.c");
  choices = {{.problem = 0, .path = "both.c"}, {.problem = 1, .path = "both.c"}};
  EXPECT_EQ(matched({"both.c"}), "sum=both.c max=both.c");
}

TEST_F(OtherNames, AChoiceHoldsAgainstALaterAttempt) {
  choose("a.c");
  const auto kept = match_uploads({upload({{"a.c", c_main}, {"max.c", c_main}}),
                                   upload({{"sum.c", c_main}, {"max.c", c_main}})});
  EXPECT_THAT(transformed(kept, &classroom::HandIn::path), ElementsAre("ada/a.c"));
  EXPECT_THAT(found.doubts, IsEmpty());
}

TEST_F(OtherNames, AChosenPathMayBeSpeltAsPeopleDo) {
  const std::vector<std::string> files = {"a.c", "x/a.c", "x/My Work.c", "x/b.c", "y/b.c"};
  for (const char* path : {"x/My Work.c", "My Work.c", "./X\\my_work.C", "ada/x/My Work.c"}) {
    choose(path);
    EXPECT_EQ(matched(files), "sum=x/My Work.c") << path;
  }
  choose("a.c");
  EXPECT_EQ(matched(files), "sum=a.c");
  choose("b.c");
  EXPECT_THAT(error_of([&] { matched(files); }), HasSubstr("one of: x/b.c, y/b.c"));
  for (const char* path : {"c.c", "/", "..", "ada"}) {
    choose(path);
    EXPECT_THAT(error_of([&] { matched(files); }),
                AllOf(HasSubstr("has no file or folder"), HasSubstr("a.c, x/My Work.c, x/a.c")));
  }
}

}  // namespace
}  // namespace judge::test
