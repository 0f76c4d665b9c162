#include "tests/cli/marked_course.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Pages : public MarkedCourse {
 protected:
  void hand_in(const std::string& student, std::string_view source) const {
    scratch.write("class/" + student + "/sum.py", source);
  }
  CommandResult grade(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"grade", "class"});
    return run_judge(scratch, options);
  }
  std::string page_of(const std::string& student) const {
    return scratch.read("graded/feedback/" + student + ".html");
  }
  Json results() const { return Json::parse(scratch.read("graded/results.json")); }
  Json stress_of(size_t student) const {
    return results()["students"][student]["problems"]["sum"].at("stress");
  }
  void allow_stress() const {
    scratch.write("sum/generators/input.yaml",
                  "input:\n  - a: {int: 0..10^6}\n    b: {int: 0..99}\n");
    scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  }
  void hand_in_c(const std::string& student, const std::string& answer) const {
    scratch.write("class/" + student + "/sum.c",
                  "#include <stdio.h>\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); "
                  "printf(\"%ld\\n\", " +
                      answer + "); }\n");
  }
};

TEST_F(Pages, ShowAStudentOpenTestsAndNothingSecret) {
  hand_in("ada", tell_tale);
  hand_in("zebedee", "print('written by another')\n");
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(page_of("ada"),
              AllOf(keeps_the_secrets(), HasSubstr("20 22"), HasSubstr("<mark>42</mark>"),
                    HasSubstr("<mark>555</mark>"), HasSubstr("raise</span> ValueError(text)"),
                    HasSubstr("1 wrong answer, 1 run-time error"), Not(HasSubstr("zebedee")),
                    Not(HasSubstr("by another")), Not(HasSubstr(scratch.path().string()))));
  // The markers do reach the teacher, in messages, names and notes.
  const Json result = results()["students"][0]["problems"]["sum"];
  EXPECT_THAT(result["tests"][1].value("message", ""), HasSubstr("777770"));
  EXPECT_THAT(result["notes"].dump(), HasSubstr("SECRET-a"));
  EXPECT_THAT(scratch.read("graded/index.html"), HasSubstr("SECRET-a"));
}

TEST_F(Pages, TellOnlyTheTeacherTheCauseOfAJudgeError) {
  break_the_checker();
  hand_in("ada", tell_tale);
  ASSERT_EQ(grade().status, 2);
  EXPECT_THAT(page_of("ada"), AllOf(keeps_the_secrets(), HasSubstr("No mark yet")));
  EXPECT_THAT(scratch.read("graded/index.html"), HasSubstr("SECRET of the checker"));
}

TEST_F(Pages, ShowCompilerMessages) {
  hand_in("ada", "print(1\n");
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(page_of("ada"), HasSubstr("SyntaxError"));
}

TEST_F(Pages, RemoveOnlyTheirOwnStaleFiles) {
  hand_in("ada", sum_in_python);
  hand_in("bo", sum_in_python);
  ASSERT_EQ(grade().status, 0);
  ASSERT_THAT(page_of("bo"), HasSubstr("bo"));
  scratch.write("graded/feedback/letter.html", "Dear class");
  fs::remove_all(scratch / "class/bo");
  ASSERT_EQ(grade().status, 0);
  EXPECT_FALSE(fs::exists(scratch / "graded/feedback/bo.html"));
  EXPECT_EQ(page_of("letter"), "Dear class");

  scratch.write("site/index.html", "My course");
  EXPECT_EQ(grade({"--out", "site"}).status, 2);
  EXPECT_EQ(scratch.read("site/index.html"), "My course");
}

TEST_F(Pages, WithStressExplainRejectionsAndFlagLuckyPasses) {
  allow_stress();
  hand_in_c("ada", "a + b");
  hand_in_c("bo", "a >= 300 ? 0 : a + b");
  hand_in_c("cy", "a < 300 ? a + b : -1");
  hand_in_c("lucky", "a > 900000 ? 0 : a + b");
  hand_in_c("picky", "a == 777000 + 772 && b == 2 ? 0 : a + b");
  const std::vector<std::string> options = {"--stress"};
  const CommandResult run = grade(options);
  ASSERT_EQ(run.status, 0) << run;

  EXPECT_EQ(stress_of(0)["verdict"], "AC");
  EXPECT_EQ(stress_of(1)["counterexample"]["input"], "300 0\n");
  EXPECT_THAT(page_of("bo"), AllOf(HasSubstr("smallest failing input"), HasSubstr("300 0")));
  EXPECT_THAT(
      scratch.read("graded/index.html"),
      AllOf(HasSubstr("2 students fail on the input <code>300 0"), HasSubstr("fails stress")));

  EXPECT_EQ(results()["students"][3]["total"], 30);
  EXPECT_THAT(results()["needs_a_look"].dump(), AllOf(HasSubstr("lucky"), HasSubstr("900001 0")));
  EXPECT_THAT(page_of("lucky"), Not(HasSubstr("900001")));

  // Its only failing input is a secret test.
  EXPECT_EQ(stress_of(4)["counterexample"]["input"], "777772 2\n");
  EXPECT_THAT(page_of("picky"), keeps_the_secrets());

  // The stored findings do not outlive the schema that they came from.
  scratch.write("sum/generators/input.yaml",
                "input:\n  - a: {int: 400..450}\n    b: {int: 0..1}\n");
  ASSERT_EQ(grade(options).status, 0);
  EXPECT_EQ(stress_of(1)["counterexample"]["input"], "400 0\n");
}

TEST_F(Pages, StressSearchesEqualSourcesOnceWhateverTheirNames) {
  allow_stress();
  // Each search would find another output.
  const std::string random = "import os\nprint(os.urandom(8).hex())\n";
  hand_in("ada", random);
  hand_in("bo", random);
  scratch.write("class/cy/cy_sum.py", random);
  hand_in("di", random + "# another source\n");
  scratch.write("class/ed/ed_sum.py", "raise ValueError\n");
  scratch.write("class/flo/flo_sum.py", "raise ValueError\n");
  ASSERT_EQ(grade({"--stress", "--no-cache", "--jobs", "3"}).status, 0);
  const auto output_of = [&](size_t student) {
    return stress_of(student)["counterexample"].at("actual");
  };
  EXPECT_EQ(output_of(1), output_of(0));
  EXPECT_EQ(output_of(2), output_of(0));
  EXPECT_NE(output_of(3), output_of(0));
  EXPECT_THAT(page_of("ed"), AllOf(HasSubstr("failing input"), Not(HasSubstr("flo_sum"))));
  EXPECT_THAT(page_of("flo"), AllOf(HasSubstr("failing input"), Not(HasSubstr("ed_sum"))));
}

TEST_F(Pages, StressTriesItsInputsHoweverSlowTheyAre) {
  allow_stress();
  hand_in("ada", "import time; time.sleep(0.05)\n" + std::string(sum_in_python));
  for (const char* jobs : {"1", "2"}) {
    ASSERT_EQ(grade({"--stress", "--stress-runs", "7", "--jobs", jobs, "--no-cache"}).status, 0);
    EXPECT_EQ(stress_of(0)["verdict"], "AC");
    EXPECT_EQ(stress_of(0)["runs"], 7);
  }
}

TEST_F(Pages, HideWhatWasShrunkFromASecretTest) {
  allow_stress();
  hand_in_c("ada", "a == 777000 + 772 ? 0 : a + b");
  hand_in_c("bo", "a == 500 && b == 55 ? 0 : a + b");
  ASSERT_EQ(grade({"--stress", "--stress-runs", "5"}).status, 0);
  EXPECT_EQ(stress_of(0)["counterexample"]["input"], "777772 0\n");
  EXPECT_THAT(page_of("ada"), keeps_the_secrets());
  EXPECT_THAT(page_of("bo"), HasSubstr("smallest failing input"));
}

TEST_F(Pages, StressWarnsOfAProblemWithoutInputsAndRefusesBadCounts) {
  hand_in("ada", sum_in_python);
  ASSERT_EQ(grade({"--stress"}).status, 0);
  EXPECT_THAT(results()["warnings"].dump(), HasSubstr("sum was not stress-tested"));
  EXPECT_THAT(grade({"--stress", "--stress-runs", "0"}).errors, HasSubstr("above 0"));
  EXPECT_THAT(grade({"--stress-runs", "5"}).errors, HasSubstr("needs --stress"));
}

// One test, since starting a browser takes longer than everything that is done in it.
TEST_F(Pages, WorkInABrowser) {
  const std::string markup = R"(<img src=x onerror="document.title='run'">{{title}}&amp;)";
  const std::string output = "</td></pre></script><script>document.title='run'</script>";
  hand_in("Zoë", sum_in_python);
  hand_in("bo 10", "a, b = map(int, input().split()); print(a + b if b > 2 else 0)\n");
  hand_in("bo 9", "print(\"" + output + "\")\n");
  hand_in(markup, "print(\"" + output + "\")\n");
  ASSERT_EQ(grade().status, 0);

  Browser browser;
  browser.open(scratch / "graded/index.html");
  const auto shown = [&] {
    return browser.evaluate(
        "[...document.querySelectorAll('#marks tbody th a')].filter(a => a.offsetParent)"
        ".map(a => a.textContent)");
  };
  const auto sort_by = [&](const std::string& column) {
    browser.evaluate("document.querySelectorAll('#marks button')[" + column + "].click()");
    return shown();
  };
  const auto search_for = [&](const std::string& text) {
    browser.evaluate("document.getElementById('search').select()");
    browser.call("Input.insertText", {{"text", text}});
    return shown();
  };
  const auto expect_inert_and_narrow = [&] {
    EXPECT_THAT(browser.evaluate("document.title"), Not("run"));
    EXPECT_EQ(browser.evaluate("document.images.length"), 0);
    EXPECT_THAT(browser.evaluate("document.body.textContent").get<std::string>(),
                AllOf(HasSubstr(markup), HasSubstr(output)));
    EXPECT_NE(browser.evaluate("getComputedStyle(document.body).maxWidth"), "none");
    browser.call("Emulation.setDeviceMetricsOverride",
                 {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", false}});
    EXPECT_LE(browser.evaluate("document.documentElement.scrollWidth"), 360);
  };

  EXPECT_THAT(sort_by("0"), ElementsAre(markup, "bo 9", "bo 10", "Zoë"));
  EXPECT_THAT(sort_by("1"), ElementsAre("Zoë", "bo 10", markup, "bo 9"));
  EXPECT_THAT(sort_by("1"), ElementsAre(markup, "bo 9", "bo 10", "Zoë"));
  const std::string map_height = "document.querySelector('canvas').height";
  const int whole_map = browser.evaluate(map_height);
  EXPECT_THAT(search_for("ZOE"), ElementsAre("Zoë"));
  EXPECT_EQ(browser.evaluate(map_height), whole_map / 4);
  EXPECT_THAT(search_for("bo wa"), ElementsAre("bo 9", "bo 10"));
  EXPECT_THAT(search_for("<img"), ElementsAre(markup));
  EXPECT_THAT(browser.evaluate("document.querySelector('.mistake summary').textContent").dump(),
              HasSubstr("2 students fail the same 4 tests"));
  EXPECT_EQ(browser.evaluate("document.scripts.length"), 1);
  expect_inert_and_narrow();

  const std::string link = browser.evaluate("document.querySelector('#marks a').pathname");
  browser.open(link);
  EXPECT_EQ(browser.evaluate("document.querySelector('h1').textContent"), markup);
  EXPECT_EQ(browser.evaluate("document.scripts.length"), 0);
  expect_inert_and_narrow();

  EXPECT_THAT(browser.requests(),
              ElementsAre("file://" + (scratch / "graded/index.html").string(), "file://" + link));
  EXPECT_THAT(browser.errors(), IsEmpty());

  // The policy would stop a script that did get in.
  EXPECT_THAT(browser.evaluate("document.head.append(Object.assign(document.createElement("
                               "'script'), {text: 'document.title = \"run\"'})), document.title"),
              Not("run"));
}

}  // namespace
}  // namespace judge::test
