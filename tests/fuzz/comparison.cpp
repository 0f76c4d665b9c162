// The bytes are a line of flags, an answer, a bar and an output.

#include <algorithm>

#include "base/strings.hpp"
#include "checker/compare.hpp"
#include "checker/tolerance.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

std::vector<std::string> lines_that_count(std::string_view text, checker::Comparison::Lines rule) {
  const bool is_exact = rule == checker::Comparison::Lines::exact;
  std::vector<std::string> lines = split_lines(text);
  for (std::string& line : lines) line.resize(line.find_last_not_of(is_exact ? "\r" : " \t\r") + 1);
  while (!is_exact && !lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

/// The text with an x for each token.
std::string spacing_of(std::string_view text) {
  std::string spacing;
  for (const char c : text) {
    if (is_space(c) || !spacing.ends_with('x')) spacing += is_space(c) ? c : 'x';
  }
  return spacing;
}

bool match_the_slow_way(std::string_view answer, std::string_view output,
                        const checker::Comparison& flags) {
  if (flags.lines != checker::Comparison::Lines::free) {
    return lines_that_count(answer, flags.lines) == lines_that_count(output, flags.lines);
  }
  if (flags.space_change_sensitive && spacing_of(answer) != spacing_of(output)) return false;
  const auto same = [&](const std::string& expected, const std::string& found) {
    return (flags.case_sensitive ? expected == found : to_lower(expected) == to_lower(found)) ||
           checker::within_tolerance(expected, found, flags);
  };
  return std::ranges::equal(split_words(answer), split_words(output), same);
}

void check_comparison(std::string_view answer, std::string_view output,
                      const checker::Comparison& flags) {
  const std::optional<checker::Difference> difference = checker::compare(answer, output, flags);
  require(!difference == match_the_slow_way(answer, output, flags),
          "comparing memory agrees with comparing tokens");
  if (!difference) return;
  require(is_short_line(difference->message), "a difference is one short printable line");
  require(difference->answer_offset <= answer.size() && difference->output_offset <= output.size(),
          "a difference lies within the texts");
}

}  // namespace

void comparison(std::string_view bytes) {
  const auto parts = cut(bytes, "\n");
  checker::Comparison flags;
  if (!succeeds([&] { flags = checker::parse_comparison(split_words(parts.first)); })) return;
  const auto [answer, output] = cut(parts.second, "|");
  require(!checker::compare(answer, answer, flags), "a text equals itself");
  check_comparison(answer, output, flags);
  // Chance would not give the long equal start that is compared in blocks. It is slow, so rare.
  if (!answer.starts_with('#')) return;
  const std::string start(bytes.size() * 37 % 1600, 'x');
  check_comparison(start + output, start + answer, flags);
}

}  // namespace judge::fuzz
