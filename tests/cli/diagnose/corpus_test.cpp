// Every program in tests/fixtures/faulty, through the real sandbox, compilers and instruments.
#include <algorithm>

#include "base/strings.hpp"
#include "tests/cli/sum_problem.hpp"

namespace judge::test {
namespace {

fs::path corpus_folder() { return source_folder() / "tests/fixtures/faulty"; }

/// As "overflow/int_sum.c".
std::vector<std::string> corpus() {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(corpus_folder())) {
    const fs::path name = entry.path().lexically_relative(corpus_folder());
    if (name.has_parent_path()) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

class FaultyProgram : public SumProblem, public testing::WithParamInterface<std::string> {};

TEST_P(FaultyProgram, GetsTheKindAndLineThatItIsMarkedWith) {
  const fs::path path = corpus_folder() / GetParam();
  const std::string kind = path.parent_path().filename();
  const bool spins = contains(split_words("endless-loop slow-recursion waiting-for-input"), kind);
  set_limits(spins && path.extension() != ".java" ? "time_limit: 0.5, memory: 64"
                                                  : "time_limit: 2, memory: 64");
  set_only_test("10\n" + join(std::vector<std::string>(10, "1000000000"), " ") + "\n",
                "10000000000\n");
  scratch.write("sum/data/sample/1.in", "3\n1 2 3\n");
  scratch.write("sum/data/sample/1.ans", "6\n");

  const Json result = judge_file(path, {"--fail-fast"});
  ASSERT_THAT(result["verdict"], testing::AnyOf("WA", "RTE", "TLE", "MLE", "OLE")) << result;
  const Json& diagnosis = result.at("diagnosis");
  if (kind == "none") {
    EXPECT_EQ(diagnosis, nullptr);
    return;
  }
  const std::vector<std::string> lines = split_lines(read_file(path));
  const auto marked =
      std::ranges::find_if(lines, [](const std::string& line) { return contains(line, "HERE"); });
  ASSERT_NE(marked, lines.end());
  ASSERT_NE(diagnosis, nullptr) << result;
  EXPECT_EQ(diagnosis["kind"], kind) << diagnosis;
  EXPECT_EQ(diagnosis["file"], path.filename().string());
  EXPECT_EQ(diagnosis["line"], marked - lines.begin() + 1) << diagnosis;
  if (const size_t words = marked->find("HERE: "); words != std::string::npos) {
    EXPECT_THAT(diagnosis["message"].get<std::string>(),
                testing::HasSubstr(marked->substr(words + 6)));
  }
}

std::string corpus_test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param;
  std::ranges::replace_if(
      name, [](char c) { return !is_ascii_letter(c); }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Corpus, FaultyProgram, testing::ValuesIn(corpus()), corpus_test_name);

}  // namespace
}  // namespace judge::test
