#include "package/load.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class IcpcPackage : public testing::Test {
 protected:
  IcpcPackage() {
    describe("");
    add_tests({"sample/1"});
  }

  fs::path write(const std::string& name, std::string_view text = "") {
    return folder.write("p/" + name, text);
  }
  void describe(const std::string& keys) {
    write("problem.yaml", "problem_format_version: 2025-09\n" + keys);
  }
  void add_tests(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      write("data/" + name + ".in");
      write("data/" + name + ".ans");
    }
  }
  void link(const std::string& name, const fs::path& target) {
    fs::create_directories((entry.path / name).parent_path());
    fs::create_symlink(target, entry.path / name);
  }
  Problem load(package::SecretTests secret = package::SecretTests::load) {
    return package::load_problem(entry, course, secret);
  }
  std::string error() {
    return error_of([&] { package::require_tests(load()); });
  }
  std::vector<std::string> each_test(std::string package::Test::*field) {
    std::vector<std::string> values;
    for (const package::Test& test : load().tests) values.push_back(test.*field);
    return values;
  }

  Scratch folder;
  Course course;
  CourseProblem entry{.id = "p", .path = folder / "p"};
};

TEST_F(IcpcPackage, NeedsOnlyItsVersionAndTakesTheCoursesLimits) {
  course.limits = {std::chrono::seconds(3), mib(64), mib(1)};
  add_tests({"secret/1"});
  const Problem problem = load();
  EXPECT_EQ(problem.title, "p");
  EXPECT_EQ(problem.limits.time, std::chrono::seconds(3));
  EXPECT_EQ(problem.limits.memory, mib(64));
  EXPECT_FALSE(problem.checker);
  EXPECT_FALSE(problem.code_limit);
  EXPECT_EQ(problem.reference(), nullptr);
  EXPECT_THAT(problem.warnings, IsEmpty());
}

TEST_F(IcpcPackage, StatesLimitsInTheStandardsUnits) {
  describe(
      "name: {sv: Summa, en: Sum}\ntype: [pass-fail]\nlanguages: [c, python3]\n"
      "limits: {time_limit: 0.25, memory: 512, output: 16, code: 64, compilation_time: 5,\n"
      "  compilation_memory: 100, validation_time: 7, validation_memory: 200,\n"
      "  validation_output: 2, time_resolution: 0.25}\n");
  const Problem problem = load();
  EXPECT_EQ(problem.title, "Sum");
  EXPECT_THAT(problem.languages, ElementsAre("c", "python3"));
  EXPECT_EQ(problem.limits.time, std::chrono::milliseconds(250));
  EXPECT_EQ(problem.limits.memory, mib(512));
  EXPECT_EQ(problem.limits.output, mib(16));
  EXPECT_EQ(problem.code_limit, kib(64));
  EXPECT_EQ(problem.compile_limits.time, std::chrono::seconds(5));
  EXPECT_EQ(problem.compile_limits.memory, mib(100));
  EXPECT_EQ(problem.checker_limits.time, std::chrono::seconds(7));
  EXPECT_EQ(problem.checker_limits.memory, mib(200));
  EXPECT_EQ(problem.checker_limits.output, mib(2));
}

TEST_F(IcpcPackage, TestsRunInLexicographicOrderOfTheirNames) {
  add_tests({"secret/2", "secret/10", "secret/a-b", "secret/a", "secret/g-2/1", "secret/g/1",
             "invalid_input/1"});
  EXPECT_THAT(each_test(&package::Test::name),
              ElementsAre("sample/1", "secret/10", "secret/2", "secret/a", "secret/a-b",
                          "secret/g/1", "secret/g-2/1"));
}

TEST_F(IcpcPackage, OnlyAChildOfSecretWithSettingsIsAGroup) {
  add_tests({"sample/more/1", "secret/group/deep/1", "secret/plain/1"});
  write("data/secret/group/test_group.yaml");
  EXPECT_THAT(each_test(&package::Test::group),
              ElementsAre("sample", "sample", "secret/group", "secret"));
}

TEST_F(IcpcPackage, SettingsAreInheritedKeyByKeyAndReplacedWhole) {
  add_tests({"secret/g/1", "secret/g/2"});
  write("data/test_group.yaml", "output_validator_args: [case_sensitive]\n");
  write("data/secret/test_group.yaml", "args: [-n, 'a b']\n");
  write("data/secret/g/test_group.yaml", "output_validator_args: float_tolerance 1e-6\n");
  write("data/secret/g/2.yaml", "args: []\nfull_feedback: true\nhint: Think.\n");
  const fs::path extra = write("data/secret/g/2.files/words.in");
  const std::vector<package::Test> tests = load().tests;
  ASSERT_EQ(tests.size(), 3U);
  EXPECT_THAT(tests[0].checker_args, ElementsAre("case_sensitive"));
  EXPECT_THAT(tests[0].args, IsEmpty());
  EXPECT_TRUE(tests[0].full_feedback);
  EXPECT_THAT(tests[1].checker_args, ElementsAre("float_tolerance", "1e-6"));
  EXPECT_THAT(tests[1].args, ElementsAre("-n", "a b"));
  EXPECT_FALSE(tests[1].full_feedback);
  EXPECT_TRUE(tests[1].files.empty());
  EXPECT_THAT(tests[2].args, IsEmpty());
  EXPECT_TRUE(tests[2].full_feedback);
  EXPECT_EQ(tests[2].files, fs::canonical(extra.parent_path()));
}

TEST_F(IcpcPackage, WhatLooksLikeATestButIsNotJudgedDrawsAWarning) {
  add_tests({"secret/.hidden", "secret/my test", "secret/-1", "tests/1"});
  write("data/secret/lone.ans");
  write("data/secret/input2.txt");
  write("check.cpp");
  write("data/sample/1.in.statement");
  const Problem problem = load();
  EXPECT_EQ(problem.tests.size(), 1U);
  EXPECT_THAT(
      problem.warnings,
      ElementsAre(HasSubstr("check.cpp is not used"), HasSubstr("data/tests is not judged"),
                  HasSubstr("-1.in and 1 more are not judged"), HasSubstr("lone.ans is not judged"),
                  HasSubstr("input2.txt is not judged"),
                  HasSubstr("verdict rests on the samples alone")));
}

TEST_F(IcpcPackage, AnInputWithoutAnAnswerIsAnError) {
  write("data/secret/7.in");
  EXPECT_THAT(error(), HasSubstr("secret/7.in: this input has no answer\n  Put the expected"));
  write("data/secret/7.out");
  EXPECT_THAT(error(), HasSubstr("rename it to 7.ans"));
}

TEST_F(IcpcPackage, WithARecipeItLoadsBeforeItsSecretDataIsWhole) {
  const fs::path recipe = write("generators/tests.yaml");
  const fs::path schema = write("generators/input.yaml");
  entry.credit = {.kind = course::Credit::Kind::per_group, .weights = {{"secret/g", 1}}};
  EXPECT_THAT(error(), HasSubstr("has a recipe, but no secret tests"));
  write("data/secret/g/1.in");
  write("data/secret/test_group.yaml", "args: [x]\n");
  const Problem problem = load(package::SecretTests::leave_out);
  EXPECT_EQ(problem.tests.size(), 1U);
  EXPECT_EQ(problem.recipe, fs::canonical(recipe));
  EXPECT_EQ(problem.schema, fs::canonical(schema));

  const std::vector<package::Test> planned =
      package::plan_tests(problem, {"secret/g/1", "secret/new/2"});
  ASSERT_EQ(planned.size(), 2U);
  EXPECT_EQ(planned[1].answer, problem.folder / "data/secret/new/2.ans");
  EXPECT_THAT(planned[1].args, ElementsAre("x"));
}

TEST_F(IcpcPackage, WithoutTestsItCannotBeJudged) {
  fs::remove_all(entry.path / "data");
  EXPECT_THAT(error(), HasSubstr("this problem has no tests"));
}

TEST_F(IcpcPackage, LinksInsideItAreFollowed) {
  link("data/secret/copy", "../sample");
  link("data/secret/1.in", "../sample/1.in");
  link("data/secret/1.ans", "../sample/1.ans");
  write("output_validator/check.py");
  link("output_validator/.#check.py", "an editor's lock");
  EXPECT_THAT(each_test(&package::Test::name),
              ElementsAre("sample/1", "secret/1", "secret/copy/1"));
}

TEST_F(IcpcPackage, NoLinkMayLeaveIt) {
  const fs::path outside = folder.write("private/file", "");
  for (const char* name : {"data/secret/1.in", "data/sample/1.files/deep/.x", "generators",
                           "output_validator/lib/a.h", "submissions/accepted/a.c"}) {
    link(name, outside);
    EXPECT_THAT(error(), HasSubstr(std::string(name) + ": this link leaves the package"));
    fs::remove(entry.path / name);
  }
}

TEST_F(IcpcPackage, BrokenLinksLoopsAndPipesAreErrors) {
  link("data/secret/up", "..");
  EXPECT_THAT(error(), HasSubstr("up: this link leads to a folder that holds it"));
  fs::remove(entry.path / "data/secret/up");
  link("data/secret/a/to_b", "../b");
  link("data/secret/b/to_a", "../a");
  EXPECT_THAT(error(), HasSubstr("this link leads nowhere"));
  ASSERT_EQ(::mkfifo((entry.path / "data/sample/2.in").c_str(), 0600), 0);
  EXPECT_THAT(error(), HasSubstr("2.in: this is neither a regular file nor a folder"));
}

TEST_F(IcpcPackage, TheValidatorIsItsFolderOrTheOnlyFolderInIt) {
  write("output_validator/.gitkeep");
  EXPECT_THAT(error(), HasSubstr("not a folder with a program in it"));
  write("output_validator/inner/check.cpp");
  EXPECT_EQ(load().checker.value_or(package::ProgramSource()).path.filename(), "inner");
  write("output_validator/main.cpp");
  EXPECT_EQ(load().checker.value_or(package::ProgramSource()).path.filename(), "output_validator");
}

TEST_F(IcpcPackage, SolutionsAreFiledAndDescribedByPatterns) {
  write("submissions/accepted/a.py");
  write("submissions/accepted/b/Solver.java");
  write("submissions/wrong_answer/c.py");
  write("input_validators/bounds.py");
  EXPECT_EQ(load().reference()->source.name, "accepted/a.py");
  write("submissions/submissions.yaml",
        "'{accepted, other}/b': {model_solution: true, entrypoint: Solver}\n"
        "wrong_answer: {language: python2, sample: {permitted: [AC]}}\n"
        "'*.py': {language: never}\n");
  const Problem problem = load();
  ASSERT_EQ(problem.solutions.size(), 3U);
  EXPECT_EQ(problem.reference()->source.entry_point, "Solver");
  EXPECT_EQ(problem.solutions[0].source.language, "");
  EXPECT_EQ(problem.solutions[2].source.language, "python2");
  EXPECT_EQ(problem.solutions[2].folder, "wrong_answer");
  ASSERT_EQ(problem.input_validators.size(), 1U);
  EXPECT_EQ(problem.input_validators[0].name, "input_validators/bounds.py");
}

TEST_F(IcpcPackage, WhatIsWrongOrUnsupportedInProblemYamlIsNamed) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"nmae: x", "problem.yaml:2:1: unknown key 'nmae'"},
      {"limits: {time: 1}", "unknown key 'time'"},
      {"limits: {time_limit: 2s}", "Write a number of seconds"},
      {"limits: {memory: 0}", "'0' cannot be a limit"},
      {"type: [scoring, pass-fail]", "cannot be both"},
      {"type: submit-answer", "submit-answer problems are not supported"},
      {"type: pass-fail interactive", "2:7: this needs an output validator"},
      {"limits: {time_multipliers: {ac_to_time_limit: 0.5}}", "a multiplier cannot be 0.5"},
      {"type: passfail", "Did you mean 'pass-fail'?"}};
  for (const auto& [keys, expected] : mistakes) {
    describe(keys);
    EXPECT_THAT(error(), HasSubstr(expected));
  }
  write("problem.yaml", "constants: {n: 1}\n");
  EXPECT_THAT(error(), HasSubstr("write 'problem_format_version: 2025-09'"));
  write("problem.yaml", "problem_format_version: 2025-9\n");
  EXPECT_THAT(error(), HasSubstr("Did you mean '2025-09'?"));
  fs::remove(entry.path / "problem.yaml");
  EXPECT_THAT(error(), HasSubstr("has no problem.yaml"));
  EXPECT_THAT(error(), HasSubstr("the one line 'problem_format_version: 2025-09'"));
  write("problem.yaml", "problem_format_version: 2025-09\n");
  EXPECT_NO_THROW(package::load_problem(entry, course));
}

TEST_F(IcpcPackage, FilesThatWouldChangeVerdictsAreNeverIgnored) {
  course = course::load_course({}, folder.path());
  const std::array<const char*, 3> files[] = {
      {"include/driver.cpp", "", "this file is in no language's folder"},
      {"include/python/main.py", "", "Rename the folder to python3"},
      {"static_validator/a.py", "", "static validators are not supported"},
      {"output_validators/a/a.py", "", "belongs to the legacy format"},
      {"data/testdata.yaml", "output_validator_flags: x", "belongs to the legacy format"},
      {"data/secret/test_group.yaml", "max_score: 100", "is for scoring problems"},
      {"data/sample/1.yaml", "arg: [x]", "1.yaml:1:1: unknown key 'arg'"}};
  for (const auto& [name, text, expected] : files) {
    const fs::path path = write(name, text);
    EXPECT_THAT(error(), HasSubstr(expected));
    fs::remove(path);
  }
}

TEST_F(IcpcPackage, ConstantsAreFilledInBeforeSettingsAreParsed) {
  describe("constants: {eps: 1e-6, most: {value: 1000, tex: '10^3'}}\n");
  write("data/test_group.yaml", "args: [{{eps}}, {{most}}, {{most.tex}}, {{eps.value}}]");
  const Problem problem = load();
  EXPECT_THAT(problem.tests.at(0).args, ElementsAre("1e-6", "1000", "10^3", "1e-6"));
  EXPECT_EQ(
      package::with_constants("{{{most}}} {{other}} {{most.x}} {{most} {{", problem.constants),
      "{1000} {{other}} {{most.x}} {{most} {{");
  describe("constants: {max n: 1}\n");
  EXPECT_THAT(error(), HasSubstr(":2:13: 'max n' cannot be a constant's name"));
  describe("constants: {n: {tex: x}}\n");
  EXPECT_THAT(error(), HasSubstr("'value' is missing"));
}

TEST_F(IcpcPackage, ABanOnWritingFilesIsNamedAsNotEnforced) {
  add_tests({"secret/1"});
  describe("allow_file_writing: false\n");
  EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("allow_file_writing: false is not enforced")));
  describe("allow_file_writing: true\n");
  EXPECT_THAT(load().warnings, IsEmpty());
}

TEST_F(IcpcPackage, CreditMustNameItsGroupsOrFolders) {
  add_tests({"secret/small/1", "secret/large/1"});
  entry.credit = {course::Credit::Kind::per_group, {{"secret/smal", 1}}, {"judge.yaml", 4}};
  EXPECT_THAT(error(), AllOf(HasSubstr("judge.yaml:4: the problem 'p' has no test group"),
                             HasSubstr("secret/large, secret/small")));
  entry.credit.weights = {{"secret/small", 1}};
  EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("no weight to 1 test")));
  entry.credit.weights["secret/large"] = 0;
  EXPECT_THAT(load().warnings, IsEmpty());
}

TEST_F(IcpcPackage, APathThatIsNoFolderSaysWhatItIs) {
  entry.path = folder / "gone";
  EXPECT_THAT(error(), HasSubstr("the problem 'p' has no folder"));
  entry.path = folder.write("p.zip", "");
  EXPECT_THAT(error(), HasSubstr("p.zip"));
}

TEST_F(IcpcPackage, AMisnamedFileIsAnErrorThatGivesTheRightName) {
  const std::pair<std::string, const char*> files[] = {
      {"data/secret/Big.IN", "to Big.in."},
      {"data/secret/g/2.in.txt", "to 2.in."},
      {"data/sample/1.yml", "to 1.yaml."},
      {"data/test_group.yml", "to test_group.yaml."},
      {"data/secret/Test-Groups.yaml.txt", "to test_group.yaml."},
      {"data/secret/test group.yaml", "to test_group.yaml."},
      {"test_group.yaml", "to data/test_group.yaml"},
      {"output_validator.py", "to output_validator/output_validator.py"},
      {"Checker.cpp", "to output_validator/Checker.cpp"},
      {"input_validator.py", "to input_validators/input_validator.py"},
      {"generators/tests.yml", "to tests.yaml."},
      {"generators/test.yaml", "to tests.yaml."},
      {"generators/Input.yaml", "to input.yaml."},
      {"generator/tests.yaml", "to generators/tests.yaml"},
      {"tests.yaml", "to generators/tests.yaml"}};
  for (const auto& [name, remedy] : files) {
    const fs::path path = write(name);
    EXPECT_THAT(error(), AllOf(HasSubstr(name + ": judge does not"), HasSubstr(remedy)));
    fs::remove(path);
  }
  write("data/secret/3.in");
  write("data/secret/3.ANS");
  EXPECT_THAT(error(), HasSubstr("Rename it to 3.ans."));
  fs::rename(entry.path / "problem.yaml", entry.path / "problem.yml");
  EXPECT_THAT(error(), HasSubstr("Rename it to problem.yaml."));
}

}  // namespace
}  // namespace judge::test
