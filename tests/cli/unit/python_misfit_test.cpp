// What a student is told when only the secret tests need something that their Python lacks.

#include "tests/cli/unit/exercise.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class PythonMisfit : public Exercise {
 protected:
  PythonMisfit() {
    write_reference("twice.py", right);
    write_tests("sample/test_open.py", start + "    def test_new(self): twice.Box(1)\n");
    write_tests("secret/test_hidden.py", start + R"(    def test_peek(self):
        assert twice.Box(1).peek(2).real == 2, "SECRET_MARKER"
    def test_rest(self):
        from twice import double
        assert len(twice.Box(1)) == twice.Box(1).size
)");
  }

  std::vector<std::string> notes_with(const std::string& old, const std::string& mistake) const {
    const Json result = judge_work("twice.py", replace_all(right, old, mistake));
    EXPECT_EQ(result["verdict"], "RTE") << mistake;
    return result["notes"];
  }

  const std::string start = "import unittest, twice\nclass Cases(unittest.TestCase):\n";
  const std::string right = R"(class Box:
    def __init__(self, n):
        self.size = n
    def __len__(self): return 1
    def peek(self, times): return times
def double(n): return 2 * n
def hidden_helper(): pass
)";
  const std::string missing = "' is needed by the secret tests, and is missing from your code.";
};

TEST_F(PythonMisfit, NamesWhatIsMissingOnTheStudentsPage) {
  scratch.write("class/ada/twice.py", "class Box:\n    def __init__(self, n): pass\n");
  for (const std::string framework : {"pytest", "unittest"}) {
    write_tests("settings.yaml", "framework: " + framework + "\n");
    EXPECT_THAT(grade_class()["ada"]["notes"].get<std::vector<std::string>>(),
                ElementsAre("twice.py:1: 'peek" + missing, "'double" + missing));
    EXPECT_THAT(page_of("ada"), AllOf(HasSubstr("double"), Not(HasSubstr("SECRET_MARKER")),
                                      Not(HasSubstr("AttributeError"))));
  }
}

TEST_F(PythonMisfit, TellsWhichDeclarationIsAtFault) {
  EXPECT_THAT(notes_with("self.size", "self.count"), ElementsAre("twice.py:1: 'size" + missing));
  EXPECT_THAT(notes_with("__len__", "length"), ElementsAre("twice.py:1: '__len__" + missing));
  EXPECT_THAT(notes_with("peek", "Peek"),
              ElementsAre(AllOf(HasSubstr("twice.py:5: 'peek'"), HasSubstr("spelt differently"))));
  EXPECT_THAT(notes_with("    def peek", "def peek"),
              ElementsAre(HasSubstr("twice.py:5: 'peek' is expected in another class")));
  EXPECT_THAT(notes_with("self, times", "self"),
              ElementsAre(HasSubstr("twice.py:5: 'peek' has other parameters")));
}

TEST_F(PythonMisfit, TellsNoNameThatTheCodeOrTheTestsAloneChoose) {
  EXPECT_THAT(notes_with("return times", "return None"), IsEmpty());
  EXPECT_THAT(notes_with("return times", "return self"), IsEmpty());
  EXPECT_THAT(notes_with("return times", "return self.test_peek"), IsEmpty());
  EXPECT_THAT(notes_with("return times", "return double()"), IsEmpty());
  EXPECT_THAT(notes_with("return times\ndef double(n): return 2 * n\ndef hidden_helper(): pass",
                         "return hidden_helper()\ndef double(n): pass"),
              IsEmpty());
}

}  // namespace
}  // namespace judge::test
