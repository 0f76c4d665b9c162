// W1, the cost of a test: 1,000 tests of one number each, one static C++ program, one core.

#include <fmt/core.h>

#include "bench/support/measure.hpp"

namespace judge::bench {
namespace {

constexpr int test_count = 1000;

void measure_cost_per_test() {
  const TempFolder folder;
  const fs::path problem = folder.path() / "twice";
  write_file(problem / "problem.yaml", "problem_format_version: 2025-09\nname: Twice\n");
  std::vector<fs::path> inputs;
  for (int test = 0; test < test_count; ++test) {
    inputs.push_back(problem / fmt::format("data/secret/{:04}.in", test));
    write_file(inputs.back(), fmt::format("{}\n", test));
    write_file(fs::path(inputs.back()).replace_extension(".ans"), fmt::format("{}\n", 2 * test));
  }
  const fs::path program = folder.path() / "program";
  write_file(
      folder.path() / "twice.cpp",
      "#include <iostream>\nint main() { long n; std::cin >> n; std::cout << 2 * n << '\\n'; }\n");
  run_or_throw({"g++", "-O2", "-static", "-o", program, folder.path() / "twice.cpp"});

  const auto judge_at = [&](const std::string& level) {
    return Contender{"judge run, empty cache, " + level, [&, level] {
                       const TempFolder cache;
                       run_or_throw({judge_path(), "run", problem, program, "--jobs", "1",
                                     "--sandbox", level, "--cache-dir", cache.path()});
                     }};
  };
  const auto start_all = [&] {
    for (const fs::path& input : inputs) bare_start(program, input);
  };
  use_one_core();
  compare("W1: 1,000 tests on one core", {"posix_spawn and wait", start_all},
          {judge_at("namespaces"), judge_at("landlock")});
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_cost_per_test); }
