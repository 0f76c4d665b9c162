// grade --stress on a class in which many hand in the same source, under names of their own. The
// baseline is a class that has each source once.

#include <fmt/core.h>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

constexpr int sources = 4;
constexpr int students = 40;

void measure_copies() {
  const TempFolder temporary;
  const fs::path& folder = temporary.path();
  write_twice_problem(folder / "problems/twice", 5);
  write_file(folder / "problems/twice/generators/input.yaml", "input:\n  - n: 0..10^9\n");
  write_file(folder / "problems/twice/submissions/accepted/twice.c",
             "#include <stdio.h>\n"
             "int main(void) { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", 2 * n); }\n");
  write_file(folder / "judge.yaml", "problems: [twice]\n");
  const std::string right = read_file(folder / "problems/twice/submissions/accepted/twice.c");
  for (int student = 0; student < students; ++student) {
    const std::string source = fmt::format("{}/* {} */\n", right, student % sources);
    const std::string name = fmt::format("s{0:02}/s{0:02}_twice.c", student);
    write_file(folder / "copies" / name, source);
    if (student < sources) write_file(folder / "once" / name, source);
  }
  const auto grading = [&](const std::string& name, const std::string& download, bool stress) {
    std::vector<std::string> args{"grade", folder / download, "--config", folder / "judge.yaml",
                                  "--out", folder / "graded", "--jobs",   "2"};
    if (stress) args.insert(args.end(), {"--stress", "--stress-runs", "3000"});
    return cold_judge(name, args);
  };
  const std::string large = fmt::format("{} students with those sources", students);
  compare("--stress on equal sources",
          grading(fmt::format("{} students with a source each", sources), "once", true),
          {grading(large, "copies", true), grading(large + ", without --stress", "copies", false)},
          3);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_copies); }
