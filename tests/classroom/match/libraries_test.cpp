#include "tests/classroom/match/fixture.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Both graded problems ask for a class.
class Libraries : public Matching {
 protected:
  Libraries() { libraries = {0, 1}; }

  const std::string header = "struct Sum { int get(); };\n";
  const std::string body = "#include \"sum.h\"\n  int Sum::get() { return 1; }\n";
  const std::string trial = "#include \"sum.h\"\n#include \"ex-1.h\"\nint main() {}\n";
};

TEST_F(Libraries, AHeaderAloneIsFoundByEveryKindOfName) {
  for (const std::string name : {"sum.h", "Sum.hpp", "hw1_sum.h", "sum/a.h", "ada_sum/a.h"}) {
    const std::vector<classroom::HandIn> all = match({{name, header}, {"ex-1.h", "int x;\n"}});
    ASSERT_EQ(all.size(), 1) << name;
    EXPECT_TRUE(all[0].may_be_a_program);
    EXPECT_EQ(all[0].read().files.at(0).content, header);
    EXPECT_THAT(lines_of(found.doubts), IsEmpty()) << name;
  }
  graded.pop_back();
  EXPECT_THAT(programs({{"work.h", header}, {"notes.txt", "Hello"}}), ElementsAre("work.h"));
  libraries.clear();
  EXPECT_THAT(programs({{"work.h", header}}), IsEmpty());
}

TEST_F(Libraries, AHeaderAndItsSourcesAreOneSubmission) {
  EXPECT_THAT(programs({{"sum.h", header}, {"sum.cpp", body}}), ElementsAre("sum.cpp sum.h"));
  EXPECT_THAT(programs({{"sum.h", header}, {"sum.cpp", ""}}), ElementsAre("sum.cpp sum.h"));
  EXPECT_THAT(programs({{"sum.h", header}, {"impl.cpp", body}}), ElementsAre("impl.cpp sum.h"));
  EXPECT_THAT(programs({{"sum.h", header}, {"sum", "\177ELF"}}), ElementsAre("sum.h"));
  EXPECT_THAT(lines_of(found.doubts), IsEmpty());
}

TEST_F(Libraries, OwnMainsMakeNoRivalsAndBringNoOtherProblemsSources) {
  EXPECT_THAT(programs({{"sum/sum.h", header}, {"sum/a.cpp", trial}, {"sum/b.cpp", trial}}),
              ElementsAre("a.cpp b.cpp sum.h"));
  EXPECT_THAT(programs({{"sum.h", header},
                        {"sum.cpp", body},
                        {"main.cpp", trial},
                        {"ex-1.h", "int f();\n"},
                        {"ex-1.cpp", "int f() {}\n"}}),
              ElementsAre("ex-1.h main.cpp sum.cpp sum.h"));
  EXPECT_THAT(lines_of(found.doubts), IsEmpty());
  EXPECT_EQ(match({{"sum.py", "x = 1\n"}, {"main.py", "import sum\n"}}).at(0).read().entry_point,
            "");
}

TEST_F(Libraries, AFolderForOneProblemMayHoldTheOtherToo) {
  EXPECT_THAT(programs({{"sum/sum.h", header}, {"sum/ex-1.cpp", "int f();\n"}}),
              ElementsAre("sum.h"));
  EXPECT_EQ(found.students[0].candidates[1].size(), 1);
}

TEST_F(Libraries, AHeaderThatMatchesNothingNeedsALook) {
  EXPECT_THAT(programs({{"work.h", header}, {"ex-1.h", "int x;\n"}}), IsEmpty());
  EXPECT_THAT(lines_of(found.doubts), ElementsAre(HasSubstr("work.h: matches no problem")));
}

}  // namespace
}  // namespace judge::test
