#include "tests/cli/sum_problem.hpp"
#include "tests/support/browser.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class StatementPage : public SumProblem {
 protected:
  StatementPage() {
    scratch.write("sum/statement/box.svg",
                  R"(<svg xmlns="http://www.w3.org/2000/svg" width="900" height="20"/>)");
  }

  CommandResult render(const std::string& name, const std::string& text) const {
    scratch.write("sum/statement/" + name, text);
    fs::remove(scratch / "sum.html");
    return run_judge(scratch, {"export", "sum", "--html"});
  }

  static Json count(Browser& browser, const std::string& selector) {
    return browser.evaluate("document.querySelectorAll('" + selector + "').length");
  }
};

TEST_F(StatementPage, MarkdownIsSetOfflineAndItsHtmlStaysText) {
  scratch.write("sum/data/sample/1.in", "<b>1</b> 2\n");
  const CommandResult run = render("problem.en.md", R"(Add $a < b$ and
$$\sum_{i=1}^n i$$
<script>document.title = "taken"</script> [link](javascript:void(0))

![a "box"](box.svg) ![absent](absent.png)

3. third

| x | y |
|---|--:|
| 1 | `2` |
)");
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.output, HasSubstr("absent.png is left out"));
  Browser browser;
  browser.call("Emulation.setDeviceMetricsOverride",
               {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", true}});
  browser.open(scratch / "sum.html");
  EXPECT_EQ(count(browser, ".katex"), 2);
  EXPECT_EQ(count(browser, "a[href], main b"), 0);
  EXPECT_EQ(count(browser, "td.right code"), 1);
  EXPECT_EQ(browser.evaluate("document.querySelector('ol').start"), 3);
  EXPECT_EQ(browser.evaluate("document.images[0].naturalWidth"), 900);
  EXPECT_EQ(browser.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_THAT(
      browser.evaluate("document.body.innerText").get<std::string>(),
      AllOf(HasSubstr("<script>document.title"), HasSubstr("<b>1</b> 2"), HasSubstr("256 MiB")));
  EXPECT_THAT(browser.requests(), testing::Each(testing::AnyOf(testing::EndsWith("/sum.html"),
                                                               testing::StartsWith("data:"))));
  EXPECT_THAT(browser.errors(), testing::IsEmpty());
}

TEST_F(StatementPage, CommonLatexIsSetAndOtherCommandsAreNamed) {
  const CommandResult run = render("problem.en.tex", R"(\problemname{Sum} % a comment
\illustration{0.3}{box}{A box}
Add \(a\) and $b$ --- {\bf all} 100\% of ``\texttt{--x}''.
\section*{Input}
\begin{itemize} \item one \item two \end{itemize}
\begin{tabular}{|l|p{2cm}|} \hline a & b \\ \hline $1$ & 2 \\ \hline \end{tabular}
)");
  ASSERT_EQ(run.status, 0) << run;
  Browser browser;
  browser.open(scratch / "sum.html");
  EXPECT_EQ(count(browser, ".katex"), 3);
  EXPECT_EQ(count(browser, "li"), 2);
  EXPECT_EQ(count(browser, "td"), 4);
  EXPECT_EQ(count(browser, "figure img"), 1);
  EXPECT_THAT(browser.evaluate("document.body.innerText").get<std::string>(),
              AllOf(HasSubstr("— all 100% of “--x”."), testing::Not(HasSubstr("comment"))));

  EXPECT_THAT(render("problem.en.tex", "Add.\n\\tikz{x}\n").errors,
              HasSubstr("problem.en.tex:2: judge cannot turn \\tikz into HTML"));
  EXPECT_THAT(render("problem.en.tex", "Add $a.\n").errors, HasSubstr("never closed with $"));
}

}  // namespace
}  // namespace judge::test
