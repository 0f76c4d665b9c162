// The pages of a class of 150, on a screen, on a phone and on paper.

#include <fmt/core.h>

#include "tests/cli/staff/term.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class StaffPages : public Term {
 protected:
  /// Sources are few, so that the class is judged quickly.
  void grade_large_class() const {
    for (int number = 0; number < 143; ++number) {
      scratch.write(fmt::format("class/student{:03}/sum.py", number),
                    number % 10 == 0 ? half_right : sum_in_python);
    }
    for (const std::string name : {"Łukasz", "Søren", "Đặng", "Alice", "Vincent"})
      scratch.write("class/" + name + "/sum.py", sum_in_python);
    scratch.write("class/broken/sum.py", "print(\n");
    scratch.write("class/jo/sum.pdf", "%PDF-1.4");
    ASSERT_EQ(grade().status, 0);
  }

  std::string text_of(const std::string& selector) {
    return browser.evaluate("document.querySelector(`" + selector + "`).innerText");
  }
  Json shown_names() {
    return browser.evaluate(
        "[...document.querySelectorAll('#marks tbody th a')].filter(a => a.offsetParent)"
        ".map(a => a.textContent)");
  }
  Json search_for(const std::string& text) {
    browser.evaluate("document.getElementById('search').select()");
    browser.call("Input.insertText", {{"text", text}});
    return shown_names();
  }
  /// Runs the script, which leaves the page, and waits for the one whose address holds `place`.
  void go(const std::string& script, const std::string& place) {
    browser.evaluate(script);
    browser.wait_for("location.href.includes('" + place +
                     "') && document.readyState == 'complete'");
  }
  void use_phone() {
    browser.call("Emulation.setDeviceMetricsOverride",
                 {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", true}});
  }
  /// The text on each sheet of paper.
  std::vector<std::string> printed() {
    scratch.write("page.base64", browser.call("Page.printToPDF").at("data").get<std::string>());
    const CommandResult run =
        run_command(scratch.path(), {"sh", "-c", "base64 -d page.base64 | pdftotext -layout - -"});
    EXPECT_EQ(run.status, 0) << run;
    return split(run.output, '\f');
  }

  Browser browser;
};

TEST_F(StaffPages, TheTableLeadsToAFailedSecretTest) {
  grade_large_class();
  browser.open(scratch / "graded/index.html");
  search_for("student020");
  go("document.querySelector('#marks tr:not([hidden]) a.badge').click()", "staff/student020");
  const std::string input(trim(scratch.read("sum/data/secret/2.in")));
  const std::string answer(trim(scratch.read("sum/data/secret/2.ans")));
  EXPECT_THAT(
      text_of(".failure"),
      AllOf(HasSubstr("secret/2"), HasSubstr(input), HasSubstr(answer),
            HasSubstr(std::to_string(std::stoll(answer) % (1LL << 31))), HasSubstr("expected")));
  EXPECT_THAT(page_of("student020"), Not(HasSubstr(input)));
  EXPECT_THAT(browser.errors(), IsEmpty());

  scratch.write("class/student020/sum.py", sum_in_python);
  ASSERT_EQ(grade().status, 0);
  EXPECT_FALSE(fs::exists(scratch / "graded/staff/student020.html"));
}

TEST_F(StaffPages, NeedsALookLinksTheStudentsName) {
  scratch.write("class/s1/sum.pdf", "%PDF-1.4");
  scratch.write("roster.csv", "id,name\ns1,Jo Example\n");
  ASSERT_EQ(grade("--roster roster.csv").status, 0);
  browser.open(scratch / "graded/index.html");
  EXPECT_EQ(text_of(".list li a"), "Jo Example");
  go("document.querySelector('.list li a').click()", "feedback/");
  EXPECT_EQ(text_of("h1"), "Jo Example");
}

TEST_F(StaffPages, TheClassPrintsWithEveryRowAndAHeadingOnEachSheet) {
  grade_large_class();
  browser.open(scratch / "graded/index.html");
  size_t rows = 0;
  size_t sheets = 0;
  const std::vector<std::string> paper = printed();
  for (const std::string& sheet : paper) {
    const auto count = std::ranges::count_if(split_lines(sheet), [](const std::string& line) {
      return trim(line).starts_with("student") && (line.ends_with(" AC") || line.ends_with(" WA"));
    });
    if (count == 0) continue;
    rows += static_cast<size_t>(count);
    ++sheets;
    EXPECT_THAT(sheet, testing::ContainsRegex("Student +Total +sum"));
  }
  EXPECT_EQ(rows, 143U);
  EXPECT_GT(sheets, 2U);
  EXPECT_THAT(join(paper, ""), HasSubstr("Most failed tests"));
}

TEST_F(StaffPages, LongSamplesPrintWhole) {
  std::string line;
  for (int number = 1000; number < 1200; ++number) line += fmt::format("{} ", number);
  scratch.write("sum/data/sample/1.in", line + "INPUTEND\n");
  scratch.write("sum/data/sample/1.ans", std::string(300, '7') + " ANSWEREND\n");
  scratch.write("sum/statement/problem.en.md", "Add them.\n");
  scratch.write("class/ada/sum.py", "print(0)\n");
  ASSERT_EQ(grade().status, 0);
  ASSERT_EQ(run_judge(scratch, {"export", "sum", "--html", "--out", "sum.html"}).status, 0);
  for (const char* page : {"graded/feedback/ada.html", "sum.html"}) {
    browser.open(scratch / page);
    const std::string text = join(printed(), "");
    EXPECT_THAT(text, AllOf(HasSubstr("1100"), HasSubstr("INPUTEND"), HasSubstr("ANSWEREND")))
        << page;
    EXPECT_GE(std::ranges::count(text, '7'), 300) << page;
  }
}

TEST_F(StaffPages, SearchTellsVerdictsFromNamesAndNeedsNoSpecialLetters) {
  for (const std::string name : {"Ce Zhang", "O’Brien", "Slater"})
    scratch.write("class/" + name + "/sum.py", sum_in_python);
  grade_large_class();
  browser.open(scratch / "graded/index.html");
  EXPECT_THAT(search_for("ce zhang"), ElementsAre("Ce Zhang"));
  EXPECT_THAT(search_for("o'brien"), ElementsAre("O’Brien"));
  EXPECT_THAT(search_for("late"), IsEmpty());
  EXPECT_THAT(search_for("CE"), ElementsAre("broken", "jo"));
  EXPECT_THAT(search_for("lice"), ElementsAre("Alice"));
  EXPECT_THAT(search_for("lukasz"), ElementsAre("Łukasz"));
  EXPECT_THAT(search_for("soren"), ElementsAre("Søren"));
  EXPECT_THAT(search_for("dang"), ElementsAre("Đặng"));
  EXPECT_THAT(search_for("Đặng"), ElementsAre("Đặng"));
}

TEST_F(StaffPages, BackFindsTheSameViewAndItStillWorks) {
  grade_large_class();
  browser.open(scratch / "graded/index.html");
  const std::string sort_by_total = "document.querySelectorAll('#marks button')[1].click()";
  search_for("student01");
  browser.evaluate(sort_by_total);
  const Json before = shown_names();
  ASSERT_EQ(before.size(), 10U);
  ASSERT_EQ(before.back(), "student010");
  go("document.querySelector('#marks tr:not([hidden]) th a').click()", "feedback/student011");
  go("history.back()", "index.html");
  EXPECT_EQ(shown_names(), before);
  EXPECT_EQ(browser.evaluate("document.getElementById('search').value"), "student01");
  browser.evaluate(sort_by_total);
  EXPECT_EQ(shown_names().front(), "student010");
  EXPECT_THAT(search_for("soren"), ElementsAre("Søren"));
  EXPECT_THAT(browser.errors(), IsEmpty());
}

TEST_F(StaffPages, SharedMistakesGoByTheRuleAndTheDiagnosisToo) {
  scratch.write("sum/output_validator/check.py",
                "import sys\nif input() == open(sys.argv[2]).read().strip(): sys.exit(42)\n"
                "open(sys.argv[3] + '/judgemessage.txt', 'w').write('no (rule: it is the sum)')\n"
                "sys.exit(43)\n");
  scratch.write("class/ada/sum.py", half_right);
  scratch.write("class/bo/sum.py", "print(0)\n");
  scratch.write("class/cy/sum.py", "print([][0])\n");
  scratch.write("class/di/sum.py",
                "total = sum(map(int, input().split()))\nprint([total][total >> 31])\n");
  ASSERT_EQ(grade().status, 0);
  browser.open(scratch / "graded/index.html");
  EXPECT_THAT(browser.evaluate("[...document.querySelectorAll('.mistake')].map(each => "
                               "each.querySelector('summary').innerText.trim() + ':' + "
                               "[...each.querySelectorAll('.names a')].map(a => a.textContent))"),
              ElementsAre("2 students break the rule “it is the sum” WA:ada,bo",
                          "2 students have the fault “Index out of range”:cy,di"));
}

TEST_F(StaffPages, AllOrNothingIsExplained) {
  scratch.write("class/ada/sum.py", half_right);
  ASSERT_EQ(grade().status, 0);
  EXPECT_THAT(page_of("ada"), Not(HasSubstr("all or nothing")));
  scratch.write("judge.yaml",
                "problems: {sum: {path: sum}}\nassignments: {week1: {problems: [sum]}}\n");
  ASSERT_EQ(grade().status, 0);
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_THAT(text_of(".why"),
              AllOf(HasSubstr("only if every test passes"), HasSubstr("passed 2 tests")));
}

TEST_F(StaffPages, APhoneShowsWhatToMendBeforeHundredsOfTests) {
  for (int test = 3; test < 259; ++test) {
    scratch.write(fmt::format("sum/data/secret/{}.in", test), fmt::format("{} 1\n", test));
    scratch.write(fmt::format("sum/data/secret/{}.ans", test), fmt::format("{}\n", test + 1));
  }
  scratch.write("class/ada/sum.py", "a, b = map(int, input().split())\nprint([a + b][a % 2])\n");
  ASSERT_EQ(grade().status, 0);
  use_phone();
  browser.open(scratch / "graded/feedback/ada.html");
  const auto top_of = [&](const std::string& selector) {
    return browser.evaluate("document.querySelector('" + selector +
                            "').getBoundingClientRect().top");
  };
  EXPECT_LT(top_of(".diagnosis"), 400);
  EXPECT_LT(top_of(".failure"), top_of(".tiles"));
  EXPECT_THAT(text_of(".tiles:not([open])"),
              testing::ContainsRegex("Secret tests.*[0-9]+ accepted"));
  EXPECT_LE(browser.evaluate("document.documentElement.scrollWidth"), 360);
  // A word that is split over two lines has two boxes.
  EXPECT_THAT(browser.evaluate(R"(
    const split = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (text.parentElement.closest("pre, .strip")) continue;
      for (const word of text.data.matchAll(/[a-z]+/gi)) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (range.getClientRects().length > 1) split.push(word[0]);
      }
    }
    split)"),
              IsEmpty());
}

TEST_F(StaffPages, AnExcusedStudentSeesNoMarks) {
  scratch.write("class/ada/sum.py", half_right);
  scratch.write("overrides.yaml", "- {student: ada, assignment: week1, excused: true}\n");
  ASSERT_EQ(grade().status, 0);
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_THAT(text_of("body"),
              AllOf(HasSubstr("You are excused"), Not(HasSubstr("/ 100")), Not(HasSubstr("50"))));
}

TEST_F(StaffPages, PricesInAStatementAreNoFormula) {
  scratch.write("sum/statement/problem.en.md", "Notes of $5 and $20 pay for $n$ items.\n");
  ASSERT_EQ(run_judge(scratch, {"export", "sum", "--html", "--out", "sum.html"}).status, 0);
  browser.open(scratch / "sum.html");
  EXPECT_THAT(text_of("main p"), testing::StartsWith("Notes of $5 and $20 pay for"));
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.katex').length"), 1);
}

TEST_F(StaffPages, SourcesHaveColoursAndLineNumbers) {
  const std::string source = "# <b>adds</b>\nif True:\n    print(\"\"\"x\n\"\"\", 42)\n";
  scratch.write("class/ada/sum.py", source);
  ASSERT_EQ(grade().status, 0);
  browser.open(scratch / "graded/feedback/ada.html");
  EXPECT_EQ(
      browser.evaluate("[...document.querySelectorAll('.source code')].map(e => e.textContent)"),
      Json(split_lines(source)));
  EXPECT_EQ(browser.evaluate("new Set([...document.querySelectorAll('.source, .source span')]"
                             ".map(e => getComputedStyle(e).color)).size"),
            5);
  EXPECT_THAT(join(printed(), ""), testing::ContainsRegex("2 +if True:"));
}

using StressOnPages = Term;

TEST_F(StressOnPages, TheTeacherIsToldOfSecretTestsAndCanKeepThemBack) {
  scratch.write("sum/generators/input.yaml", "input:\n  - a: {int: 0..1000}\n    b: {int: 0..9}\n");
  scratch.write("sum/submissions/accepted/sum.c", sum_in_c);
  scratch.write("sum/data/secret/3.in", "300  0 \n");
  scratch.write("sum/data/secret/3.ans", "300\n");
  scratch.write("class/ada/sum.py",
                "a, b = map(int, input().split())\nprint(a + b if a < 300 else 0)\n");
  const auto shown = [&] {
    EXPECT_EQ(grade("--stress").status, 0);
    return results()["students"][0]["problems"]["sum"]["stress"]["counterexample"];
  };
  EXPECT_EQ(shown()["input"], "300 0\n");
  EXPECT_THAT(results()["warnings"].dump(), HasSubstr("failing_inputs: not-secret"));

  scratch.write("judge.yaml", scratch.read("judge.yaml") + "failing_inputs: not-secret\n");
  const std::string other(trim(shown().value("input", "")));
  EXPECT_THAT(page_of("ada"), AllOf(HasSubstr("<code>" + other), Not(HasSubstr("300 0"))));
  EXPECT_THAT(results()["warnings"].dump(), Not(HasSubstr("failing_inputs")));
}

}  // namespace
}  // namespace judge::test
