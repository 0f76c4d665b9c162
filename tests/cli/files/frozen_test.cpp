// The two promises of docs/compatibility.md, tried on what the users of each release have.

#include <map>

#include "base/hash.hpp"
#include "tests/cli/files/frozen.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Frozen : public testing::Test {
 protected:
  explicit Frozen(int release = 1) : original(frozen_folder(release)) {
    fs::copy(original, scratch.path(), fs::copy_options::recursive);
  }

  CommandResult judge(const std::string& command) const {
    return run_judge(scratch, split_words(command));
  }

  CommandResult regrade() const {
    return judge("grade class --assignment week1 --roster roster.csv --json");
  }

  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    scratch.write(file, replace_all(scratch.read(file), from, to));
  }

  std::string hash_of_all_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
      if (entry.is_directory()) continue;
      files[entry.path().lexically_relative(scratch.path())] = read_file(entry.path());
    }
    std::string listing;
    for (const auto& [name, content] : files) listing += sha256(content).hex() + "  " + name + "\n";
    return sha256(listing).hex();
  }

  void expect_commands_keep_their_promises(const std::string& file = "commands.json") const {
    const Json list = Json::parse(scratch.read(file));
    const std::string common = list["every_command"];
    std::vector<SchemaCase> documents;
    for (const Json& promise : list["commands"]) {
      const std::string command = promise["judge"].get<std::string>() + " " + common;
      const CommandResult run = judge(command);
      EXPECT_EQ(run.status, promise["status"]) << command << "\n" << run;
      EXPECT_EQ(broken_promise(promise.value("prints", Json::object()), run.json()), std::nullopt)
          << command << "\n"
          << run;
      documents.push_back(printed_document(split_words(command), run));
      if (!promise.contains("gradescope_results")) continue;
      const std::string written = scratch.read("gradescope.json");
      EXPECT_EQ(broken_promise(promise["gradescope_results"], Json::parse(written)), std::nullopt)
          << written;
      documents.push_back({"gradescope", written});
    }
    // Checked here, since running every command a second time would take as long again.
    expect_schemas_accept(documents, SchemaKeys::closed);
  }

  fs::path original;
  Scratch scratch;
};

class FrozenSecond : public Frozen {
 protected:
  FrozenSecond() : Frozen(2) {}
};

TEST_F(Frozen, FilesAreNeverEdited) {
  EXPECT_EQ(hash_of_all_files(),
            "0c3be2259d3e1dcbfb436c92efb389c65b95e312bc7bc10957722b0d741123b9");
}

TEST_F(Frozen, CommandsKeepTheirFlagsStatusesAndKeys) { expect_commands_keep_their_promises(); }

TEST_F(Frozen, SeedsGiveTheLockedBytes) {
  const CommandResult check = judge("gen sum kinds spellings --check");
  EXPECT_EQ(check.status, 0) << check;

  const CommandResult gen = judge("gen sum kinds spellings --json");
  ASSERT_EQ(gen.status, 0) << gen;
  EXPECT_EQ(gen.json()["problems"][0]["files_written"], 0);
  for (const std::string problem : {"problems/sum", "problems/kinds", "problems/spellings"}) {
    const std::string lock = problem + "/generators/tests.lock";
    EXPECT_EQ(scratch.read(lock), read_file(original / lock));
    EXPECT_EQ(run_command(scratch / problem, {"sha256sum", "-c", original / lock}).status, 0);
  }
}

TEST_F(Frozen, ARegradeGivesTheSameMarksAndKnowsWhatChanged) {
  const CommandResult run = regrade();
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_THAT(
      split_lines(scratch.read("graded/grades.csv")),
      ElementsAre("id,name,sum,weighted,each,filed,total", "ada,\"Ada Example\",20,40,30,10,100",
                  "bo,\"Bo Example\",13.5,9,18,4,44.5", "cy,\"Cy Example\",0,40,30,7.78,77.78",
                  "di,\"Di Example\",EX,EX,EX,EX,EX", "eli,\"Eli Example\",0,0,0,0,0"));

  std::vector<std::string> changes;
  const Json results = run.json();
  for (const Json& change : results["changes"]) changes.push_back(change.dump());
  EXPECT_THAT(changes, ElementsAre(AllOf(HasSubstr(R"("after":100,"before":70,"id":"ada")"),
                                         HasSubstr("weighted: a different submission")),
                                   AllOf(HasSubstr(R"("after":44.5,"before":47.1,"id":"bo")"),
                                         HasSubstr("each: the same submission"),
                                         HasSubstr("each: a changed late"),
                                         HasSubstr("filed: a new manual score")),
                                   HasSubstr(R"("after":null,"before":20,"id":"fay")")));
}

TEST_F(Frozen, ACheckerCompilesAndJudgesAlike) {
  const auto judged = [&](const std::string& program) {
    return judge("run header programs/" + program + " --json").json();
  };
  const Json echo = judged("echo.c");
  std::vector<std::string> outcomes;
  for (const Json& test : echo["tests"]) {
    outcomes.push_back(test["verdict"].get<std::string>() + " " + test.value("message", ""));
  }
  const auto rejected = [](const char* text) {
    return AllOf(testing::StartsWith("WA "), HasSubstr(text));
  };
  EXPECT_THAT(outcomes, ElementsAre("AC ", rejected("it is small"), rejected("parts: 3 0.5 'why'"),
                                    AllOf(rejected("3 is odd"), HasSubstr("it is even")),
                                    rejected("the output is blamed"), rejected("the cost"),
                                    rejected("the gain"), "AC ", "AC ", "AC "))
      << echo;
  // Each test is worth 10, and the checker gives one of them 7, or a quarter.
  EXPECT_EQ(echo["score"], 37);
  EXPECT_EQ(judged("words.c")["score"], 2.5);
  const Json failed = judged("nine.c");
  EXPECT_EQ(failed["verdict"], "JE");
  EXPECT_THAT(failed["message"].dump(), HasSubstr("nine is our fault"));
}

TEST_F(Frozen, NewerResultsAreRefusedAndKept) {
  edit("graded/results.json", "\"schema\": 1", "\"schema\": 2");
  const std::string newer = scratch.read("graded/results.json");
  // Generating the tests would come before any judging.
  fs::remove_all(scratch / "problems/sum/data/secret");
  const CommandResult run = judge("grade alone --problem sum");
  EXPECT_FALSE(fs::exists(scratch / "problems/sum/data/secret"));
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.errors, HasSubstr("graded/results.json: these results are from a newer judge"));
  EXPECT_EQ(scratch.read("graded/results.json"), newer);
  EXPECT_EQ(scratch.read("graded/grades.csv"), read_file(original / "graded/grades.csv"));
}

TEST_F(Frozen, ANewerLockIsRefusedAndKept) {
  for (const std::string file :
       {"problems/sum/data/secret/.generated", "problems/sum/generators/tests.lock"}) {
    edit(file, "# format: 1", "# format: 2");
    const std::string newer = scratch.read(file);
    for (const char* command : {"gen sum", "gen sum --check", "run sum class/ada/sum.c"}) {
      const CommandResult run = judge(command);
      EXPECT_EQ(run.status, 2) << command;
      EXPECT_THAT(run.errors, AllOf(HasSubstr(file), HasSubstr("newer judge"))) << command;
    }
    EXPECT_EQ(scratch.read(file), newer);
    edit(file, "# format: 2", "# format: 1");
  }
}

TEST_F(FrozenSecond, FilesAreNeverEdited) {
  EXPECT_EQ(hash_of_all_files(),
            "7e7c98257d2f2e0529966e1b54468e111ddbc69ff8d85c641130e3bf3caabe1c");
}

TEST_F(FrozenSecond, CommandsKeepTheirFlagsStatusesAndKeys) {
  expect_commands_keep_their_promises();
}

TEST_F(FrozenSecond, GradescopesResultsKeepTheirKeys) {
  expect_commands_keep_their_promises("gradescope/commands.json");
}

TEST_F(FrozenSecond, ARegradeKnowsTheStoredCodesOfWorkAndOfSummaries) {
  const std::string command =
      "grade moodle --assignment week1 --overrides ann.csv --gradebook worksheet.csv "
      "--gradebook-comments --no-diagnosis --json";
  const CommandResult run = judge(command);
  ASSERT_EQ(run.status, 0) << run;
  EXPECT_EQ(run.json()["needs_a_look"], Json::array());
  EXPECT_THAT(split_lines(scratch.read("graded/worksheet-filled.csv")),
              testing::Contains(AllOf(HasSubstr("Bo Example"), HasSubstr("sum: 13.33 of 20"))));

  // Only the stored results say which work the entry for style was given for.
  fs::copy(original / "graded/results.json", scratch / "graded",
           fs::copy_options::overwrite_existing);
  edit("moodle/Ada Example_11_assignsubmission_file/Problem_01.py", "The sum", "The total");
  EXPECT_THAT(judge(command).json()["needs_a_look"].dump(), HasSubstr("overrides.yaml:1"));
}

}  // namespace
}  // namespace judge::test
