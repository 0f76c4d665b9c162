// Programs that never end, with give_up_after: 5. The baseline is a wait of one time limit.

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

constexpr int class_size = 40;
constexpr int loops_in_class = 4;

std::string in_c(const std::string& fault) {
  return "#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n  long n;\n"
         "  scanf(\"%ld\", &n);\n  " +
         fault + "\n  printf(\"%ld\\n\", 2 * n);\n}\n";
}

void measure_loops() {
  const TempFolder temporary;
  const fs::path& folder = temporary.path();
  write_twice_problem(folder / "problems/twice", 100);
  write_file(folder / "judge.yaml",
             "give_up_after: 5\nproblems:\n  twice: {credit: per-test, limits: {time: 1s}}\n");
  const auto grading = [&](const std::string& name, const std::string& students, int jobs) {
    return cold_judge(fmt::format("{}, --jobs {}", name, jobs),
                      {"grade", folder / students, "--config", folder / "judge.yaml", "--out",
                       folder / "graded", "--jobs", std::to_string(jobs)});
  };

  const File programs[] = {
      {"a loop in C/ada/twice.c", in_c("for (;;) {}")},
      {"a sleeper in C/ada/twice.c", in_c("for (;;) sleep(1);")},
      {"a loop in Python/ada/twice.py", "while True:\n    pass\n"},
      {"a sleeper in Python/ada/twice.py", "import time\nwhile True:\n    time.sleep(1)\n"}};
  std::vector<Contender> alone;
  for (const File& program : programs) {
    write_file(folder / program.name, program.content);
    const std::string name = *fs::path(program.name).begin();
    for (const int jobs : {1, 2}) alone.push_back(grading(name, name, jobs));
  }
  const auto wait = [] { std::this_thread::sleep_for(std::chrono::seconds(1)); };
  compare("One program that never ends, with compiling and diagnosis", {"one time limit", wait},
          alone, 1);

  for (int student = 0; student < class_size; ++student) {
    const std::string own = fmt::format("/* {} */", student);
    const bool loops = student % (class_size / loops_in_class) == 0;
    write_file(folder / fmt::format("right/s{:02}/twice.c", student), in_c(own));
    write_file(folder / fmt::format("mixed/s{:02}/twice.c", student),
               in_c(loops ? own + " for (;;) {}" : own));
  }
  compare(fmt::format("A class of {}", class_size), {"one time limit", wait},
          {grading("all are right", "right", 2),
           grading(fmt::format("{} of them loop", loops_in_class), "mixed", 2)},
          1);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_loops); }
