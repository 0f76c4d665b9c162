#include "classroom/match/attempts.hpp"
#include "tests/classroom/match/fixture.hpp"

namespace judge::test {
namespace {

using classroom::HandIn;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(Matching, ANameLosesWhatCopyingAndSavingAdded) {
  for (const char* name : {"sum.c", "sum (1).c", "sum-2.c", "sum - Copy (2).c", "sum - 副本.c",
                           "sum.c.txt", "sum.c.c", "sum.c (1).txt"}) {
    EXPECT_EQ(names().original(name), "sum.c") << name;
    EXPECT_EQ(names().problem_of(name), 0U) << name;
  }
  EXPECT_EQ(names().original("sum-2024.c"), "sum-2024.c");
  EXPECT_EQ(names().original("notes.txt"), "notes.txt");
}

TEST_F(Matching, ANameFindsItsProblemInAnyCaseAndThoughTheIdEndsLikeACopy) {
  EXPECT_EQ(names().problem_of("Sum.java"), 0U);
  EXPECT_EQ(names().problem_of("SUM/"), 0U);
  EXPECT_EQ(names().problem_of("ex-1-2.py"), 1U);
  EXPECT_EQ(names().problem_of("ex-2.py"), std::nullopt);
  EXPECT_EQ(names().why_unmatched("sum_v2.c"), "matches no problem. Did you mean 'sum'?");
}

TEST_F(Matching, JunkClutterAndHiddenFilesAreToldApart) {
  EXPECT_TRUE(classroom::is_junk("a/__MACOSX/sum.c"));
  EXPECT_EQ(classroom::clutter_root("a/venv/lib/x.py"), "a/venv/lib/");
  EXPECT_FALSE(classroom::is_clutter("a/venv/sum.py"));
  EXPECT_TRUE(classroom::is_hidden("a/.old/sum.c"));
  EXPECT_FALSE(classroom::is_hidden("a.b/sum.c"));
}

TEST_F(Matching, ACFileBringsWhatItIncludesOrCallsButNotWhatItOnlyMentions) {
  EXPECT_THAT(
      programs({{"sum.c", "#include \"a.h\"\n// #include \"b.h\"\n/* minus() */\n" + c_main},
                {"a.h", ""},
                {"b.h", ""},
                {"maths.c", "int plus(int a, int b) {\n  return a + b;\n}\n"},
                {"spare.c", "int minus(int a, int b) { return a - b; }\n"}}),
      ElementsAre("a.h maths.c sum.c"));
}

TEST_F(Matching, AScriptBringsWhatItImportsOrOpens) {
  EXPECT_THAT(programs({{"sum.py", "import helper  # not old\nopen('table.txt')\n"},
                        {"helper.py", "from deep import f\n"},
                        {"deep.py", ""},
                        {"old.py", ""},
                        {"table.txt", ""}}),
              ElementsAre("deep.py helper.py sum.py table.txt"));
}

TEST_F(Matching, AModuleNamedAfterTheProblemIsStartedByTheMainFile) {
  const std::vector<HandIn> candidates =
      match({{"main.py", "from sum import solve\n"}, {"sum.py", "def solve(): pass\n"}});
  ASSERT_EQ(candidates.size(), 1U);
  EXPECT_EQ(candidates[0].read().entry_point, "main.py");
}

TEST_F(Matching, AJavaFileBringsItsClassesButNoOtherProgramOrUnitTest) {
  const std::string program = "class Main { static void main(String[] a) { new Reader(); } }";
  EXPECT_THAT(programs({{"sum.java", program}, {"b.java", program}, {"R.java", "class Reader {}"}}),
              ElementsAre("R.java sum.java"));
  EXPECT_THAT(programs({{"sum/Main.java", program}, {"sum/T.java", "import org.junit.Test;"}}),
              ElementsAre("Main.java"));
}

TEST_F(Matching, EachFileThatCouldStartAProgramIsACandidateUnlessOneIsNamedMain) {
  EXPECT_THAT(programs({{"sum/a.c", c_main}, {"sum/b.c", c_main}}), ElementsAre("a.c", "b.c"));
  EXPECT_THAT(programs({{"sum/a.c", c_main}, {"sum/main.c", c_main}}), ElementsAre("main.c"));
  EXPECT_THAT(programs({{"sum/a.c", c_main}, {"sum/b.c", "/*\n" + c_main + "*/"}}),
              ElementsAre("a.c b.c"));
}

TEST_F(Matching, AnySourceIsForTheOnlyProblemUnlessItIsNamedAfterAnother) {
  EXPECT_THAT(programs({{"homework.c", c_main}}), IsEmpty());
  graded.pop_back();
  EXPECT_THAT(match({{"homework.c", c_main}, {"later.c", c_main}}).at(0).repairs,
              ElementsAre("homework.c was taken for sum, the only problem."));
  EXPECT_THAT(programs({{"later.c", c_main}}), IsEmpty());
}

TEST_F(Matching, FilesGetTheNamesThatTheProgramKnowsThemBy) {
  const std::vector<File> files{{"sum (1).c.txt", "#include \"util.h\"\n" + c_main},
                                {"Util-2.h", ""}};
  EXPECT_THAT(programs(files), ElementsAre("sum.c util.h"));
  EXPECT_THAT(match(files).at(0).repairs, testing::IsSupersetOf({"sum (1).c.txt was read as sum.c.",
                                                                 "Util-2.h was read as util.h."}));
}

TEST_F(Matching, OfTwoCopiesTheLaterUploadIsUsedAndATieIsADoubt) {
  classroom::Upload copies =
      upload({{"sum/main.c", c_main}, {"sum/a.h", "old"}, {"sum/a-1.h", "new"}});
  EXPECT_THAT(match_uploads({copies}).at(0).read().files, Contains(File{"a.h", "old"}));
  EXPECT_THAT(lines_of(found.doubts),
              ElementsAre(HasSubstr("a.h was used, and not its copy a-1.h")));
  copies.items[2].serial = 1;
  EXPECT_THAT(match_uploads({copies}).at(0).read().files, Contains(File{"a.h", "new"}));
  EXPECT_THAT(found.doubts, IsEmpty());
}

TEST_F(Matching, ARefusedOrOversizedSourceIsAHandInThatSaysWhy) {
  classroom::Upload files = upload({{"sum.c", c_main}});
  files.items[0].content->size = gib(1);
  EXPECT_THAT(match_uploads({files}).at(0).read().refusal, HasSubstr("larger than"));
  files.items[0].refuse("is a link");
  EXPECT_EQ(match_uploads({files}).at(0).read().refusal, "sum.c is a link");
}

TEST_F(Matching, LeftoversAreListedAndThoseThatMayBeWorkAreDoubts) {
  EXPECT_THAT(programs({{"sum.c", c_main},
                        {"old/sum.c", c_main},
                        {"exx1.c", c_main},
                        {"sum.c~", c_main},
                        {"notes.pdf", ""},
                        {"README.md", ""},
                        {"._sum.c.dSYM", ""}}),
              ElementsAre("sum.c"));
  EXPECT_THAT(lines_of(found.doubts),
              ElementsAre("ada/old/sum.c: another file for sum, nearer the top, is judged",
                          "ada/exx1.c: matches no problem. Did you mean 'ex-1'?"));
  EXPECT_THAT(lines_of(found.unmatched),
              ElementsAre("ada/notes.pdf: matches no problem",
                          HasSubstr("sum.c~: taken for a backup"), HasSubstr("is hidden")));
  match({{"notes.pdf", ""}});
  EXPECT_THAT(lines_of(found.doubts), ElementsAre(HasSubstr("but no source file")));
}

class Attempts : public Matching {
 protected:
  /// Hands in these files one after the other, and returns the attempts that are left.
  std::vector<size_t> kept(course::AttemptRule rule, const std::vector<std::string>& files,
                           size_t first_too_late = 99) {
    std::vector<classroom::Upload> uploads;
    uploads.reserve(files.size());
    for (const std::string& name : files) uploads.push_back(upload({{name, c_main}}));
    match_uploads(uploads);
    std::vector<HandIn>& candidates = found.students[0].candidates[0];
    for (HandIn& hand_in : candidates) hand_in.is_too_late = hand_in.attempt >= first_too_late;
    classroom::choose_attempts(found, graded, rule);
    std::vector<size_t> attempts(candidates.size());
    std::ranges::transform(candidates, attempts.begin(), &HandIn::attempt);
    return attempts;
  }
};

TEST_F(Attempts, TheRuleChoosesAndTheOthersAreListed) {
  const std::vector<std::string> three{"sum.c", "sum.cpp", "sum.py"};
  EXPECT_THAT(kept(course::AttemptRule::best, three), ElementsAre(0, 1, 2));
  EXPECT_THAT(kept(course::AttemptRule::first, three), ElementsAre(0));
  EXPECT_THAT(kept(course::AttemptRule::latest, three), ElementsAre(2));
  EXPECT_THAT(lines_of(found.unmatched), ElementsAre("ada/sum.c: another attempt at sum counts",
                                                     "ada/sum.cpp: another attempt at sum counts"));
  EXPECT_THAT(found.students[0].candidates[0][0].repairs,
              ElementsAre("The latest of 3 attempts counts."));
}

TEST_F(Attempts, NeitherAReportNorWhatIsTooLateReplacesAProgram) {
  EXPECT_THAT(kept(course::AttemptRule::latest, {"sum.c", "sum.pdf"}), ElementsAre(0));
  EXPECT_THAT(kept(course::AttemptRule::latest, {"sum.c", "sum.c", "sum.c"}, 2), ElementsAre(1));
  EXPECT_THAT(kept(course::AttemptRule::latest, {"sum.c", "sum.c"}, 0), ElementsAre(1));
}

}  // namespace
}  // namespace judge::test
