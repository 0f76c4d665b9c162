#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>

#include "authoring/mutate/mutants/tokens.hpp"
#include "base/strings.hpp"

namespace judge::authoring::mutants {
namespace {

struct Swap {
  std::string_view from;
  /// Separated by spaces.
  std::string_view to;
};

constexpr std::array<Swap, 31> binary_swaps{{
    {"<", "<= >"},  {"<=", "< =="}, {">", ">= <"},  {">=", "> =="}, {"==", "!= <= >="},
    {"!=", "== <"}, {"+", "-"},     {"-", "+"},     {"*", "+"},     {"/", "*"},
    {"//", "/ *"},  {"%", "/"},     {"**", "*"},    {"<<", ">>"},   {">>", "<<"},
    {"&", "|"},     {"|", "& ^"},   {"^", "|"},     {"&&", "||"},   {"||", "&&"},
    {"and", "or"},  {"or", "and"},  {"+=", "-= ="}, {"-=", "+= ="}, {"*=", "+="},
    {"/=", "*="},   {"//=", "*="},  {"|=", "="},    {"^=", "|="},   {"<<=", ">>="},
    {">>=", "<<="},
}};

constexpr std::array<Swap, 14> plain_swaps{{
    {"++", "--"},
    {"--", "++"},
    {"true", "false"},
    {"false", "true"},
    {"True", "False"},
    {"False", "True"},
    {"break", "continue"},
    {"continue", "break"},
    {"min", "max"},
    {"max", "min"},
    {"lower_bound", "upper_bound"},
    {"upper_bound", "lower_bound"},
    {"bisect_left", "bisect_right"},
    {"bisect_right", "bisect_left"},
}};

void add_swaps(const Tokens& tokens, size_t at, const auto& swaps,
               std::vector<Mutation>& mutations) {
  for (const Swap& swap : swaps) {
    if (!tokens[at].is(swap.from)) continue;
    for (const std::string& to : split_words(swap.to)) {
      // Without the space, "a+-b" would become "a--b".
      const bool would_join = tokens[at].kind == Token::Kind::symbol &&
                              tokens[at + 1].is("+ - ++ -- * &") &&
                              tokens[at + 1].offset == tokens[at].end();
      mutations.push_back({{tokens.replace(at, at + 1, would_join ? to + " " : to)},
                           fmt::format("'{}' becomes '{}'", swap.from, to)});
    }
  }
}

bool is_stream_operator(const Tokens& tokens, size_t at) {
  return tokens.syntax() == Syntax::c && tokens[at].is("<< >>") &&
         tokens.holds(tokens.find_start(at, "; }"), at, "cin cout cerr");
}

void add_off_by_one(const Tokens& tokens, size_t at, std::vector<Mutation>& mutations) {
  std::string digits = to_lower(tokens[at].text);
  std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
  const bool is_hex = digits.starts_with("0x");
  if (!is_hex && digits.size() > 1 && digits[0] == '0' && digits[1] != 'l' && digits[1] != 'u') {
    return;
  }
  std::uint64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed =
      std::from_chars(digits.data() + (is_hex ? 2 : 0), end, value, is_hex ? 16 : 10);
  const std::string_view rest(parsed.ptr, end);
  if (parsed.ec != std::errc() || rest.find_first_not_of("ul") != std::string_view::npos) return;

  const std::string_view suffix = tokens[at].text.substr(tokens[at].text.size() - rest.size());
  const auto spelt = [&](std::uint64_t number) {
    return is_hex ? fmt::format("0x{:X}{}", number, suffix) : fmt::format("{}{}", number, suffix);
  };
  for (const std::string& to : {spelt(value + 1), value > 0 ? spelt(value - 1) : "-" + spelt(1)}) {
    mutations.push_back(
        {{tokens.replace(at, at + 1, value == 0 && to[0] == '-' ? "(" + to + ")" : to)},
         fmt::format("{} becomes '{}'", tokens.quoted(at, at + 1), to)});
  }
}

}  // namespace

void add_operator_mutations(const Tokens& tokens, std::vector<Mutation>& mutations) {
  for (size_t at = 1; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.kind == Token::Kind::number) add_off_by_one(tokens, at, mutations);
    if (token.partner != 0 || is_stream_operator(tokens, at)) continue;
    add_swaps(tokens, at, plain_swaps, mutations);
    if (tokens.ends_value(at - 1)) {
      add_swaps(tokens, at, binary_swaps, mutations);
    } else if (token.is("! not -")) {
      mutations.push_back({{tokens.replace(at, at + 1, " ")},
                           fmt::format("{} is dropped", tokens.quoted(at, at + 1))});
    }
  }
}

}  // namespace judge::authoring::mutants
