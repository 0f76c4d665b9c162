#include "bench/support/workloads.hpp"

#include <fmt/core.h>

#include <memory>

namespace judge::bench {
namespace {

void run_judge(std::vector<std::string> args, const TempFolder& cache) {
  args.insert(args.begin(), judge_path());
  args.insert(args.end(), {"--cache-dir", cache.path()});
  run_or_throw(std::move(args));
}

}  // namespace

std::vector<fs::path> write_twice_problem(const fs::path& folder, int tests) {
  write_file(
      folder / "problem.yaml",
      "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 2, memory: 256}\n");
  std::vector<fs::path> inputs;
  for (int test = 0; test < tests; ++test) {
    inputs.push_back(folder / fmt::format("data/secret/{:04}.in", test));
    write_file(inputs.back(), fmt::format("{}\n", test));
    write_file(fs::path(inputs.back()).replace_extension(".ans"), fmt::format("{}\n", 2 * test));
  }
  return inputs;
}

fs::path compile_statically(const fs::path& source) {
  fs::path program = fs::path(source).replace_extension();
  run_or_throw({"g++", "-O2", "-std=gnu++20", "-static", "-s", "-o", program, source});
  return program;
}

Contender cold_judge(const std::string& name, const std::vector<std::string>& args) {
  return {name, [args] { run_judge(args, TempFolder()); }};
}

Contender warm_judge(const std::string& name, std::vector<std::string> args) {
  const auto cache = std::make_shared<TempFolder>();
  run_judge(args, *cache);
  return {name, [args = std::move(args), cache] { run_judge(args, *cache); }};
}

}  // namespace judge::bench
