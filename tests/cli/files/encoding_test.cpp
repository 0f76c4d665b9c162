#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "tests/cli/packed.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

class EncodingKey : public SumProblem {
 protected:
  /// Judges a fixture's program, which is in GBK, on its problem.
  Json run_fixture(const std::string& name, const std::string& settings) const {
    fs::copy(source_folder() / "tests/fixtures/gbk" / name, scratch.path(),
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    scratch.write("judge.yaml", settings);
    return run_judge(scratch, {"run", "p", "a.c", "--json"}).json();
  }
};

TEST_F(EncodingKey, SettlesASourceThatIsTooShortToGuess) {
  EXPECT_THAT(run_fixture("source", "").dump(), testing::HasSubstr("'encoding' in judge.yaml"));
  EXPECT_THAT(run_fixture("source", "encoding: GBK\n"), Is("AC", "the encoding GBK"));
}

TEST_F(EncodingKey, ConvertsAnAnswerWhoseCachedResultWasWrong) {
  EXPECT_THAT(run_fixture("answer", ""),
              Is("WA", "p/1.ans, which is not UTF-8. State the tests' encoding in judge.yaml"));
  EXPECT_THAT(run_fixture("answer", "encoding: GBK\n"), Is("AC"));
  EXPECT_THAT(run_fixture("answer", "encoding: BIG5\nproblems:\n  p: {path: p, encoding: GBK}\n"),
              Is("AC"));
}

TEST_F(EncodingKey, IsNamedToTheTeacherWhereARejectionMayComeFromItsLack) {
  run_fixture("answer", "");
  scratch.write("class/ada/p.c", scratch.read("a.c"));
  const auto doubts = [&] {
    return run_judge(scratch, {"grade", "class", "--problem", "p", "--json"})
        .json()["needs_a_look"];
  };
  const Json listed = doubts();
  ASSERT_EQ(listed.size(), 2U);
  for (const Json& entry : listed) {
    EXPECT_EQ(entry["students"], Json::array({"ada"}));
    EXPECT_THAT(entry["reason"].get<std::string>(), testing::HasSubstr("'encoding: GBK'"));
  }
  scratch.write("judge.yaml", "encoding: GBK\n");
  EXPECT_THAT(doubts(), testing::IsEmpty());
}

TEST_F(EncodingKey, HoldsForTheSourceOnAPageAndInItsCopy) {
  scratch.write("judge.yaml", "problems: {sum: {path: sum, encoding: CP850}}\n");
  scratch.write("class/ada/sum.py", *from_utf8("# Jörg\n", "CP850") + std::string(sum_in_python));
  run_judge(scratch, {"grade", "class"});
  for (const char* file : {"graded/feedback/ada.html", "graded/sources/sum/ada/sum.py"}) {
    EXPECT_THAT(scratch.read(file), testing::HasSubstr("# Jörg")) << file;
  }
}

TEST_F(EncodingKey, APythonSourceThatNamesItsEncodingIsDecodedOnce) {
  scratch.write("p/1.in", "1\n");
  scratch.write("p/1.ans", "偶数\n");
  for (const std::string head : {"#coding=gbk\r\n", "#!/usr/bin/python\n# -*- coding: GBK -*-\n"}) {
    scratch.write("a.py", *from_utf8(head + "print('偶数')  # 输出\n", "GBK"));
    for (const char* settings : {"", "encoding: GBK\n"}) {
      scratch.write("judge.yaml", settings);
      EXPECT_THAT(run_judge(scratch, {"run", "p", "a.py", "--json"}).json(), Is("AC")) << head;
    }
  }
}

TEST_F(EncodingKey, AProgramThatWorksOnLegacyBytesIsNotRejectedInSilence) {
  scratch.write("judge.yaml", "encoding: GBK\n");
  scratch.write("p/1.in", *from_utf8("偶数\n", "GBK"));
  scratch.write("p/1.ans", "5\n");
  scratch.write("a.py", "print(len(open(0, 'rb').read()))\n");
  EXPECT_THAT(run_judge(scratch, {"run", "p", "a.py", "--json"}).json(),
              Is("WA", "got as UTF-8 and not as GBK"));
  scratch.write("p/1.in", "1\n");
  scratch.write("p/1.ans", "偶数\n");
  scratch.write("a.py", "open(1, 'wb').write('偶数'.encode('gbk'))\n");
  EXPECT_THAT(run_judge(scratch, {"run", "p", "a.py", "--json"}).json(),
              Is("WA", "printed bytes that are not UTF-8"));
  // This is how such bytes are shown, but it is plain ASCII.
  scratch.write("a.py", "print(r'\\xC5\\xBC')\n");
  const Json plain = run_judge(scratch, {"run", "p", "a.py", "--json"}).json();
  EXPECT_EQ(plain["verdict"], "WA");
  EXPECT_THAT(plain.dump(), testing::Not(testing::HasSubstr("not UTF-8")));
}

TEST_F(EncodingKey, HoldsForAChecker) {
  const std::string checker = "exit(42 if input() == '偶数' else 43)\n";
  scratch.write("judge.yaml", "encoding: GBK\n");
  scratch.write("p/problem.yaml", "problem_format_version: 2025-09\n");
  scratch.write("p/output_validator/check.py", from_utf8(checker, "GBK").value());
  scratch.write("p/data/secret/1.in", "");
  scratch.write("p/data/secret/1.ans", "");
  scratch.write("a.py", "print('偶数')\n");
  EXPECT_THAT(run_judge(scratch, {"run", "p", "a.py", "--json"}).json(), Is("AC"));
}

TEST_F(EncodingKey, HasGeneratedTestsMadeAgain) {
  scratch.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n");
  scratch.write("p/generators/tests.yaml", "cases:\n  - {name: word, generator: word.py}\n");
  scratch.write("p/generators/word.py", "open(1, 'wb').write(b'\\xC5\\xBC\\xCA\\xFD\\n')\n");
  scratch.write("p/submissions/accepted/size.py", "print(len(open(0, 'rb').read()))\n");
  for (const char* settings : {"", "encoding: GBK\n"}) {
    scratch.write("judge.yaml", settings);
    EXPECT_THAT(run_judge(scratch, {"run", "p", "p/submissions/accepted/size.py", "--json"}).json(),
                Is("AC"));
  }
}

TEST_F(EncodingKey, HoldsForARosterAndForNamesInAZip) {
  const auto only_name = [&](const std::string& encoding, const std::string& folder,
                             const std::string& roster) {
    scratch.write("judge.yaml", "encoding: " + encoding + "\nproblems: {sum: {path: sum}}\n");
    scratch.write("roster.csv", from_utf8(roster, encoding).value());
    scratch.write("class.zip", packed("class.zip", {{*from_utf8(folder + "/sum.py", encoding),
                                                     std::string(sum_in_python)}}));
    const Json result =
        run_judge(scratch, {"grade", "class.zip", "--roster", "roster.csv", "--json"}).json();
    EXPECT_THAT(result["needs_a_look"], testing::IsEmpty());
    EXPECT_EQ(result["students"].size(), 1U);
    return result["students"][0]["name"];
  };
  EXPECT_EQ(only_name("CP850", "7", "id,name\n7,Jörg Núñez\n"), "Jörg Núñez");
  EXPECT_EQ(only_name("Shift_JIS", "能登", "id,name\n7,能登\n"), "能登");
}

}  // namespace
}  // namespace judge::test
