// The warning that a program which prints a constant would earn much of the credit.

#include "base/strings.hpp"
#include "tests/cli/authoring/verify_fixture.hpp"

namespace judge::test::verified {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class VerifyConstant : public Verify {
 protected:
  /// Each word is "group/answer". The input of the nth test is n.
  void set_tests(const std::string& words, const std::string& credit) {
    set_package({metadata("limits: {time_limit: 1}\n")});
    size_t number = 0;
    for (const std::string& word : split_words(words)) {
      const std::vector<std::string> parts = split(word, '/');
      const std::string base = "data/secret/" + parts[0] + "/" + std::to_string(++number);
      add({{base + ".in", std::to_string(number) + "\n"}, {base + ".ans", parts[1] + "\n"}});
    }
    scratch.write("judge.yaml", "problems: {p: {path: p, credit: " + credit + "}}\n");
  }

  /// The share that verify warns of, or 0. It must be what such a program really gets.
  double share() const {
    const Json constant = verify()["constant_output"];
    if (constant.is_null()) return 0;
    const Json run = judge("print(" + constant["output"].dump() + ")\n");
    EXPECT_NEAR(run["score"].get<double>(), constant["share"].get<double>() * 100, 1e-9);
    return constant["share"];
  }
};

TEST_F(VerifyConstant, NamesTheShareTheOutputAndTheRemedyAndIsNoError) {
  change({{"data/secret/3.in", "1 9\n"}, {"data/secret/3.ans", "9 1\n"}});
  EXPECT_TRUE(verify()["constant_output"].is_null());
  scratch.write("judge.yaml", "problems: {p: {path: p, credit: per-test}}\n");
  const CommandResult result = run_judge(scratch, {"verify", "p"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, AllOf(HasSubstr("warning: p: a program that only prints '9 1' would "
                                             "pass 2 of 4 tests and earn 67% of the credit"),
                                   HasSubstr("Add tests with other answers")));
}

TEST_F(VerifyConstant, FollowsTheCredit) {
  const std::string tests = "a/NO a/no a/NO a/YES b/NO b/NO b/NO b/YES";
  set_tests(tests, "per-test");
  EXPECT_EQ(share(), 0.75);
  set_tests(tests, "{a: 1, b: 1}");
  EXPECT_EQ(share(), 0);
  set_tests(tests, "all-or-nothing");
  EXPECT_EQ(share(), 0);
  set_tests("a/5 a/5 a/5 a/6 b/7 b/7", "{a: 3, b: 2}");
  EXPECT_EQ(share(), 0.4);
}

TEST_F(VerifyConstant, DifferentAnswersAreNoCause) {
  set_tests("a/11 a/12 a/13", "per-test");
  EXPECT_EQ(share(), 0);
}

TEST_F(VerifyConstant, FollowsATolerance) {
  set_tests("a/0.501 a/0.502 a/0.503 a/9.5", "per-test");
  EXPECT_EQ(share(), 0);
  add({{"data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.01]\n"}});
  EXPECT_EQ(share(), 0.75);
}

TEST_F(VerifyConstant, FollowsAPackagesOwnScoring) {
  set_tests("a/4 a/4 b/4 b/5", "per-test");
  fs::remove(scratch / "judge.yaml");
  add({{"problem.yaml", version + identity + "type: scoring\nlimits: {time_limit: 1}\n"},
       {"data/secret/a/test_group.yaml", "max_score: 35\n"},
       {"data/secret/b/test_group.yaml", "max_score: 65\n"}});
  EXPECT_EQ(share(), 0.35);
}

TEST_F(VerifyConstant, AsksThePropertyChecker) {
  // Any divisor will do, and no answer says 1.
  set_tests("a/1 a/2 a/3 a/4 a/5", "all-or-nothing");
  add({{"data/secret/a/1.in", "6\n"},
       {"data/secret/a/1.ans", "6\n"},
       {"output_validator/check.c", R"(#include <stdio.h>
int main(int argc, char** argv) {
  long n, d; char c;
  fscanf(fopen(argv[1], "r"), "%ld", &n);
  return scanf("%ld %c", &d, &c) == 1 && d > 0 && n % d == 0 ? 42 : 43;
})"}});
  EXPECT_EQ(share(), 1);
  EXPECT_THAT(findings(), HasSubstr("only prints '1' would pass 5 of 5 tests"));
}

}  // namespace
}  // namespace judge::test::verified
