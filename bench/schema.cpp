// Drawing and reading large inputs, beside a loop that only reads the same numbers with strtoll.
// Each is measured at two sizes, to show how the time grows.

#include <fmt/core.h>

#include <cstdlib>

#include "bench/support/measure.hpp"
#include "generators/draw/draw.hpp"

namespace judge::bench {
namespace {

void measure_schema(const std::string& name, gen::Int size, const std::string& field) {
  const gen::Schema schema = gen::Schema::parse(
      fmt::format("input:\n- n: {}\n- x: {}\n", gen::number_text(size), field), "input.yaml");
  const std::string text = gen::draw(schema, 1);
  const auto scan = [&] {
    char* end = nullptr;
    for (const char* next = text.c_str(); std::strtoll(next, &end, 10), end != next;) next = end;
  };
  compare(
      fmt::format("{}, n = {}", name, gen::grouped_text(size)), {"strtoll", scan},
      {{"draw", [&] { gen::draw(schema, 1); }}, {"read", [&] { schema.validate(text, "input"); }}},
      5);
}

void measure_schemas() {
  for (const gen::Int tenths : {1, 10}) {
    measure_schema("An array", tenths * 100'000, "{int: -10^9..10^9, count: n}");
    measure_schema("A distinct array", tenths * 100'000,
                   "{int: -10^9..10^9, count: n, distinct: true}");
    measure_schema("A tree", tenths * 20'000, "{tree: n}");
    measure_schema("Range queries", tenths * 20'000, "{repeat: n, lines: [{l: 1..n, r: l..n}]}");
  }
}

}  // namespace
}  // namespace judge::bench

int main() { return judge::bench::run_benchmark(judge::bench::measure_schemas); }
