// One deliberately broken package for each message of judge verify, and sound ones that look odd.

#include "tests/cli/authoring/verify_fixture.hpp"

namespace judge::test::verified {
namespace {

struct Breakage {
  std::string name;
  std::vector<File> changes;
  /// A regular expression for each line that verify must give, and it must give no others.
  std::vector<std::string> says;
};

void PrintTo(const Breakage& breakage, std::ostream* stream) { *stream << breakage.name; }

class VerifyMessage : public Verify, public testing::WithParamInterface<Breakage> {};

TEST_P(VerifyMessage, IsGiven) {
  change(GetParam().changes);
  std::vector<testing::Matcher<std::string>> lines;
  for (const std::string& line : GetParam().says) lines.push_back(testing::ContainsRegex(line));
  EXPECT_THAT(split_lines(findings()), testing::ElementsAreArray(lines));
}

std::string breakage_name(const testing::TestParamInfo<Breakage>& info) { return info.param.name; }

const std::string stopped = "note: the other checks wait";

File limited(const std::string& more) { return metadata("limits: {time_limit: 1}\n" + more); }
File unnamed(const std::string& keys) {
  return {"problem.yaml", version + keys + "limits: {time_limit: 1}\n"};
}

std::vector<Breakage> of_metadata() {
  return {
      {"Sound", {}, {}},
      {"Unloadable", {limited("lisence: cc0\n")}, {"error: p/problem.yaml:5.*lisence", stopped}},
      {"NoNameOrUuid", {unnamed("")}, {"error: p/problem.yaml: .*a name", "error: .*a uuid"}},
      {"BadUuid", {unnamed("name: S\nuuid: 12\n")}, {"error: p/problem.yaml:3.*not a UUID"}},
      {"UnknownLicense", {limited("license: mit\n")}, {"error: .*no license 'mit'"}},
      {"NoOwner", {limited("license: cc0\n")}, {"error: .*needs someone who grants it"}},
      {"AnOwner", {limited("license: cc0\ncredits: {authors: Ada}\n")}, {}},
      {"OwnedPublicDomain",
       {limited("license: public domain\nrights_owner: Ada\n")},
       {"error: .*has no owner"}},
      {"ModernSourceUrl",
       {limited("source_url: x\n")},
       {"error: .*source_url belongs to the legacy"}},
      {"LegacySourceUrl",
       {{"problem.yaml", "source_url: x\n"}, {".timelimit", "1"}},
       {"error: .*but no source"}},
      {"NoStatement", {{"statement", gone}}, {"error: p: there is no statement. Write statement/"}},
      {"NameInTooFewLanguages",
       {{"statement/problem.sv.md", "Byt."}},
       {"error: .*name is in en, but the statement is in en, sv"}},
      {"NoAccepted",
       {{"submissions", gone}},
       {"error: p/submissions/accepted: there is no accepted"}},
      {"NoSecretTests",
       {{"data/secret", gone}, {"generators", gone}},
       {"error: p/data/secret: there are no secret", "warning: p: nothing validates the inputs",
        "warning: .*verdict rests on the samples"}},
      {"RuleForNothing",
       {{"submissions/submissions.yaml", "accepted/left.c: {message: x}\n"}},
       {"error: p/submissions/submissions.yaml:1.*no solution accepted/left.c"}},
      {"PatternForNothing",
       {{"submissions/submissions.yaml",
         "acepted/*: {message: x}\nrejected: {message: x}\naccepted/{right,b}.c: {authors: A}\n"}},
       {"warning: p/submissions/submissions.yaml:1.*no solution matches acepted/"}},
      {"ExcludedNames",
       {{"input_validators/v (new).py", ""},
        {"submissions/wrong_answer/n+1.c", ""},
        {"submissions/accepted/right.c~", ""},
        {"submissions/accepted/.right.c.swp", ""}},
       {"warning: p/input_validators/v .new..py: this is passed over",
        "warning: p/submissions/wrong_answer/n.1.c: this is passed over"}},
      {"EmptyValidatorFolder",
       {{"generators", gone}, {"input_validators/.gitkeep", ""}},
       {"warning: p: nothing validates the inputs"}},
      {"BadOrigin",
       {limited("credits: {autors: A}\nsource: {url: x}\nembargo_until: 2027-02-30\n")},
       {"error: p/problem.yaml:5.*'authors'", "error: p/problem.yaml:6.*name",
        "error: p/problem.yaml:7.*not a date"}},
      {"FullOrigin",
       {limited("credits: {testers: [A, {name: B, email: b}], translators: {sv: C}}\n"
                "source: [D, {name: E, url: e}]\nembargo_until: 2027-02-28T18:00:00Z\n")},
       {}},
      {"MissingImage",
       {{"statement/problem.en.md",
         "![](a.png) ![](b.png) ![](https://example.org/c.png) `![](d.png)` <!-- ![](e.png) -->"},
        {"statement/a.png", ""}},
       {"warning: p/statement/problem.en.md: the image b.png is missing"}},
      {"MissingImageInLatex",
       {{"statement", gone},
        {"statement/problem.en.tex",
         "\\includegraphics[width={1cm}]{a} \\illustration{0.3}{b}{B} % \\includegraphics{c}"},
        {"statement/a.png", ""}},
       {"warning: p/statement/problem.en.tex: the image b is missing"}},
      {"OpenComment",
       {{"statement/problem.en.md", "<!--\n-->Swap.\n<!-- a hint\n"}},
       {"error: p/statement/problem.en.md:3: this comment is never closed"}},
      {"UnknownFolder",
       {{"submissions/wrong/a.c", solution()}},
       {"warning: .*wrong/a.c: nothing is expected"}},
      {"OddLimit", {metadata("limits: {time_limit: 1.5}\n")}, {"warning: .*time_resolution: 1.5"}},
      {"InferredLimit", {metadata("")}, {"note: p states no time limit, so it is 1 s"}},
      {"StrayFile", {{"data/secret/3.ans", ""}}, {"warning: p/data/secret/3.ans is not judged"}},
  };
}

std::vector<File> third_test(const std::string& input, const std::string& answer) {
  return {{"data/secret/3.in", input}, {"data/secret/3.ans", answer}};
}

std::vector<File> plus(std::vector<File> files, const std::vector<File>& more) {
  files.insert(files.end(), more.begin(), more.end());
  return files;
}

std::vector<File> example(const std::string& folder, const std::string& input,
                          const std::string& output) {
  const std::string base = "data/" + folder + "/1";
  return {{base + ".in", input}, {base + ".ans", "5 4\n"}, {base + ".out", output}};
}

std::vector<Breakage> of_data() {
  const File no_fives{"input_validators/v.py", "exit(43 if '5' in input() else 42)\n"};
  std::vector<File> many_invalid;
  for (const std::string digit : {"1", "2", "3", "4", "5", "6"}) {
    many_invalid.push_back({"data/secret/x" + digit + ".in", "0 " + digit + "\n"});
    many_invalid.push_back({"data/secret/x" + digit + ".ans", digit + " 0\n"});
  }
  return {
      {"AgainstTheSchema",
       third_test("10 1\n", "1 10\n"),
       {"error: p/data/secret/3.in:1:1: a is 10"}},
      {"AgainstAValidator",
       plus(third_test("5 1\n", "1 5\n"), {no_fives}),
       {"error: p/data/secret/3.in: input_validators/v.py rejects it"}},
      {"ManyInvalid",
       many_invalid,
       {"x1.in", "x2.in", "x3.in", "x4.in", "x5.in", "in all, 6 inputs are invalid"}},
      {"ValidatorExitsWithZero",
       {{"input_validators/v.py", "pass\n"}},
       {"error: p/input_validators/v.py: .*status 0"}},
      {"BrokenSchema",
       {{"generators/input.yaml", "input: [{a: {imt: 1}}]\n"}},
       {"error: p/generators/input.yaml:1"}},
      {"Duplicate",
       third_test("1 9\n", "9 1\n"),
       {"warning: p/data/secret/3.in: .*same input as secret/1"}},
      {"ComparedDifferently",
       {{"data/sample/test_group.yaml", "output_validator_args: [float_tolerance, 1e-6]\n"}},
       {"warning: p/data/sample/1.in: no secret test is compared with the same flags"}},
      {"SampleAmongSecret", third_test("2 3\n", "3 2\n"), {}},
      {"BoundNotReached",
       {{"generators/input.yaml", "input:\n  - a: {int: 1..10^9}\n    b: {int: 0..9}\n"}},
       {"warning: p/generators/input.yaml:2.* a reaches its upper bound, 10.9",
        "warning: .*:3.* b reaches its lower bound, 0"}},
      {"LengthNotReached",
       {{"generators/input.yaml",
         "input:\n  - a: {string: 1-9, length: 1..3}\n    b: {int: 1..9}\n"}},
       {"warning: .*the size of a reaches its upper bound, 3"}},
      {"BoundOutOfReach",
       {{"generators/input.yaml",
         "input:\n  - a: {int: 1..9}\n    b: {int: 1..50}\n    require: a + b <= 10\n"}},
       {}},
      {"NoLock",
       {{"generators/tests.yaml", "cases: [random: 1]\n"}},
       {"error: p/generators/tests.lock: this is missing.*judge gen p", stopped}},
      {"WrongAnswer",
       plus(third_test("4 5\n", "4 5\n"), {strict_checker}),
       {"error: p/data/secret/3.ans: this is rejected as an output"}},
      {"WrongShownOutput",
       {{"data/sample/1.out", "2 3\n"}},
       {"error: p/data/sample/1.out: this is rejected"}},
      {"AnswersOfTheirOwnForm",
       {strict_checker, {"data/secret/1.ans", "hint\n"}, {"data/secret/2.ans", "hint\n"}},
       {"note: .*a form of their own"}},
      {"SelfTestsHold",
       plus(plus(example("valid_output", "4 5\n", "5  4"),
                 example("invalid_output", "4 5\n", "5\n")),
            {{"data/invalid_input/1.in", "0 1\n"}}),
       {}},
      {"InvalidInputPasses",
       {{"data/invalid_input/1.in", "4 5\n"}},
       {"error: p/data/invalid_input/1.in: .*nothing rejects it"}},
      {"InvalidInputForChecktestdata",
       {{"data/invalid_input/1.in", "4 5\n"}, {"input_validators/v.ctd", "EOF"}},
       {"warning: .*v.ctd is not run", "note: p/data/invalid_input/1.in is left to"}},
      {"InvalidOutputPasses",
       example("invalid_output", "4 5\n", "5 4\n"),
       {"error: p/data/invalid_output/1.out: .*should be rejected"}},
      {"ValidOutputFails",
       example("valid_output", "4 5\n", "5 5\n"),
       {"error: p/data/valid_output/1.out: .*should be accepted.*token 2"}},
      {"SelfTestWithInvalidInput",
       example("valid_output", "4\n", "5 4\n"),
       {"error: p/data/valid_output/1.in:1"}},
      {"SelfTestWithoutOutput",
       example("valid_output", "4 5\n", gone),
       {"error: p/data/valid_output/1.out: this file is missing"}},
      {"SelfTestsThatAreNotRun",
       plus(example("invalid_output", gone, "5\n"), {{"data/invalid_input/1.txt", "4 5\n"}}),
       {"warning: p/data/invalid_input: no test is made of 1.txt",
        "warning: p/data/invalid_output: no test is made of 1.ans, 1.out"}},
      {"SelfTestOfAnInteractor",
       plus(example("valid_output", "4 5\n", ""),
            {limited("type: interactive\n"), interactor("right")}),
       {"error: p/data/valid_output: an interactive"}},
  };
}

std::vector<Breakage> of_checkers() {
  const File interactive = limited("type: interactive\n");
  const File reads_one = validator_of_output("x == b && !more");
  return {
      {"Sound", {strict_checker}, {}},
      {"DoesNotCompile",
       {validator_of_output("?")},
       {"error: p/output_validator: this does not compile", stopped}},
      {"AcceptsEmpty",
       {validator_of_output("(right && !more) || got == EOF")},
       {"error: p/output_validator: the checker accepts an empty output on sample/1, and on "
        "every"}},
      {"AcceptsEmptyOnOneTest",
       {validator_of_output("(right && !more) || (got == EOF && a == 9)")},
       {"warning: .*accepts an empty output on secret/2\\."}},
      {"AcceptsCut", {reads_one}, {"error: .*accepts the first half.*data/valid_output"}},
      {"CutIsDeclaredRight", plus(example("valid_output", "4 5\n", "5\n"), {reads_one}), {}},
      {"AcceptsJunk",
       {validator_of_output("(right && !more) || got == 0")},
       {"error: .*accepts junk text"}},
      {"AcceptsAnyNumbers",
       {validator_of_output("got == 2 && !more")},
       {"warning: .*accepts the right output of another test on sample/1, and on every",
        "warning: p: a program that only prints .* 100% of the credit"}},
      {"IgnoresWhatFollows",
       {validator_of_output("right")},
       {"warning: .*accepts a right output with junk after it"}},
      {"CrashesOnEmpty",
       {validator_of_output("got == EOF ? abort(), 0 : right && !more")},
       {"error: p/output_validator: given an empty output on sample/1, the checker failed"}},
      {"CrashesOnNegative",
       {validator_of_output("x == -1 ? exit(1), 0 : right && !more")},
       {"error: .*negative numbers.*status 1"}},
      {"CrashesOnASolution",
       {validator_of_output("x == 77 ? exit(1), 0 : right && !more"),
        {"submissions/wrong_answer/b.c", solution("b = 77;")}},
       {"error: p/submissions/wrong_answer/b.c: judging this fails: p/output_validator: .*status "
        "1"}},
      {"SoundInteractor", {interactive, interactor("right")}, {}},
      {"InteractorAcceptsSilence",
       {interactive, interactor("right || got == EOF")},
       {"error: .*the interactor accepts an empty output"}},
      {"InteractorAcceptsCut",
       {interactive, interactor("x == b")},
       {"error: .*the interactor accepts the first half"}},
      {"InteractorCrashesOnJunk",
       {interactive, interactor("got == 0 ? abort(), 0 : right")},
       {"error: .*given junk text on sample/1, the interactor failed"}},
  };
}

std::vector<Breakage> of_solutions() {
  const File tight = metadata("limits: {time_limit: 0.4, time_resolution: 0.2}\n");
  const File near_limit{"submissions/accepted/slow.c", taking(220)};
  const File barely_slow{"submissions/time_limit_exceeded/slow.c", taking(480)};
  return {
      {"AcceptedIsWrong",
       {{"submissions/accepted/b.c", solution("if (a == 9) a = 8;")}},
       {"error: p/submissions/accepted/b.c: secret/2 is WA, but the folder accepted permits only "
        "AC .*expected '9'"}},
      {"WrongIsNotCaught",
       {{"submissions/wrong_answer/b.c", solution()}},
       {"error: .*b.c: no test is WA.*Add a test that catches it"}},
      {"OtherMessage",
       {{"submissions/wrong_answer/b.c", solution("a = 0;")},
        {"submissions/submissions.yaml", "wrong_answer/b.c: {message: zero}\n"}},
       {"error: .*b.c: on no test does the checker say 'zero'"}},
      {"DoesNotCompile",
       {{"submissions/wrong_answer/b.c", "?"}},
       {"error: .*b.c: this does not compile"}},
      {"NoneCanRun",
       {{"submissions/accepted", gone}, {"submissions/accepted/a.sno", "END"}},
       {"warning: .*a.sno: no accepted solution can be run"}},
      {"AcceptedIsNearTheLimit",
       {tight, near_limit},
       {"warning: p/submissions/accepted/slow.c: this takes .* on secret/2.*A limit of 600 ms"}},
      {"AcceptedIsOverTheLimit",
       {tight, {"submissions/accepted/slow.c", taking(520)}},
       {"error: .*secret/2 is TLE", "warning: .*A limit of 1.2 s"}},
      {"TooSlowIsNearTheLimit",
       {tight, barely_slow},
       {"warning: .*exceeded/slow.c: this takes at most.*A limit of 200 ms"}},
      {"NoLimitFits",
       {tight, near_limit, barely_slow},
       {"warning: .*accepted/slow.c.*No limit keeps",
        "warning: .*exceeded/slow.c.*No limit keeps"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Metadata, VerifyMessage, testing::ValuesIn(of_metadata()), breakage_name);
INSTANTIATE_TEST_SUITE_P(Data, VerifyMessage, testing::ValuesIn(of_data()), breakage_name);
INSTANTIATE_TEST_SUITE_P(Checker, VerifyMessage, testing::ValuesIn(of_checkers()), breakage_name);
INSTANTIATE_TEST_SUITE_P(Solution, VerifyMessage, testing::ValuesIn(of_solutions()), breakage_name);

}  // namespace
}  // namespace judge::test::verified
