// From files that are not named after their problems to marks, by the lines that judge offers.

#include "base/strings.hpp"
#include "tests/cli/packed.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OddNames : public SumProblem {
 protected:
  OddNames() { set_names("[q1, problem 1]"); }

  void set_names(const std::string& names) const {
    scratch.write("judge.yaml", "problems:\n  sum: {path: sum, points: 10, names: " + names +
                                    "}\n  max: {path: sum, points: 1}\n");
  }
  void hand_in(const std::string& path) const { scratch.write("class/" + path, right); }
  CommandResult grade(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"grade", "class"});
    return run_judge(scratch, options);
  }
  /// "ada=10 bo=0"
  std::string totals(std::vector<std::string> options = {}) const {
    options.emplace_back("--json");
    const CommandResult run = grade(options);
    const Json students = run.json().value("students", Json::array());
    std::vector<std::string> all;
    for (const Json& student : students)
      all.push_back(student["id"].get<std::string>() + "=" + student["total"].dump());
    return all.empty() ? run.output : join(all, " ");
  }
  void paste_offered_lines() const {
    std::vector<std::string> lines = split_lines(grade().output);
    std::erase_if(lines, [](const std::string& line) { return !contains(line, "- {student"); });
    scratch.write("overrides.yaml", join(lines, "\n"));
  }

  const std::string right{sum_in_python};
};

TEST_F(OddNames, NamesAndWordsEarnTheMarks) {
  hand_in("ada/hw1_sum.py");
  hand_in("bo/Problem1/main.py");
  hand_in("cy/q1-final (2).py");
  hand_in("di/summary.py");
  hand_in("ed/q10.py");
  scratch.write("class/flo/SumAda.java",
                "public class SumAda { public static void main(String[] x) {\n"
                "var in = new java.util.Scanner(System.in);\n"
                "System.out.println(in.nextLong() + in.nextLong()); } }\n");
  scratch.write("judge.yaml", scratch.read("judge.yaml") + "languages: {java: {time_factor: 20}}");
  EXPECT_EQ(totals(), "ada=10 bo=10 cy=10 di=0 ed=0 flo=10");
  EXPECT_THAT(scratch.read("graded/results.json"), HasSubstr("hw1_sum.py was taken for sum"));
  EXPECT_EQ(run_judge(scratch, {"run", "Q1", "class/ada/hw1_sum.py"}).status, 0);
}

TEST_F(OddNames, OneStudentsFoldersAreNoClass) {
  hand_in("ada/hw_sum/main.py");
  hand_in("ada/hw_max/main.py");
  EXPECT_EQ(totals(), "ada=11");
}

TEST_F(OddNames, TheOfferedOverrideReachesIntoNestedArchives) {
  const std::string inner = packed("a.zip", {{"src/it's: 1.py", right}});
  scratch.write("class/exada_42_9001_hw.zip", packed("a.zip", {{"old.zip", inner}}));
  hand_in("exada_42_9002_max.py");
  EXPECT_THAT(grade().output,
              HasSubstr(R"(problem: "sum", file: "hw.zip/old.zip/src/it's: 1.py")"));
  paste_offered_lines();
  EXPECT_EQ(totals(), "42=11");
  EXPECT_THAT(grade().output, Not(HasSubstr("Needs a look")));
  for (const std::string folder : {"hw.zip", "old.zip/src/", "hw/old", "exada_42_9001_hw.zip"}) {
    scratch.write("overrides.yaml", "- {student: 42, problem: sum, file: " + folder + "}");
    EXPECT_EQ(totals(), "42=11") << folder;
  }
  scratch.write("overrides.yaml", "- {student: 42, problem: sum, file: homework.py}");
  const CommandResult run = grade();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, AllOf(HasSubstr("overrides.yaml:1"), HasSubstr("1.py, max.py")));
}

TEST_F(OddNames, ANameThatSeveralStudentsUseIsOfferedForTheCourse) {
  hand_in("ada/Task_A.py");
  hand_in("bo/taskA/main.py");
  EXPECT_THAT(grade().errors, HasSubstr(R"(give its problem 'names: ["Task_A"]')"));
  hand_in("bo/max.py");
  const std::string names = R"(["q1", "problem 1", "Task_A"])";
  EXPECT_THAT(grade().output, HasSubstr("give sum 'names: " + names + "' in judge.yaml"));
  set_names(names);
  EXPECT_EQ(totals(), "ada=10 bo=11");
}

TEST_F(OddNames, ARejectionAfterAMatchByANumberIsFlagged) {
  set_names("[1]");
  scratch.write("class/ada/lab1_largest.py", "print(0)\n");
  EXPECT_THAT(grade().output, HasSubstr("may have been taken for the wrong problem"));
  scratch.write("overrides.yaml", "- {student: ada, problem: sum, file: lab1_largest.py}");
  EXPECT_THAT(grade().output, Not(HasSubstr("Needs a look")));
}

TEST_F(OddNames, ARejectionAfterAMatchByAWordIsFlagged) {
  scratch.write("class/ada/largest_sum.py", "print(0)\n");
  EXPECT_THAT(grade().output, HasSubstr("was taken for sum by a word in its name, and rejected"));
}

TEST_F(OddNames, OneMembersChoiceHoldsForTheGroup) {
  hand_in("Owls/a.py");
  hand_in("Owls/b.py");
  scratch.write("roster.csv", "id,name,group\n1,Ada Ex,Owls\n2,Bo Ex,Owls\n3,Cy Ex,\n");
  const auto with = [&](const std::string& more) {
    scratch.write("overrides.yaml", "- {student: Bo Ex, problem: sum, file: a.py}\n" + more);
    return totals({"--roster", "roster.csv"});
  };
  EXPECT_EQ(with(""), "1=10 2=10 3=0");
  EXPECT_THAT(with("- {student: 1, problem: sum, file: b.py}"), HasSubstr("of the same group"));
  EXPECT_THAT(with("- {student: 3, problem: sum, file: b.py}"), HasSubstr("no file of Cy Ex"));
  EXPECT_THAT(with("- {student: 1, file: b.py}"), HasSubstr("which problem the file is for"));
}

TEST_F(OddNames, OverridesMayBeASheet) {
  hand_in("ada/homework3.py");
  hand_in("bo/max.py");
  hand_in("cy/max.py");
  const auto with = [&](const std::string& sheet) {
    scratch.write("o.csv", sheet);
    return totals({"--overrides", "o.csv"});
  };
  EXPECT_EQ(with("My decisions;;\r\nStudent;Problem;File;Score;Reason;Excused\r\n"
                 "ada;sum;homework3.py;;;FALSE\r\nbo;sum;;2,5;oral;\r\ncy;;;;;\r\n"),
            "ada=10 bo=3.5 cy=1");
  EXPECT_THAT(with("student,problem,fiel\n"), HasSubstr("Did you mean 'file'"));
  EXPECT_THAT(with("student,problem,score,reason\nbo,sum,2,5,oral\n"), HasSubstr("under no title"));
  EXPECT_THAT(with("ada,sum,homework3.py\n"), HasSubstr("no column 'student'"));
}

}  // namespace
}  // namespace judge::test
