#include "language/python.hpp"

#include <gmock/gmock.h>

#include "base/strings.hpp"

namespace judge::language {
namespace {

TEST(Python, FindsWhatAModuleAndItsClassesDefine) {
  const File source{"a.py", R"(LOW, HIGH = 1, dict(
    inside=2)
class Stack(Base):
    """def quoted(): pass"""
    limit: int
    def __init__(self, size=3):
        local = self.other
        self.items, self.size = [], size
        def inner(): pass
    async def pop(self): self.last = 1
if LOW == 1:
    def top(): pass
else: pass
)"};
  const auto describe = [](const Declaration& each) {
    return each.scope + "." + each.name + ":" + std::to_string(each.line);
  };
  EXPECT_EQ(join(transformed(python_declarations(source), describe), " "),
            ".LOW:1 .HIGH:1 .Stack:3 Stack.limit:5 Stack.__init__:6 Stack.items:8 Stack.size:8 "
            "Stack.pop:10 Stack.last:10 .top:12");
}

TEST(Python, TakesASourceThatBreaksOffAnywhere) {
  const std::string whole = "class A:\n  async def f(self): self.x = 1\n  a, b = 1, 2\n";
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_LE(python_declarations({"a.py", whole.substr(0, size)}).size(), 5);
  }
}

}  // namespace
}  // namespace judge::language
