#include <gmock/gmock.h>
#include <unistd.h>

#include <map>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "tests/generators/example_schemas.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

/// The package "sum" with a schema, a reference and a recipe, and no secret tests.
class Gen : public testing::Test {
 protected:
  Gen() {
    write_sum_problem(scratch, "limits: {time_limit: 1}\n");
    fs::remove_all(scratch / "sum/data/secret");
    scratch.write("sum/generators/input.yaml", "input:\n  - {a: 0..1000, b: 0..1000}\n");
    scratch.write(reference, sum_in_c);
    recipe("cases:\n  - edges: [min, max]\n  - random: 3\n");
  }

  void recipe(std::string_view text) const { scratch.write("sum/generators/tests.yaml", text); }

  CommandResult judge(const std::string& words, int status = 0) const {
    CommandResult result = run_judge(scratch, split_words(words));
    EXPECT_EQ(result.status, status) << words << "\n" << result;
    return result;
  }
  CommandResult run_reference(int status = 0) const {
    return judge("run sum --json " + reference, status);
  }

  /// Runs a script in which "$0" is judge, with the cache that run_judge uses.
  CommandResult shell(const std::string& script) const {
    return run_command(
        scratch.path(),
        {"bash", "-c", "export XDG_CACHE_HOME=$PWD/.cache; " + script, judge_path()});
  }

  /// Every file of the package, hidden ones too.
  std::map<std::string, std::string> package() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch / "sum")) {
      files[entry.path().lexically_relative(scratch / "sum")] =
          entry.is_directory() ? "" : read_file(entry.path());
    }
    return files;
  }

  void forget_data() const {
    fs::remove_all(scratch / "sum/data/secret");
    fs::remove(scratch / "sum/generators/tests.lock");
  }

  const Scratch scratch;
  const std::string reference = "sum/submissions/accepted/sum.c";
};

TEST_F(Gen, WritesInputsAnswersAndALockThatSha256sumChecks) {
  EXPECT_EQ(judge("gen sum").output, "sum: 5 tests, 10 files written\n");
  EXPECT_EQ(scratch.read("sum/data/secret/edge-max.in"), "1000 1000\n");
  EXPECT_EQ(scratch.read("sum/data/secret/edge-max.ans"), "2000\n");
  EXPECT_EQ(shell("cd sum && sha256sum --strict -c generators/tests.lock").status, 0);
  EXPECT_EQ(judge("gen sum").output, "sum: 5 tests, up to date\n");
  EXPECT_EQ(judge("gen sum --check --json").json()["problems"][0]["ok"], true);
}

TEST_F(Gen, GivesTheSameBytesForEverWithAnyJobCountLocaleAndCompiler) {
  fs::remove_all(scratch / "sum/data");
  scratch.write("sum/generators/input.yaml", std::string("input:") + gen::every_kind);
  scratch.write(reference, "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n");
  recipe(R"(
seed: 7
groups:
  any:
    - edges: [bounds, shapes, n, x, b]
    - random: 20
    - {random: 40, shape: any}
    - {random: 2, size: max, shape: [uniform]}
    - {random: 2, size: 5..7, shape: {roads: broom, links: deep, s: few}}
  narrow:
    bounds: {n: ..4, s: {string: xyz}, type: "?"}
    cases: [random: 5]
)");
  EXPECT_EQ(shell("LC_ALL=C \"$0\" gen sum --jobs 1").status, 0);
  const auto first = package();
  const std::string lock = first.at("generators/tests.lock");
  // If this fails, every tests.lock that users have committed no longer matches.
  EXPECT_EQ(sha256(lock.substr(lock.find("  data/") - 64)).hex(),
            "0a7bd3d2ae392e3493da1fcb0d4c7ba54fb74c4658fcf3a3722b86e7e0d52982");
  forget_data();
  // Turkish has a decimal comma, and letter cases and an alphabetical order of its own.
  const CommandResult turkish = shell(R"sh(
    localedef -i tr_TR -f ISO-8859-9 ./tr; in_turkish="env LOCPATH=. LC_ALL=tr"
    [ "$($in_turkish locale decimal_point)" = , ] && $in_turkish "$0" gen sum --jobs 8 --no-cache)sh");
  EXPECT_EQ(turkish.status, 0) << turkish;
  EXPECT_EQ(package(), first);

  const CommandResult other =
      run_command(scratch.path(), {binary_folder() / "other_compiler", "sum/generators"});
  ASSERT_EQ(other.status, 0) << other;
  std::vector<std::string> locked_inputs = split_lines(lock);
  std::erase_if(locked_inputs, [](const std::string& line) { return !line.ends_with(".in"); });
  EXPECT_THAT(split_lines(other.output), testing::UnorderedElementsAreArray(locked_inputs));
}

TEST_F(Gen, TakesEveryProblemOfTheCourseThatHasARecipe) {
  fs::copy(scratch / "sum", scratch / "plain", fs::copy_options::recursive);
  fs::remove_all(scratch / "plain/generators");
  scratch.write("judge.yaml", "problems:\n  plain: {path: plain}\n  sum: {path: sum}\n");
  EXPECT_EQ(judge("gen").output, "plain: no recipe\nsum: 5 tests, 10 files written\n");
  EXPECT_THAT(judge("gen plain", 2).errors, HasSubstr("has no recipe"));
}

TEST_F(Gen, MakesGroupsAndRemovesWhatTheRecipeNoLongerMakes) {
  recipe("groups:\n  old: [random: 2]\n  kept: {full_feedback: true, cases: [random: 2]}\n");
  judge("gen sum");
  EXPECT_THAT(scratch.read("sum/data/secret/kept/test_group.yaml"),
              HasSubstr("full_feedback: true"));
  scratch.write("sum/data/secret/kept/mine.in", "1 2\n");
  scratch.write("sum/data/secret/kept/mine.ans", "3\n");
  recipe("groups:\n  kept: {full_feedback: true, cases: [random: 1]}\n");
  EXPECT_EQ(judge("gen sum").output, "sum: 1 test, 7 files removed\n");
  EXPECT_FALSE(fs::exists(scratch / "sum/data/secret/old"));
  EXPECT_EQ(scratch.read("sum/data/secret/kept/mine.in"), "1 2\n");
}

TEST_F(Gen, NeverOverwritesAHandWrittenTest) {
  scratch.write("sum/data/secret/edge-max.in", "5 5\n");
  scratch.write("sum/data/secret/edge-max.ans", "10\n");
  const auto before = package();
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("this one is hand-written"));
  EXPECT_THAT(run_reference(2).errors, HasSubstr("this one is hand-written"));
  EXPECT_EQ(package(), before);
}

TEST_F(Gen, KeepsAnEditedFileAndDoesNotJudgeAgainstIt) {
  judge("gen sum");
  run_reference();
  scratch.write("sum/data/secret/edge-max.ans", "1999\n");
  EXPECT_THAT(run_reference(2).errors,
              HasSubstr("edge-max.ans: this generated file has been edited"));
  EXPECT_THAT(judge("gen sum", 0).output, HasSubstr("kept as edge-max.ans.edited"));
  EXPECT_EQ(scratch.read("sum/data/secret/edge-max.ans.edited"), "1999\n");
  EXPECT_EQ(scratch.read("sum/data/secret/edge-max.ans"), "2000\n");
}

TEST_F(Gen, ValidatesEveryInputAndWritesNothingAfterAFailure) {
  const auto failure_of = [&](std::string_view text) {
    recipe(text);
    std::string errors = judge("gen sum", 2).errors;
    EXPECT_THAT(package(), Not(Contains(Key("data/secret/random-001.in"))));
    return errors;
  };
  EXPECT_THAT(
      failure_of("cases:\n- random: 1\n- {input: 1 1001, name: x}"),
      HasSubstr("tests.yaml:3:3: the input of secret/x is not valid: line 1, column 3: b is "
                "1001, but must be at most 1000"));
  EXPECT_THAT(failure_of("groups: {g: {bounds: {a: ..5}, cases: [input: 6 1]}}"),
              HasSubstr("a is 6, but must be at most 5"));
  scratch.write("sum/input_validators/most.py",
                "import sys\nmost = int((sys.argv + [1000])[1])\n"
                "print('too large')\nsys.exit(42 if int(input().split()[0]) <= most else 43)\n");
  EXPECT_THAT(failure_of("groups: {g: {input_validator_args: [5], cases: [input: 6 1]}}"),
              HasSubstr("most.py rejects it: too large"));
  scratch.write("sum/data/secret/g/mine.in", "9 1\n");
  EXPECT_THAT(failure_of("groups: {g: {bounds: {a: ..5}, cases: [random: 1]}}"),
              HasSubstr("sum/data/secret/g/mine.in:1:1: a is 9"));
}

TEST_F(Gen, NeedsAReferenceThatRunsAndPassesTheChecker) {
  scratch.write("sum/output_validator/check.py",
                "import sys\nprint('too long', file=sys.stderr)\n"
                "sys.exit(43 if len(input()) > 3 else 42)\n");
  EXPECT_THAT(judge("gen sum", 2).errors,
              HasSubstr("the checker rejects the reference on secret/edge-max: too long"));
  scratch.write(reference, "int main(void) { return 3; }\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("the reference gets RTE on secret/edge-min"));
  fs::remove(scratch / reference);
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("there is no reference"));
}

TEST_F(Gen, RunsGeneratorProgramsWithSeededArguments) {
  scratch.write("sum/generators/limit.h", "#define LIMIT 1000\n");
  scratch.write("sum/generators/pair.c",
                "#include <stdio.h>\n#include <stdlib.h>\n#include \"limit.h\"\n"
                "int main(int n, char** v) {\n  if (n < 3) return 1;\n"
                "  printf(\"%s %d\\n\", v[1], atoi(v[2]) % LIMIT);\n}\n");
  recipe("cases:\n  - generator: pair.c {index} {seed}\n    count: 2\n    name: pair\n");
  judge("gen sum");
  EXPECT_EQ(scratch.read("sum/data/secret/pair-002.in"), "2 392\n");
  recipe("cases:\n  - generator: pair.c\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("tests.yaml:2:5: 'pair.c' failed"));
  recipe("cases:\n  - generator: pear.c\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("there is no generators/pear.c"));
}

TEST_F(Gen, CheckFindsEachDifferenceAndChangesNothing) {
  const auto difference = [&] {
    const auto before = package();
    std::string output = judge("gen sum --check", 1).output;
    EXPECT_EQ(package(), before);
    judge("gen sum");
    return output;
  };
  EXPECT_THAT(difference(), HasSubstr("generators/tests.lock is missing"));
  scratch.write("sum/data/secret/edge-min.in", "1 0\n");
  EXPECT_THAT(difference(), HasSubstr("edge-min.in differs from the lock on disk"));
  fs::remove(scratch / "sum/data/secret/edge-min.ans");
  EXPECT_THAT(difference(), HasSubstr("edge-min.ans is missing"));
  recipe("cases: [random: 4]");
  EXPECT_THAT(difference(), testing::AllOf(HasSubstr("random-004.in is made by the recipe"),
                                           HasSubstr("edge-min.in is in the lock, but")));
  fs::remove_all(scratch / "sum/data/secret");
  EXPECT_THAT(judge("gen sum --check").output, HasSubstr("has not been generated here yet"));
}

TEST_F(Gen, AGeneratorSeededFromTheClockFailsTheCheckAndIsNotJudgedWith) {
  fs::remove(scratch / "sum/generators/input.yaml");
  scratch.write("sum/generators/now.py", "import time\nprint(time.time_ns(), 1)\n");
  recipe("cases: [generator: now.py]");
  judge("gen sum");
  EXPECT_THAT(judge("gen sum --check", 1).output, HasSubstr("comes out differently"));
  run_reference();
  fs::remove_all(scratch / "sum/data/secret");
  EXPECT_THAT(run_reference(2).errors, HasSubstr("though its sources are unchanged"));
}

TEST_F(Gen, AnInterruptedRunAndARerunEqualACleanRun) {
  const std::string many = "cases: [{random: 100, name: new}]";
  recipe(many);
  judge("gen sum");
  const auto clean = package();
  for (const std::string signal : {"TERM", "KILL"}) {
    recipe("cases: [random: 3]");
    judge("gen sum");
    recipe(many);
    shell(
        "\"$0\" gen sum & until [ -e sum/data/secret/new-001.ans ] || ! kill -0 $!; do :; done; "
        "kill -" +
        signal + " $!; wait");
    judge("gen sum");
    EXPECT_EQ(package(), clean);
  }
}

TEST_F(Gen, JudgesThatGenerateAtOnceAgree) {
  judge("gen sum");
  const auto alone = package();
  forget_data();
  const CommandResult all = shell("\"$0\" gen sum & a=$!; \"$0\" gen sum & b=$!; \"$0\" run sum " +
                                  reference + " && wait $a && wait $b");
  EXPECT_EQ(all.status, 0) << all;
  EXPECT_EQ(package(), alone);
}

TEST_F(Gen, RunMakesMissingDataByItself) {
  EXPECT_EQ(run_reference().json()["tests"].size(), 6);
  const auto whole = package();
  EXPECT_THAT(whole, Contains(Key("generators/tests.lock")));
  fs::remove(scratch / "sum/data/secret/random-002.ans");
  run_reference();
  EXPECT_EQ(package(), whole);
}

TEST_F(Gen, RunFollowsAnEditedRecipeAndSaysThatTheLockIsBehind) {
  judge("gen sum");
  const std::string lock = scratch.read("sum/generators/tests.lock");
  recipe("cases: [random: 1]");
  for (int turn = 0; turn < 2; ++turn) {
    const Json result = run_reference().json();
    EXPECT_EQ(result["tests"].size(), 2);
    EXPECT_THAT(result["notes"].dump(), HasSubstr("update it with: judge gen sum"));
  }
  EXPECT_EQ(scratch.read("sum/generators/tests.lock"), lock);
}

TEST_F(Gen, RunFollowsALockThatWasPulled) {
  recipe("cases: [{random: 2, name: theirs}]");
  judge("gen sum");
  const auto theirs = package();
  recipe("cases: [random: 3]");
  judge("gen sum");
  for (const std::string file : {"generators/tests.yaml", "generators/tests.lock"}) {
    scratch.write("sum/" + file, theirs.at(file));
  }
  EXPECT_EQ(run_reference().json()["notes"].size(), 0);
  EXPECT_EQ(package(), theirs);
}

TEST_F(Gen, RunRefusesAReferenceWhoseAnswersHaveChanged) {
  judge("gen sum");
  scratch.write(reference, replace_all(sum_in_c, "a + b", "b + a"));
  EXPECT_EQ(run_reference().json()["notes"].size(), 0);
  scratch.write(reference, replace_all(sum_in_c, "a + b", "a - b"));
  EXPECT_THAT(run_reference(2).errors, HasSubstr("no longer gives the locked answer"));
}

TEST_F(Gen, RunWorksOnAPackageThatCannotBeWrittenTo) {
  judge("gen sum");
  scratch.write("sum/data/secret/mine.in", "1 2\n");
  scratch.write("sum/data/secret/mine.ans", "3\n");
  recipe("cases: [random: 7]");
  const auto before = package();
  // Root ignores permissions unless it gives up this capability.
  const std::string bound = ::geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "";
  for (const std::string options : {"", "", "--no-cache"}) {
    const CommandResult run = shell(join({"chmod -R a-w sum;", bound, "\"$0\" run --json sum",
                                          reference, options, "; chmod -R u+w sum"},
                                         " "));
    EXPECT_EQ(run.json()["verdict"], "AC") << run;
    EXPECT_EQ(run.json()["tests"].size(), 1 + 1 + 7);
  }
  EXPECT_EQ(package(), before);
}

TEST_F(Gen, StopsAtAHandWrittenAnswerThatIsWrongOrMissing) {
  scratch.write("sum/data/secret/g/mine.in", "1 2\n");
  EXPECT_THAT(
      judge("gen sum", 2).errors,
      testing::AllOf(HasSubstr("mine.in: this input has no answer"), Not(HasSubstr("judge gen"))));
  scratch.write("sum/data/secret/g/mine.ans", "3.01\n");
  EXPECT_THAT(judge("gen sum", 2).errors,
              HasSubstr("mine.ans: the reference, accepted/sum.c, fails"));
  EXPECT_THAT(package(), Not(Contains(Key("generators/tests.lock"))));
  scratch.write("sum/data/secret/g/test_group.yaml", "output_validator_args: float_tolerance 0.1");
  judge("gen sum");
  scratch.write("sum/data/sample/1.ans", "-1\n");
  EXPECT_THAT(judge("gen sum --check", 2).errors, HasSubstr("sample/1.ans: the reference"));
  scratch.write("sum/output_validator/check.py", "exit(43 if '-' in input() else 42)\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("sample/1.ans: the checker rejects this"));
}

TEST_F(Gen, ExplainsTheUsualSlips) {
  recipe("groups:\n  g: {output_validator_args: [case_sensitve], cases: [random: 1]}\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("tests.yaml:2:3: unknown comparison flag"));
  recipe("cases: [random: 1]");
  scratch.write("sum/input_validators/v.py", "input()\n");
  EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("must exit with 42 for a valid input"));
  for (const std::string& high : split_words("20 10^9")) {
    scratch.write("sum/generators/input.yaml", "input:\n  - a: {int: 1-" + high + "}\n");
    EXPECT_THAT(judge("gen sum", 2).errors, HasSubstr("Write 1.." + high));
  }
}

TEST_F(Gen, NotesAnInputThatComesTwiceInAGroup) {
  recipe("cases: [edges: [min], {random: 1, shape: min}]");
  EXPECT_THAT(judge("gen sum").output, HasSubstr(" repeats secret/edge-min; under per-test"));
  recipe("groups: {a: [edges: [min]], b: [edges: [min]]}");
  EXPECT_THAT(judge("gen sum").output, Not(HasSubstr("repeats")));
}

}  // namespace
}  // namespace judge::test
