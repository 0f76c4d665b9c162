// Proving a program right on all 20,000 inputs of "buckets", with the reference's answers stored.

#include <fmt/core.h>

#include "bench/support/workloads.hpp"

namespace judge::bench {
namespace {

void measure_proof() {
  const TempFolder folder;
  const fs::path problem = source_folder() / "problems/buckets";
  fs::copy(problem / "submissions/accepted/reference.cpp", folder.path() / "solution.cpp");
  const fs::path program = compile_statically(folder.path() / "solution.cpp");
  std::vector<fs::path> inputs;
  for (int q = 1; q <= 20'000; ++q) {
    inputs.push_back(folder.path() / fmt::format("{}.in", q));
    write_file(inputs.back(), fmt::format("{}\n", q));
  }
  const auto start_all = [&] {
    for (const fs::path& input : inputs) bare_start({program}, input);
  };
  compare("20,000 inputs on one core", on_one_core({"posix_spawn and wait", start_all}),
          {on_one_core(warm_judge("judge stress --exhaustive",
                                  {"stress", problem, program, "--exhaustive"}))},
          3);
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_proof); }
