// `judge mutate` on each bundled problem, from an empty cache, on all cores.

#include "bench/support/measure.hpp"

namespace judge::bench {
namespace {

void measure_mutation() {
  for (const std::string id : {"varlen", "truncbin", "buckets"}) {
    const TempFolder folder;
    const fs::path problem = folder.path() / id;
    fs::copy(source_folder() / "problems" / id, problem, fs::copy_options::recursive);
    const auto judge = [&](const std::string& command) {
      return Contender{
          "judge " + command, [&, command] {
            const TempFolder cache;
            run_or_throw({judge_path(), command, problem, "--cache-dir", cache.path()});
          }};
    };
    compare(id, judge("gen"), {judge("mutate")}, 1);
  }
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_mutation); }
