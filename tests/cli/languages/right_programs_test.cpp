// Right programs as a first- or second-year course writes them. All must be accepted.

#include "base/strings.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

std::vector<std::string> fixtures_in(const std::string& kind) {
  return transformed(list_folder(source_folder() / "tests/fixtures" / kind),
                     [](const auto& entry) { return entry.path().filename().string(); });
}

std::string as_test_name(const testing::TestParamInfo<std::string>& tested) {
  return replace_all(tested.param, "-", "_");
}

class RightProgram : public SumProblem, public testing::WithParamInterface<std::string> {
 protected:
  RightProgram() { set_limits("time_limit: 20, memory: 256"); }

  void copy_fixture(const std::string& name, const std::string& place) const {
    fs::create_directories(scratch / place);
    fs::copy(source_folder() / "tests/fixtures" / name, scratch / place,
             fs::copy_options::recursive);
  }
};

using StandardLibrary = RightProgram;

TEST_P(StandardLibrary, WorksInItsCornersAtBothLevels) {
  set_only_test("input\n", "ok\n");
  copy_fixture("corners/" + GetParam(), "work");
  for (const char* level : {"namespaces", "landlock"}) {
    EXPECT_THAT(judge_file("work", {"--sandbox", level}), Is("AC")) << level;
  }
  if (GetParam() != "python3") return;
  scratch.write("judge.yaml", "languages:\n  pypy3: {extensions: [.py]}\n");
  EXPECT_THAT(judge_file("work"), Is("AC"));
}

INSTANTIATE_TEST_SUITE_P(Languages, StandardLibrary, testing::ValuesIn(fixtures_in("corners")),
                         as_test_name);

using ProjectLayout = RightProgram;

TEST_P(ProjectLayout, IsAcceptedAloneAndInAClass) {
  set_only_test("20 22\n", "42\n");
  copy_fixture("projects/" + GetParam(), "class/ada/sum");
  copy_fixture("projects/" + GetParam(), "class/bo/homework");
  EXPECT_THAT(judge_file("class/ada/sum"), Is("AC"));
  const CommandResult run = run_judge(scratch, {"grade", "class", "--problem", "sum", "--json"});
  const Json students = run.json()["students"];
  ASSERT_EQ(students.size(), 2U) << run;
  for (const Json& student : students) {
    EXPECT_THAT(student["problems"]["sum"], Is("AC")) << student["id"];
  }
}

using MixedProject = RightProgram;

TEST_F(MixedProject, ItsCFilesMayBeInEitherLanguageAndAMistakeIsToldAsInC) {
  set_only_test("20 22\n", "42\n");
  copy_fixture("projects/cpp-with-c", "work");
  EXPECT_EQ(judge_file("work")["compile_log"], "");
  fs::remove(scratch / "work/boxed.c");
  scratch.write("work/plus.c", "extern \"C\" long plus(long a, long b) { return long{a} + b; }\n");
  EXPECT_THAT(judge_file("work"), Is("AC"));
  scratch.write("work/plus.c", "long plus(long new, long b) { return new + c; }\n");
  EXPECT_THAT(judge_file("work")["message"].get<std::string>(), testing::HasSubstr("undeclared"));
}

INSTANTIATE_TEST_SUITE_P(Languages, ProjectLayout, testing::ValuesIn(fixtures_in("projects")),
                         as_test_name);

}  // namespace
}  // namespace judge::test
