// Times, marks, and what a student is told when.

#include <fmt/core.h>

#include "base/archive/archive.hpp"
#include "tests/cli/files/json_schemas.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ServedRules : public Server {
 protected:
  void wait_for_text(const std::string& who, const std::string& target,
                     const std::string& text) const {
    EXPECT_TRUE(eventually([&] { return contains(get(who, target).body, text); }))
        << get(who, target).body << errors();
  }
};

TEST_F(ServedRules, NothingOfAnExamIsServedBeforeItOpensOrTakenAfterItCloses) {
  scratch.write("sum/attachments/sum.py", "# STARTER_MARKER\n");
  write_course("opens: " + from_now(1h) + ", closes: " + from_now(2h));
  start();
  for (const char* target : {"/problems/sum", "/problems/sum/file?name=sum.py", "/problems/other"})
    EXPECT_EQ(get("ada", target).status, 404) << target;
  EXPECT_EQ(upload("ada", sum_in_python).status, 404);
  EXPECT_THAT(get("ada", "/").body,
              AllOf(HasSubstr("Opens "), Not(HasSubstr("Sum")), Not(HasSubstr("/problems/"))));
  EXPECT_EQ(outcome(hand_in("staff", sum_in_python))["verdict"], "AC");

  scratch.write("overrides.yaml", "- {student: Bo Example, extension: 2 hours}\n");
  write_course("opens: " + from_now(-2h) + ", closes: " + from_now(-1h));
  wait_for_text("ada", "/problems/sum", "STATEMENT_MARKER");
  EXPECT_THAT(get("ada", "/problems/sum").body, HasSubstr("STARTER_MARKER"));
  EXPECT_EQ(get("ada", "/problems/sum/file?name=sum.py").body, "# STARTER_MARKER\n");
  EXPECT_EQ(get("ada", "/problems/sum/file?name=../data/secret/1.in").status, 404);
  const Reply refused = upload("ada", sum_in_python);
  EXPECT_EQ(refused.status, 403);
  EXPECT_THAT(refused.body, HasSubstr("closed at"));
  outcome(hand_in("bo", sum_in_python));
  EXPECT_THAT(get("staff", "/staff/marks.csv").body,
              AllOf(HasSubstr("Bo Example\",100,100"), Not(HasSubstr("Staff"))));
}

TEST_F(ServedRules, AnExamOfOneDayIsOpenFromTheStartOfThatDay) {
  write_course("opens: 2096-10-01, closes: 2096-10-01");
  start();
  EXPECT_THAT(get("ada", "/").body, HasSubstr("Opens 2096-10-01 00:00"));
}

TEST_F(ServedRules, TheFinalMarksAreTheServersOwnWithItsTimes) {
  write_course("attempt: best, late: {per_day: 10%}, due: " + from_now(-1h));
  scratch.write(
      "overrides.yaml",
      "- {student: bo@example.edu, extension: 1 day}\n- {student: bo, problem: sum, adjust: -5}\n");
  start();
  const std::string best = hand_in("ada", sum_in_c, "mine.c");
  for (const std::string& number : {best, hand_in("ada", half_right), hand_in("bo", half_right)})
    outcome(number);
  const std::string marks =
      "id,name,sum,total\nada,\"Ada Example\",90,90\nbo,\"Bo Example\",45,45\ncy,\"Cy "
      "Example\",0,0\n";
  EXPECT_EQ(get("staff", "/staff/marks.csv").body, marks);
  EXPECT_THAT(get("ada", "/problems/sum").body,
              AllOf(testing::ContainsRegex("submissions/" + best +
                                           "\">1\\. [^<]*</a> <span class=\"tag counts"),
                    HasSubstr("mark is now 90")));

  scratch.write("sheet.csv",
                "Identifier,Full name,Email address,Status,Grade,Maximum Grade\n"
                "Participant 7,Ada Example,ada@example.edu,No submission,,100\n"
                "Participant 8,Bo Example,bo@example.edu,No submission,,100\n"
                "Participant 9,Cy Example,cy@example.edu,No submission,,100\n");
  const CommandResult run =
      run_judge(scratch, split_words("grade served --gradebook sheet.csv --json"));
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(scratch.read("graded/grades.csv"), marks);
  EXPECT_THAT(run.json()["needs_a_look"], testing::IsEmpty());
  EXPECT_THAT(scratch.read("graded/sheet-filled.csv"),
              HasSubstr("ada@example.edu,No submission,90"));
  EXPECT_EQ(ArchiveReader(scratch / "graded/moodle-feedback.zip").next().value().name,
            "Ada Example_7_assignsubmission_file_feedback.html");
  expect_schemas_accept(
      {{"results", run.output},
       {"serve", announcement.dump()},
       {"submission", outcome(best).dump()},
       {"submission", upload("cy", sum_in_python).body},
       {"error", upload("cy", "").body},
       {"course",
        "assignments: {a: {problems: [b], timezone: UTC, opens: 2026-10-01 08:00, "
        "closes: 2026-10-02, max_attempts: 3, feedback: samples}}"}},
      SchemaKeys::closed);
}

TEST_F(ServedRules, AProblemInTwoAssignmentsKeepsTheirWorkApart) {
  scratch.write("judge.yaml", fmt::format("problems: {{sum: {{path: sum}}}}\nassignments:\n"
                                          "  first: {{problems: [sum], due: {}, timezone: UTC}}\n"
                                          "  resit: {{problems: [sum]}}\n",
                                          from_now(-1h)));
  start();
  EXPECT_EQ(outcome(hand_in("ada", sum_in_python))["assignment"], "resit");
  EXPECT_EQ(outcome(hand_in("ada", half_right, "sum.py&assignment=first"))["assignment"], "first");
  for (const auto& [assignment, total] : {std::pair("first", 0), {"resit", 100}}) {
    EXPECT_EQ(run_judge(scratch, {"grade", "served", "--assignment", assignment, "--json"})
                  .json()["students"][0]["total"],
              total);
  }
  EXPECT_THAT(run_judge(scratch, {"grade", "served"}).errors,
              HasSubstr("Choose one with --assignment"));
  scratch.write("judge.yaml",
                "problems: {sum: {path: sum}}\nassignments: {resit: {problems: [sum]}}\n");
  const Json results = run_judge(scratch, {"grade", "served", "--json"}).json();
  EXPECT_EQ(results["students"][0]["total"], 100);
  EXPECT_THAT(results["needs_a_look"].dump(), HasSubstr("has 1 submission for first"));
}

TEST_F(ServedRules, PracticeCountsForNoLaterExamAndAWayRoundItsLimitsIsNamed) {
  start();
  outcome(hand_in("ada", sum_in_python));
  write_course("max_attempts: 1, opens: " + from_now(1s));
  wait_for_text("ada", "/problems/sum", "Attempts used: 0 of 1");
  outcome(hand_in("bo", half_right));
  EXPECT_EQ(run_judge(scratch, {"grade", "served", "--json"}).json()["students"][0]["total"], 0);
  scratch.write("judge.yaml", scratch.read("judge.yaml") + "  practice: {problems: [sum]}\n");
  wait_for_text("staff", "/staff?assignment=week1", "students can hand that in for practice");
}

TEST_F(ServedRules, ADiagnosisBeforeTheEndComesOnlyFromAnInputThatTheStudentMaySee) {
  write_course("closes: " + from_now(1h));
  start();
  const std::string crash = "a, b = map(int, input().split())\nif a == {}: [][a]\nprint(a + b)\n";
  EXPECT_THAT(page_of("ada", replace_all(crash, "{}", "1")), HasSubstr("Index out of range"));
  const std::string number = hand_in("ada", replace_all(crash, "{}", "20"));
  EXPECT_EQ(outcome(number)["diagnosis"]["line"], 2);
  EXPECT_EQ(outcome(number, "ada")["diagnosis"], nullptr);
  const std::string address = "/submissions/" + number;
  // A time on the page, such as 2030-01-20 22:05, must not pass for the secret input.
  const auto shows_input = testing::ContainsRegex("20 22[^:]");
  EXPECT_THAT(get("ada", address).body,
              AllOf(Not(testing::ContainsRegex("out of range|faulty|secret/")), Not(shows_input)));
  EXPECT_THAT(get("staff", address).body, AllOf(shows_input, HasSubstr("secret/1")));
  write_course("closes: " + from_now(-1h));
  wait_for_text("ada", address, "Index out of range");
  EXPECT_THAT(get("ada", address).body, Not(shows_input));
}

TEST_F(ServedRules, TheSmallestFailingInputIsByDefaultNoSecretTest) {
  scratch.write("sum/generators/input.yaml",
                "input:\n  - a: 0..2000000000\n    b: 0..2000000000\n");
  scratch.write("sum/submissions/accepted/sum.py", sum_in_python);
  scratch.write("sum/data/secret/3.in", "0 0\n");
  scratch.write("sum/data/secret/3.ans", "0\n");
  start();
  const std::string wrong = "a, b = map(int, input().split())\nprint(a + b if a else -1)\n";
  EXPECT_THAT(page_of("ada", wrong),
              AllOf(HasSubstr("smallest failing input"), HasSubstr("<code>0 1\n"),
                    Not(HasSubstr("<code>0 0\n"))));
  scratch.write("judge.yaml", scratch.read("judge.yaml") + "failing_inputs: any\n");
  wait_for_text("ada", "/submissions/1", "<code>0 0\n");
}

TEST_F(ServedRules, LessFeedbackLeavesNothingThatDependsOnASecretTest) {
  for (const std::string level : {"samples", "none"}) {
    write_course(fmt::format("attempt: best, feedback: {}, due: {}", level, from_now(1h)));
    fs::remove_all(data);
    start();
    const std::string right = hand_in("ada", sum_in_python);
    const std::string wrong = hand_in("bo", half_right);
    outcome(right);
    outcome(wrong);
    const Json told = outcome(wrong, "bo");
    EXPECT_EQ(told["verdict"], level == "samples" ? Json("AC") : Json());
    EXPECT_EQ(told["score"], nullptr);
    for (const std::string& target :
         {"/submissions/" + wrong, std::string("/problems/sum"), std::string("/")}) {
      EXPECT_THAT(get("bo", target).body,
                  Not(testing::ContainsRegex("WA|wrong answer|Secret tests|>50|now 50|tag counts")))
          << target;
    }
    EXPECT_THAT(get("ada", "/submissions/" + right).body,
                Not(testing::ContainsRegex("Secret tests|<b>100|>accepted")));
    EXPECT_EQ(contains(page_of("cy", "print(7)\n"), "Test sample/1"), level == "samples");
    EXPECT_THAT(page_of("cy", "print(\n"), HasSubstr("Compiler messages"));

    write_course(fmt::format("feedback: {}, due: {}", level, from_now(-1h)));
    wait_for_text("bo", "/submissions/" + wrong, "<b>50</b>");
    stop();
  }
}

TEST_F(ServedRules, AMendedProblemIsJudgedAgainWithoutARestart) {
  scratch.write("sum/data/secret/1.ans", "41\n");
  start();
  const std::string number = hand_in("ada", sum_in_python);
  ASSERT_EQ(outcome(number)["score"], 50);
  const std::string settings = scratch.read("sum/problem.yaml");
  scratch.write("sum/problem.yaml", "name: [");
  EXPECT_THAT(send("POST", "/staff/problems/sum/rejudge", as("staff")).body,
              HasSubstr("problem.yaml"));
  EXPECT_EQ(outcome(number)["score"], 50);

  scratch.write("sum/problem.yaml", settings);
  scratch.write("sum/data/secret/1.ans", "42\n");
  EXPECT_THAT(get("staff", "/staff").body, HasSubstr("The files of sum have changed"));
  EXPECT_EQ(send("POST", "/staff/problems/sum/rejudge", as("staff")).status, 303);
  wait_for_text("ada", "/api/submissions/" + number, "\"score\": 100");
  EXPECT_THAT(get("staff", "/staff").body, Not(HasSubstr("have changed")));
  scratch.write("judge.yaml", "problems: {sum: {path: sum, points: 20}}\n");
  wait_for_text("ada", "/api/submissions/" + number, "\"score\": 20");
  scratch.write("judge.yaml", "problems: {sum: {path: sum, pionts: 30}}\n");
  wait_for_text("staff", "/staff", "judge.yaml:1");
  EXPECT_EQ(outcome(hand_in("bo", sum_in_python))["score"], 20);
}

TEST_F(ServedRules, AProblemThatIsAddedLaterIsKeptFromEveryProgram) {
  // Root's programs may run as another user.
  fs::permissions(scratch.path(), fs::perms::all);
  scratch.write("shelf/exam/1.in", "1 2\n");
  scratch.write("shelf/exam/1.ans", "3\n");
  const auto write_problems = [&](const std::string& more) {
    scratch.write("judge.yaml", fmt::format("problems: {{sum: {{path: sum}}, {}}}\n"
                                            "languages: {{python3: {{folders: [{}]}}}}\n",
                                            more, (scratch / "shelf").string()));
  };
  write_problems("");
  start();
  ASSERT_EQ(outcome(hand_in("ada", sum_in_python))["verdict"], "AC");
  write_problems("exam: {path: shelf/exam}");
  wait_for_text("ada", "/", "/problems/exam");
  EXPECT_THAT(page_of("staff", half_right), HasSubstr("submissions could read this"));

  fs::rename(scratch / "shelf/exam", scratch / "exam");
  write_problems("moved: {path: exam}");
  wait_for_text("ada", "/", "/problems/moved");
  EXPECT_EQ(outcome(hand_in("bo", sum_in_python))["verdict"], "AC");
}

TEST_F(ServedRules, TheStaffAreToldThatOtherLanguagesNeedARestart) {
  start();
  const std::string course = scratch.read("judge.yaml");
  scratch.write("judge.yaml", course + "title: Slow\nlanguages: {python3: {time_factor: 9}}\n");
  wait_for_text("staff", "/staff", "Restart the server");
  EXPECT_TRUE(eventually([&] { return contains(errors(), "Restart the server"); }));
  scratch.write("judge.yaml", course + "title: Usual\n");
  wait_for_text("staff", "/staff", "Usual");
  EXPECT_THAT(get("staff", "/staff").body, Not(HasSubstr("Restart the server")));
}

TEST_F(ServedRules, WithoutKatexTheStaffAreToldAndStudentsStillWork) {
  start("", {"unshare", "-Urm", "sh", "-ec",
             R"(mount -t tmpfs tmpfs /usr/share/javascript/katex; exec "$@")", "sh"});
  EXPECT_THAT(get("staff", "/staff").body, HasSubstr("sudo apt install libjs-katex fonts-katex"));
  EXPECT_THAT(get("ada", "/problems/sum").body, HasSubstr("STATEMENT_MARKER"));
}

TEST_F(ServedRules, TheStaffSeeTheSourceOfWaitingAndOfAcceptedWork) {
  start();
  const std::string source = std::string(sum_in_python) + "# <b>SOURCE_MARKER\n";
  const auto shows_it = AllOf(testing::ContainsRegex("<details open>\\s*<summary>Source"),
                              HasSubstr("&lt;b&gt;SOURCE_MARKER"));
  const std::string accepted = hand_in("ada", source);
  ASSERT_EQ(outcome(accepted)["verdict"], "AC");
  EXPECT_THAT(get("staff", "/submissions/" + accepted).body, shows_it);
  const std::string waiting = hand_in("ada", source + "import time\ntime.sleep(999)\n");
  EXPECT_THAT(get("staff", "/submissions/" + waiting).body, shows_it);
}

TEST_F(ServedRules, AnExerciseWithUnitTestsTakesItsStartingFile) {
  scratch.write("judge.yaml", "problems: {}\n");
  ASSERT_EQ(run_judge(scratch, split_words("new stack --unit-tests python")).status, 0);
  scratch.write("judge.yaml", "problems: [stack]\n");
  start();
  EXPECT_THAT(get("ada", "/problems/stack").body,
              AllOf(HasSubstr("Or edit <bdi>stack.py"), HasSubstr("test_stack.py"),
                    Not(HasSubstr("test_limits"))));
  const std::string source = scratch.read("problems/stack/submissions/accepted/stack.py");
  Reply reply = post_form(sign_in("ada"), "/problems/stack/submissions",
                          {{"source", "editor"}, {"name", "stack.py"}, {"text", source}});
  ASSERT_EQ(reply.headers["location"], "/submissions/1");
  EXPECT_EQ(outcome("1")["verdict"], "AC");
}

TEST_F(ServedRules, WrongTimesAreRefusedAtTheirLine) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"opens: 2026-10-02 08:00, due: 2026-10-01", "opens only after its deadline"},
      {"closes: 2026-10-01, due: 2026-10-02", "closes before it is due"},
      {"max_attempts: 0", "at least one attempt"},
      {"feedback: sample", "Did you mean 'samples'"}};
  for (const auto& [keys, message] : mistakes) {
    write_course(keys);
    EXPECT_THAT(run_judge(scratch, split_words("serve --roster roster.csv --port 0")).errors,
                AllOf(HasSubstr("judge.yaml:4"), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace judge::test
