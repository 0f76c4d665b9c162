// An unchanged regrade against the first grading. Each student has a program of their own and 100
// tests, and one program in five is wrong.
// Usage: regrade [STUDENTS] [binaries]    With "binaries", the first grading compiles nothing.

#include <fmt/core.h>

#include <cstdlib>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

std::string twice_in_c(bool is_wrong) {
  return fmt::format(
      "#include <stdio.h>\nint main(void) {{\n  long n;\n  scanf(\"%ld\", &n);\n"
      "  printf(\"%ld\\n\", 2 * n{});\n}}\n",
      is_wrong ? " + (n % 4 == 3)" : "");
}

void measure_regrade(int students, bool are_binaries) {
  const TempFolder temporary;
  const fs::path& folder = temporary.path();
  write_twice_problem(folder / "problems/twice", 100);
  write_file(folder / "judge.yaml", "give_up_after: 5\nproblems:\n  twice: {credit: per-test}\n");
  std::vector<std::string> programs{twice_in_c(false), twice_in_c(true)};
  for (std::string& program : programs) {
    if (!are_binaries) break;
    write_file(folder / "twice.c", program);
    run_or_throw({"gcc", "-O2", "-s", "-o", folder / "program", folder / "twice.c"});
    program = read_file(folder / "program");
  }
  for (int student = 0; student < students; ++student) {
    // The loader ignores what follows a program.
    write_file(folder / fmt::format("class/s{:04}/twice{}", student, are_binaries ? "" : ".c"),
               fmt::format("{}/* {} */\n", programs[student % 5 == 0 ? 1 : 0], student));
  }
  const auto grade = [&] {
    run_or_throw({judge_path(), "grade", folder / "class", "--config", folder / "judge.yaml",
                  "--out", folder / "graded", "--cache-dir", folder / "cache", "--jobs", "2"});
  };
  compare(fmt::format("{} students who hand in {}", students, are_binaries ? "binaries" : "C"),
          {"the first grading", grade},
          {{"a regrade", grade}, {"another", grade}, {"a third", grade}}, 1);
}

}  // namespace
}  // namespace judge::bench

int main(int argc, char** argv) {
  const int students = argc > 1 ? std::max(std::atoi(argv[1]), 1) : 2000;
  const bool are_binaries = argc > 2 && std::string_view(argv[2]) == "binaries";
  return judge::bench::run_benchmark(
      [&] { judge::bench::measure_regrade(students, are_binaries); });
}
