#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "checker/compare.hpp"

namespace judge::test {
namespace {

using Texts = std::vector<std::string>;

/// Every token that these tests write and that is a float. Their differences are exact in binary.
const std::map<std::string, double>& known_floats() {
  static const std::map<std::string, double> floats = {
      {"1", 1},   {"1.0", 1},     {"+1.", 1}, {"1e0", 1}, {"1E0", 1},    {"1.25", 1.25},
      {"10", 10}, {"12.5", 12.5}, {"0", 0},   {"-0", 0},  {".25", 0.25}, {"-1", -1}};
  return floats;
}

std::string any_token() {
  static const Texts tokens = [] {
    Texts all = {"a", "A", "ab", "aB", "b", "@", "`", "1e", "inf", "INF", "é", "É", "\xFF", "\x1C"};
    all.emplace_back("a\0b", 3);
    all.push_back(std::string(1100, 'x') + "y");
    all.push_back(std::string(1100, 'x') + "Y");
    all.emplace_back(1100, 'x');
    for (const auto& [token, value] : known_floats()) all.push_back(token);
    return all;
  }();
  return *rc::gen::elementOf(tokens);
}

std::string any_space(bool may_be_empty) {
  static const Texts spaces = {"", " ", "\n", "  ", " \n", "\r\n", "\t", "\v\f"};
  return spaces[*rc::gen::resize(100,
                                 rc::gen::inRange<size_t>(may_be_empty ? 0 : 1, spaces.size()))];
}

bool one_in(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)) == 1; }

/// A text taken apart: there is one more run of whitespace than there are tokens.
struct Pieces {
  Texts spaces;
  Texts tokens;

  std::string text() const {
    std::string joined = spaces[0];
    for (size_t i = 0; i < tokens.size(); ++i) joined += tokens[i] + spaces[i + 1];
    return joined;
  }
};

/// `like`, with a few pieces changed and its length drawn again now and then.
Pieces pieces_like(const Pieces& like) {
  const size_t count =
      like.spaces.empty() || one_in(8) ? *rc::gen::inRange<size_t>(0, 7) : like.tokens.size();
  Pieces pieces;
  for (size_t i = 0; i <= count; ++i) {
    const bool outer = i == 0 || i == count;
    const bool keep = i < like.spaces.size() && (outer || !like.spaces[i].empty()) && !one_in(5);
    pieces.spaces.push_back(keep ? like.spaces[i] : any_space(outer));
  }
  for (size_t i = 0; i < count; ++i) {
    pieces.tokens.push_back(i < like.tokens.size() && !one_in(5) ? like.tokens[i] : any_token());
  }
  return pieces;
}

bool naive_tokens_match(const std::string& expected, const std::string& found,
                        const checker::Comparison& flags) {
  const auto& floats = known_floats();
  if ((flags.absolute_tolerance || flags.relative_tolerance) && floats.contains(expected)) {
    if (!floats.contains(found)) return false;
    const double error = std::abs(floats.at(found) - floats.at(expected));
    return (flags.absolute_tolerance && error <= *flags.absolute_tolerance) ||
           (flags.relative_tolerance &&
            error <= *flags.relative_tolerance * std::abs(floats.at(expected)));
  }
  return flags.case_sensitive ? expected == found : to_lower(expected) == to_lower(found);
}

bool naive_match(const Pieces& answer, const Pieces& output, const checker::Comparison& flags) {
  if (flags.space_change_sensitive && answer.spaces != output.spaces) return false;
  return std::ranges::equal(answer.tokens, output.tokens, [&](const auto& left, const auto& right) {
    return naive_tokens_match(left, right, flags);
  });
}

std::vector<checker::Comparison> every_comparison() {
  std::vector<checker::Comparison> all;
  const std::optional<double> tolerances[] = {std::nullopt, 0, 0.25, 2};
  for (const int bits : {0, 1, 2, 3}) {
    for (const auto& absolute : tolerances) {
      for (const auto& relative : tolerances) {
        all.push_back({(bits & 1) != 0, (bits & 2) != 0, absolute, relative});
      }
    }
  }
  return all;
}

RC_GTEST_PROP(CompareProperty, AgreesWithANaiveOracleUnderEveryFlag, ()) {
  for (int round = 0; round < 10; ++round) {
    const Pieces answer = pieces_like({});
    const Pieces output = pieces_like(answer);
    for (const checker::Comparison& flags : every_comparison()) {
      const bool same = !checker::compare(answer.text(), output.text(), flags);
      RC_ASSERT(same == naive_match(answer, output, flags));
    }
  }
}

RC_GTEST_PROP(CompareProperty, WithBothSensitiveFlagsOnlyTheSameBytesMatch,
              (const std::string& answer, char byte)) {
  const checker::Comparison exact{.case_sensitive = true, .space_change_sensitive = true};
  RC_ASSERT(!compare(answer, answer, exact));
  for (size_t at = 0; at <= answer.size(); ++at) {
    RC_ASSERT(compare(answer, std::string(answer).insert(at, 1, byte), exact).has_value());
    RC_ASSERT(compare(std::string(answer).insert(at, 1, byte), answer, exact).has_value());
  }
}

RC_GTEST_PROP(CompareProperty, AnyDifferenceIsOneShortPrintableLine,
              (const std::string& start, const std::string& answer_end,
               const std::string& output_end)) {
  const std::string answer = start + answer_end;
  const std::string output = start + output_end;
  for (const checker::Comparison& flags : every_comparison()) {
    const std::optional<checker::Difference> difference = checker::compare(answer, output, flags);
    if (!difference) continue;
    RC_ASSERT(difference->message == printable_line(difference->message));
    RC_ASSERT(difference->message.size() < 400U);
    RC_ASSERT(difference->answer_offset <= answer.size());
    RC_ASSERT(difference->output_offset <= output.size());
  }
}

}  // namespace
}  // namespace judge::test
