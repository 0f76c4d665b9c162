// W1, the cost of a test: 1,000 tests of one number each, and one static C++ program.

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

void measure_cost_per_test() {
  const TempFolder folder;
  const fs::path problem = folder.path() / "twice";
  const std::vector<fs::path> inputs = write_twice_problem(problem, 1000);
  write_file(
      folder.path() / "double.cpp",
      "#include <iostream>\nint main() { long n; std::cin >> n; std::cout << 2 * n << '\\n'; }\n");
  const fs::path program = compile_statically(folder.path() / "double.cpp");
  const auto judge_with = [&](const std::string& jobs, const std::string& level) {
    return cold_judge("judge run --jobs " + jobs + " --sandbox " + level,
                      {"run", problem, program, "--jobs", jobs, "--sandbox", level});
  };
  const auto start_all = [&] {
    for (const fs::path& input : inputs) bare_start({program}, input);
  };
  compare("W1: 1,000 tests on one core", on_one_core({"posix_spawn and wait", start_all}),
          {on_one_core(judge_with("1", "namespaces")), on_one_core(judge_with("1", "landlock"))},
          15);
  compare("W1 on two workers, and on one", judge_with("2", "namespaces"),
          {judge_with("1", "namespaces"), on_one_core(judge_with("1", "namespaces"))}, 15);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_cost_per_test); }
