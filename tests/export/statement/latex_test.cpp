#include <gmock/gmock.h>

#include "export/statement/markup.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Latex, AccentsOnAccentsCountAsNesting) {
  exporting::Statement accents;
  exporting::Statement letters;
  for (int i = 0; i < 100'000; ++i) accents.text += "\\~";
  for (int i = 0; i < 200; ++i) letters.text += "\\~n";
  std::vector<std::string> notes;
  EXPECT_THAT(error_of([&] { latex_to_html(accents, notes); }),
              testing::HasSubstr("nested too deeply"));
  EXPECT_THAT(latex_to_html(letters, notes), testing::EndsWith("n\u0303n\u0303"));
}

}  // namespace
}  // namespace judge::test
