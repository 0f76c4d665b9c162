#include <gmock/gmock.h>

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

}  // namespace
}  // namespace judge::test
