// What an export must leave out, and what it must say that it has.

#include "tests/cli/export/export_fixture.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Omitted : public Exported {
 protected:
  /// Of the files that hold the word SECRET.
  std::string leaks_of(const std::string& option) const {
    const CommandResult run = export_as(option);
    EXPECT_EQ(run.status, 0) << run;
    return run_command(scratch.path(), {"grep", "-rl", "SECRET", "out"}).output;
  }
};

TEST_F(Omitted, LatexCommentsAreDroppedAndNotExpanded) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  add({{"statement/solution.tex", "SECRET"},
       {"statement/part.tex", "Part % SECRET"},
       {"statement/problem.en.tex", R"(Add 5\% \verb|a%b| \url{https://example.org/a%20b}\\% SECRET
% \input{solution}
\input{part} after
\iffalse SECRET \ifx a \fi SECRET \fi
\iffalse SECRET \ifx a \else SECRET \fi \else one \iffalse SECRET \else two \fi three \fi four
\begin{comment}
SECRET
\end{comment}
\begin{verbatim}
x % y
\end{verbatim}
)"}});
  for (const char* option : {"--html", "--format=legacy", "--student"}) {
    EXPECT_EQ(leaks_of(option), "") << option;
  }
  EXPECT_THAT(scratch.read("out/statement.html"),
              AllOf(HasSubstr("Add 5% <code>a%b</code>"), HasSubstr("a%20b</a>"), HasSubstr("Part"),
                    HasSubstr("after"), HasSubstr("x % y"),
                    testing::ContainsRegex("one +two +three +four")));
}

TEST_F(Omitted, MarkdownCommentsAreDroppedButNotFromCode) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  add({{"statement/SECRET.png", "SECRET"},
       {"statement/problem.en.md", R"(Add <!-- SECRET ` --> them <!-- SECRET ` -->.

<!-- SECRET

```
![](SECRET.png)
-->
[//]: # (SECRET)

`<!-- span -->`

```html
<!-- fenced -->
```

    <!-- indented -->

If a <!-- b, go on.
)"}});
  for (const char* option : {"--html", "--format=legacy", "--student"}) {
    EXPECT_EQ(leaks_of(option), "") << option;
  }
  EXPECT_THAT(
      scratch.read("out/statement/problem.en.md"),
      AllOf(HasSubstr("Add  them ."), HasSubstr("<!-- span -->"), HasSubstr("<!-- fenced -->"),
            HasSubstr("<!-- indented -->"), HasSubstr("a <!-- b, go on")));
}

TEST_F(Omitted, ALanguagesTimeFactorIsNamed) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  EXPECT_THAT(export_as("--student").output, testing::Not(HasSubstr("time_factor")));
  scratch.write("judge.yaml", "languages: {python3: {time_factor: 3}}\n");
  EXPECT_THAT(export_as("--student").output, HasSubstr("time_factor of python3"));
}

TEST_F(Omitted, AKitTakesOnlyTheResourcesThatTheCheckerUses) {
  set_polygon("", "");
  const std::string descriptor =
      replace_all(scratch.read("p/problem.xml"), "<resources>",
                  R"(<resources><file path="solution.h"/><file path="gen.h"/><file path="gen.py"/>
                     <file path="same.py"/>)");
  add({{"problem.xml", descriptor},
       {"solution.h", "SECRET"},
       {"gen.h", "SECRET"},
       {"gen.py", "SECRET = 1"},
       {"same.py", "def same(a, b): return open(a).read() == open(b).read()\n"},
       {"files/check.c", "/* A general solution, see gen.h */\n// #include \"solution.h\"\n" +
                             std::string(halving_checker)}});
  EXPECT_EQ(leaks_of("--student"), "");
  add({{"problem.xml",
        replace_all(descriptor, R"(check.c" type="c.gcc)", R"(check.py" type="python.3)")},
       {"files/check.py",
        "import sys, same  # not gen\nsys.exit(not same.same(sys.argv[2], sys.argv[3]))\n"}});
  EXPECT_EQ(leaks_of("--student"), "");
  package = "out";
  EXPECT_THAT(judge(), Is("AC", "the verdict rests on the samples alone"));
}

TEST_F(Omitted, APolygonStatementHasItsFormulasSetAndItsFaultsPlaced) {
  set_polygon("", "");
  add({{"statement-sections/english/legend.tex", "Add $$$a$$$.\n"}});
  ASSERT_EQ(export_as("--student").status, 0);
  EXPECT_THAT(scratch.read("out/statement.html"), HasSubstr("Add <span class=\"math\">a</span>."));
  add({{"statement-sections/english/input.tex", "Two numbers.\n\\tikz\n"}});
  EXPECT_THAT(export_as("--student").output, HasSubstr("english/input.tex:2: judge cannot turn"));
}

TEST_F(Omitted, WhatAPackageLosesIsNamed) {
  set_icpc(modern_head, {"sample/1", "secret/1"});
  EXPECT_THAT(export_as("--format=legacy").output, Not(HasSubstr("Left out")));
  add({{"answer_validators/a.py", ""},
       {"output_visualizer/v.py", ""},
       {"solution/solution.en.md", ""},
       {"data/invalid_input/1.in", ""},
       {"data/secret/1.yaml", "description: Small.\n"},
       {"submissions/accepted/brute force.py", ""}});
  EXPECT_THAT(export_as("--format=2025-09").output,
              AllOf(HasSubstr("Left out: answer_validators/, output_visualizer/."),
                    HasSubstr("Left out of the tests: descriptions."),
                    HasSubstr("brute force.py: this is passed over")));
  EXPECT_THAT(export_as("--format=legacy").output,
              HasSubstr("output_visualizer/, solution/, data/invalid_input/."));
}

TEST_F(Omitted, APartialVerdictThatBecomesWrongIsNoted) {
  set_polygon("", R"(<group name="b" points-policy="complete-group"/>)");
  EXPECT_THAT(export_as("--format=2025-09").output,
              HasSubstr("a test is now WA if the checker gives it only part of its points"));
}

}  // namespace
}  // namespace judge::test
