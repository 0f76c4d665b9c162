// A student's page names their own files that were not judged, in every layout of a download.

#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

struct OwnFiles {
  std::string layout;
  /// What stands before the name of a file of Ada's, and of Bo's.
  std::string ada;
  std::string bo;
  std::vector<File> others;
};

void PrintTo(const OwnFiles& files, std::ostream* stream) { *stream << files.layout; }

class Unjudged : public SumProblem, public testing::WithParamInterface<OwnFiles> {};

TEST_P(Unjudged, FilesAreNamedOnTheirOwnersPageOnly) {
  scratch.write("judge.yaml", "problems: {sum: {path: sum}, other: {path: sum}}\n");
  for (const File& file : GetParam().others) scratch.write("class/" + file.name, file.content);
  const auto hand_in = [&](const std::string& prefix, const std::string& word) {
    scratch.write("class/" + prefix + "sum.py", sum_in_python);
    scratch.write("class/" + prefix + word + "notes.txt", "text");
    scratch.write("class/" + prefix + word + "draft.py", "print(1)\n");
  };
  hand_in(GetParam().ada, "apple");
  hand_in(GetParam().bo, "berry");
  const CommandResult run = run_judge(scratch, {"grade", "class", "--layout", GetParam().layout});
  ASSERT_EQ(run.status, 0) << run;
  std::vector<std::string> pages;
  for (const fs::directory_entry& page : list_folder(scratch / "graded/feedback")) {
    pages.push_back(read_file(page.path()));
  }
  const auto names_only = [](const std::string& own, const std::string& other) {
    return testing::AllOf(testing::HasSubstr(">" + own + "notes.txt<"),
                          testing::HasSubstr(">" + own + "draft.py<"),
                          testing::Not(testing::HasSubstr(other)));
  };
  EXPECT_THAT(pages, testing::UnorderedElementsAre(names_only("apple", "berry"),
                                                   names_only("berry", "apple")));
}

INSTANTIATE_TEST_SUITE_P(
    Layouts, Unjudged,
    testing::Values(
        OwnFiles{"folders", "ada/", "bo/"},
        OwnFiles{"canvas", "exampleada_42_9001_", "examplebo_43_9002_"},
        OwnFiles{"moodle", "Ada Example_11_assignsubmission_file/",
                 "Bo Example_12_assignsubmission_file_"},
        OwnFiles{"blackboard", "Week 1_ada_attempt_2026-10-01-10-00-00_",
                 "Week 1_bo_attempt_2026-10-01-11-00-00_"},
        OwnFiles{
            "gradescope",
            "submission_1/",
            "submission_2/",
            {{"submission_metadata.yml",
              "submission_1:\n  :submitters:\n  - {':name': Ada, ':email': a@example.org}\n"
              "submission_2:\n  :submitters:\n  - {':name': Bo, ':email': b@example.org}\n"}}}),
    [](const testing::TestParamInfo<OwnFiles>& each) { return each.param.layout; });

}  // namespace
}  // namespace judge::test
