#include "language/declarations.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"
#include "language/python.hpp"

namespace judge::language {
namespace {

TEST(Declarations, AreReadOnlyFromTheStartOfHugeSources) {
  const auto names = [](const auto& found) { return transformed(found, &Declaration::name); };
  const std::string half(most_bytes_of_declarations / 2, ' ');
  EXPECT_THAT(names(declarations_in({{"a.h", "int first;" + half},
                                     {"a.c", "int second;" + half + "int third;"},
                                     {"b.c", "int fourth;"}})),
              testing::ElementsAre("first", "second"));
  EXPECT_THAT(names(python_declarations({"a.py", "first = 1" + half + half + "\nsecond = 2"})),
              testing::ElementsAre("first"));
}

}  // namespace
}  // namespace judge::language
