// judge stress on whole packages: those in tests/fixtures/, and the bundled problems.

#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace judge::test {
namespace {

Json stress_json(const Scratch& scratch, const fs::path& package, const std::string& solution,
                 int status, const std::vector<std::string>& options = {}) {
  std::vector<std::string> args{"stress", package, package / "submissions" / solution, "--json"};
  args.insert(args.end(), options.begin(), options.end());
  const CommandResult result = run_judge(scratch, args);
  EXPECT_EQ(result.status, status) << solution << "\n" << result;
  return result.json();
}

struct FixturePackage {
  std::string name;
  std::string mistake;
  std::string smallest;
};

void PrintTo(const FixturePackage& package, std::ostream* stream) { *stream << package.name; }

class StressFixture : public testing::TestWithParam<FixturePackage> {};

TEST_P(StressFixture, GeneratesPassesTheReferenceAndShrinksTheMistake) {
  const auto& [name, mistake, smallest] = GetParam();
  const Scratch scratch;
  fs::copy(source_folder() / "tests/fixtures" / name, scratch / name, fs::copy_options::recursive);
  fs::remove_all(scratch / name / "data/secret");
  const std::string wrong = "wrong_answer/" + mistake;

  const Json passed = stress_json(scratch, name, "accepted/reference.c", 0, {"--runs", "250"});
  EXPECT_EQ(passed["runs"], 250);
  const Json failed = stress_json(scratch, name, wrong, 1, {"-j", "1"});
  EXPECT_EQ(failed["verdict"], "WA");
  EXPECT_EQ(failed["counterexample"]["input"], smallest);
  EXPECT_FALSE(fs::exists(scratch / name / "data/secret"));

  const std::string lock = scratch.read(name + "/generators/tests.lock");
  const CommandResult generated = run_judge(scratch, {"gen", name});
  EXPECT_EQ(generated.status, 0) << generated;
  EXPECT_EQ(scratch.read(name + "/generators/tests.lock"), lock);
  // Neither the data on disk nor the number of jobs has a say.
  EXPECT_EQ(stress_json(scratch, name, wrong, 1, {"-j", "5"}), failed);
}

INSTANTIATE_TEST_SUITE_P(
    , StressFixture,
    testing::Values(FixturePackage{"paths", "first_found.c", "3 3\n1 2 1\n1 3 3\n2 3 1\n"},
                    FixturePackage{"tree", "only_raises.c", "1 2\n2\n1 1 1\n2 1 1\n"},
                    FixturePackage{"grid", "wraps_around.c", "2 2\n.S\nT.\n"},
                    FixturePackage{"string", "falls_back_once.c", "aaba\naa\n"},
                    FixturePackage{"cases", "no_reset.c", "2\n1\n1\n1\n0\n"}),
    testing::PrintToStringParamName());

class StressBundled : public testing::Test {
 protected:
  Json stress(const std::string& problem, const std::string& solution, int status,
              const std::vector<std::string>& options = {}) const {
    return stress_json(scratch, source_folder() / "problems" / problem, solution, status, options);
  }

  /// An exhaustive test meets the true minimum first.
  void expect_true_minima(const std::string& problem) const {
    const auto mistakes =
        list_folder(source_folder() / "problems" / problem / "submissions/wrong_answer");
    ASSERT_GE(mistakes.size(), 4U);
    for (const fs::directory_entry& mistake : mistakes) {
      const Json shrunk = stress(problem, mistake.path(), 1)["counterexample"];
      const Json least = stress(problem, mistake.path(), 1, {"--exhaustive"})["counterexample"];
      EXPECT_EQ(shrunk["input"], least["input"]) << mistake;
      EXPECT_THAT(shrunk.value("message", ""), testing::HasSubstr("(rule: ")) << mistake;
    }
  }

  Scratch scratch;
};

TEST_F(StressBundled, VarlenMistakesShrinkToTheirMinima) {
  for (const auto& [mistake, least] : std::vector<std::pair<std::string, std::uint64_t>>{
           {"wrong_answer/floating_point.c", (1ULL << 53) + 1},
           {"wrong_answer/int32.c", 1ULL << 32},
           {"run_time_error/stoi.cpp", 1ULL << 31},
           {"wrong_answer/high_group_first.c", 128},
           {"wrong_answer/top_bit_always.c", 128},
           {"wrong_answer/extra_group.c", 64},
           {"wrong_answer/lower_case.c", 10},
           {"wrong_answer/no_padding.c", 0},
           {"wrong_answer/nothing_for_zero.c", 0}}) {
    EXPECT_EQ(stress("varlen", mistake, 1)["counterexample"]["input"], std::to_string(least) + "\n")
        << mistake;
  }
}

TEST_F(StressBundled, TruncbinMistakesShrinkToTheirMinima) { expect_true_minima("truncbin"); }

TEST_F(StressBundled, BucketsMistakesShrinkToTheirMinima) { expect_true_minima("buckets"); }

TEST_F(StressBundled, VarlenIsTooLargeToExhaust) {
  const Json refusal = stress("varlen", "accepted/reference.cpp", 2, {"--exhaustive"});
  EXPECT_THAT(refusal["error"].value("message", ""),
              testing::HasSubstr("1,000,000,000,000,000,001 inputs"));
}

}  // namespace
}  // namespace judge::test
