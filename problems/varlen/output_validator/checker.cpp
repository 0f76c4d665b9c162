// Proves the output from N alone. Only one output has all four properties.
#include "judge_checker.hpp"

using namespace judge_checker;

namespace {

void check(Test& test) {
  const auto n = test.input.integer("N", 0, 1'000'000'000'000'000'000);
  std::vector<int> bytes;

  property("every byte is two upper-case hex digits", [&] {
    require(!test.output.at_end(), "the output is empty");
    for (const std::string_view token : test.output.tokens()) {
      require(token.size() == 2 && token.find_first_not_of("0123456789ABCDEF") == token.npos,
              "byte ", bytes.size() + 1, " is ", quote(token));
      bytes.push_back(std::stoi(std::string(token), nullptr, 16));
    }
  });
  const std::size_t count = bytes.size();

  property("the top bit says that more bytes follow", [&] {
    for (std::size_t i = 1; i < count; ++i) {
      require(bytes[i - 1] >= 0x80, "byte ", i, " is not the last, but its top bit is clear");
    }
    require(bytes.back() < 0x80, "byte ", count, " is the last, but its top bit is set");
  });

  property("the bytes decode to N, low group first", [&] {
    long long value = 0;
    for (std::size_t i = count; i-- > 0;) {
      require(value < 1LL << 56, "the bytes decode to 2^63 or more, not ", n);
      value = value << 7 | (bytes[i] & 0x7F);
    }
    require(value == n, "the bytes decode to ", value, ", not ", n);
  });

  property("as few bytes as possible", [&] {
    require(count == 1 || bytes.back() != 0, "byte ", count, " is a needless group of zeros");
  });
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, check); }
