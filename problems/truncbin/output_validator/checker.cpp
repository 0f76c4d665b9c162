// Proves the output from m alone. Only one list of codes has all these properties.
#include "judge_checker.hpp"

using namespace judge_checker;

namespace {

void check(Test& test) {
  const auto m = test.input.integer<std::size_t>("m", 2, 10'000);
  std::size_t n = 1;
  while (1U << n < m) ++n;
  const std::size_t spare = (1U << n) - m;
  const std::vector<std::string_view> codes = test.output.tokens();

  property("a code is made of 0s and 1s", [&] {
    for (std::size_t i = 0; i < codes.size(); ++i) {
      require(codes[i].find_first_not_of("01") == std::string_view::npos, "the code of ", i, " is ",
              quote(codes[i]));
    }
  });

  property("one code for each number",
           [&] { require(codes.size() == m, "expected ", m, " codes, found ", codes.size()); });

  property(spare > 0 ? "a code has n or n-1 bits" : "a code has n bits when m = 2^n", [&] {
    for (std::size_t i = 0; i < m; ++i) {
      require(codes[i].size() == n || (spare > 0 && codes[i].size() == n - 1), "the code of ", i,
              " has length ", codes[i].size(), ", but n is ", n);
    }
  });

  property("lengths never decrease", [&] {
    for (std::size_t i = 1; i < m; ++i) {
      require(codes[i - 1].size() <= codes[i].size(), "the code of ", i, ", ", quote(codes[i]),
              ", is shorter than the one before, ", quote(codes[i - 1]));
    }
  });

  property("codes ascend in dictionary order", [&] {
    for (std::size_t i = 1; i < m; ++i) {
      require(codes[i - 1] < codes[i], "the code of ", i, ", ", quote(codes[i]),
              ", does not come after ", quote(codes[i - 1]));
    }
  });

  // In an ascending list, a prefix of any later code is a prefix of the next one.
  property("no code is a prefix of another", [&] {
    for (std::size_t i = 1; i < m; ++i) {
      require(codes[i].substr(0, codes[i - 1].size()) != codes[i - 1], "the code of ", i, ", ",
              quote(codes[i]), ", begins with the code of ", i - 1, ", ", quote(codes[i - 1]));
    }
  });

  // A short code covers two patterns of n bits, so there is room for one per spare pattern.
  property("the total length is minimal", [&] {
    std::size_t total = 0;
    for (const std::string_view code : codes) total += code.size();
    require_minimum("the total length", total, m * n - spare);
  });
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, check); }
