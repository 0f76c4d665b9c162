#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "export/statement/markup.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Markdown, EmphasisAcrossALinksAddressIsReadWholeOrRefused) {
  for (const char* text : {"first [a](*)* last", "first *[a](b*) last"}) {
    std::vector<std::string> notes;
    // Which of the two depends on the version of md4c.
    try {
      EXPECT_THAT(exporting::markdown_to_html({.text = text}, notes),
                  testing::MatchesRegex("<p>first .* last</p>\n"));
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("write it as %2A"));
    }
  }
}

TEST(Markdown, TellsPricesFromFormulas) {
  const auto formulas_in = [](const std::string& text) {
    std::vector<std::string> notes;
    const std::string html = exporting::markdown_to_html({.text = text}, notes);
    return replace_all(replace_all(html, exporting::inline_math_tag, "["), "</span>", "]");
  };
  const std::pair<std::string, std::string> cases[] = {
      {"$5 and $20", "$5 and $20"},
      {"$5, $10 or US$2.50-$3", "$5, $10 or US$2.50-$3"},
      {"5$ and 20$.", "5$ and 20$."},
      {"**$5** for $n$ items, $7 ($m$ each)", "<strong>$5</strong> for [n] items, $7 ([m] each)"},
      {"$1 \\le n \\le 10$ and $2^k$", "[1 \\le n \\le 10] and [2^k]"},
      {"$ n $, $1 + 2 $ and 2$\\times$3", "[ n ], [1 + 2 ] and 2[\\times]3"},
      {"`$1 $2` and \\$5 or $6", "<code>$1 $2</code> and $5 or $6"}};
  for (const auto& [text, shown] : cases) EXPECT_EQ(formulas_in(text), "<p>" + shown + "</p>\n");
  std::vector<std::string> notes;
  EXPECT_EQ(exporting::markdown_to_latex({.text = "$5 and $20"}, notes), "\\$5 and \\$20\n");
}

}  // namespace
}  // namespace judge::test
