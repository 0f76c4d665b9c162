#include <gmock/gmock.h>

#include <array>
#include <map>

#include "package/load.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using PackageFiles = std::map<std::string, std::string>;

/// The files, with one test in each of the folders secret/a and secret/b.
Problem load_with_two_folders(const PackageFiles& files) {
  const Scratch package;
  for (const char* name : {"a/1.in", "a/1.ans", "b/1.in", "b/1.ans"}) {
    package.write(fs::path("data/secret") / name, "");
  }
  for (const auto& [name, text] : files) package.write(name, text);
  return package::load_problem({.id = "p", .path = package.path()}, {});
}

void expect_errors(const PackageFiles& sound,
                   const std::vector<std::array<std::string, 3>>& mistakes) {
  load_with_two_folders(sound);
  for (const auto& [name, text, expected] : mistakes) {
    PackageFiles files = sound;
    files[name] = text;
    EXPECT_THAT(error_of([&] { load_with_two_folders(files); }), HasSubstr(expected));
  }
}

TEST(IcpcVersions, EachHasItsOwnRuleForTheTimeLimit) {
  for (const char* version : {"", "legacy", "legacy-icpc", "2023-07", "2025-09-draft", "2025-09"}) {
    const Problem problem = load_with_two_folders(
        {{"problem.yaml", std::string("problem_format_version: ") + version}});
    EXPECT_EQ(problem.time_rule.above_accepted, *version == '2' ? 2 : 5) << version;
    EXPECT_EQ(problem.tests.at(0).group, *version == '2' ? "secret" : "secret/a") << version;
    EXPECT_TRUE(problem.awaits_time_limit);
  }
}

TEST(IcpcVersions, LegacyFlagsAreInheritedAndMayNameTheirValidator) {
  const Problem problem = load_with_two_folders(
      {{"problem.yaml", "validation: custom\nvalidator_flags: all\n"},
       {"output_validators/v/v.py", ""},
       {"input_format_validators/old.py", "#!/usr/bin/python2\n"},
       {"data/testdata.yaml", "output_validator_flags: x y\ninput_validator_flags: n=1\n"},
       {"data/secret/b/testdata.yaml",
        "output_validator_flags:\ninput_validator_flags: {name: old, flags: n=2}\n"}});
  EXPECT_THAT(problem.tests.at(0).checker_args, ElementsAre("all", "x", "y"));
  EXPECT_THAT(problem.tests.at(1).checker_args, ElementsAre("all"));
  EXPECT_EQ(problem.tests.at(0).validator_args, (package::ValidatorArgs{{"", {"n=1"}}}));
  EXPECT_EQ(problem.tests.at(1).validator_args, (package::ValidatorArgs{{"old", {"n=2"}}}));
  EXPECT_EQ(problem.input_validators.at(0).language, "python2");
}

TEST(IcpcVersions, MistakesInALegacyPackageAreNamed) {
  expect_errors(
      {{"problem.yaml", "type: scoring\n"}},
      {{"problem.yaml", "validation: custom", "1:13: this needs an output validator"},
       {"problem.yaml", "validation: custom score", "but this problem is pass-fail"},
       {"problem.yaml", "validation: costum", "Did you mean 'custom'?"},
       {"output_validators/v.py", "", "Write 'validation: custom'"},
       {"data/test_group.yaml", "", "a legacy package has no such file"},
       {"data/testdata.yml", "", "Rename it to testdata.yaml"},
       {"data/testdata.yaml", "on_reject: stop", "unknown choice 'stop'"},
       {"data/testdata.yaml", "range: 9 1", "this is not a range"},
       {"data/testdata.yaml", "grader_flags: mni", "1:1: the default grader has no flag 'mni'"},
       {"data/testdata.yaml", "grading: custom", "graders/ holds none"},
       {"data/testdata.yaml", "scoring: {score: 1}", "a draft of the format"},
       {".timelimit", "2s", ".timelimit:1: '2s' cannot be a limit"},
       {"domjudge-problem.ini", "\ntime_limit = 2", "ini:2: unknown key 'time_limit'"},
       {"domjudge-problem.ini", "special_compare = float", "a program on a DOMjudge server"}});
}

TEST(IcpcVersions, SettingsInTheTopFolderArePassedOverOnlyBesideThoseInTheRightPlace) {
  expect_errors({{"problem.yaml", ""}}, {{"testdata.yaml", "", "Move it to data/testdata.yaml"}});
  const Problem problem = load_with_two_folders(
      {{"problem.yaml", ""},
       {"testdata.yaml", "output_validator_flags: case_sensitive"},
       {"data/testdata.yaml", "output_validator_flags: space_change_sensitive"}});
  EXPECT_THAT(problem.warnings, testing::Contains(HasSubstr("testdata.yaml is not used")));
  EXPECT_THAT(problem.tests.at(0).checker_args, ElementsAre("space_change_sensitive"));
}

TEST(IcpcVersions, MistakesInScoredGroupsAreNamed) {
  const std::string first = "data/secret/a/test_group.yaml";
  PackageFiles sound = {{"problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n"},
                        {first, "max_score: 40"},
                        {"data/secret/b/test_group.yaml", "max_score: 60"}};
  expect_errors(sound,
                {{first, "", "the group 'secret/a' has no max_score"},
                 {first, "max_score: -1", "cannot be worth '-1'"},
                 {first, "max_score: 41", "the groups come to 101"},
                 {first, "score_aggregation: avg", "unknown rule 'avg'"},
                 {first, "{max_score: 40, require_pass: secret/b}", "no earlier group is called"},
                 {"data/secret/c/test_group.yaml", "max_score: 0", "'secret/c' has no tests"},
                 {"data/sample/test_group.yaml", "max_score: 5", "no meaning in this folder"},
                 {"graders/g.py", "", "belongs to the legacy format"}});
  sound[first] = "max_score: 30";
  EXPECT_THAT(load_with_two_folders(sound).warnings,
              ElementsAre(HasSubstr("90 counts as full marks")));
  sound.erase(first);
  EXPECT_THAT(error_of([&] { load_with_two_folders(sound); }),
              HasSubstr("a/1.in: this test is in no group"));
}

}  // namespace
}  // namespace judge::test
