#include "language/scanner.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "base/strings.hpp"

namespace judge::language {
namespace {

using Kind = Token::Kind;

/// One way to write a comment or a string.
struct Enclosure {
  Kind kind;
  std::string_view open;
  /// Empty if only the end of the line closes it.
  std::string_view close;
  bool has_escapes = false;
  /// Otherwise the end of the line closes it, so that a stray quote spoils only one line.
  bool spans_lines = false;
};

constexpr Enclosure line_comment(std::string_view open) { return {Kind::comment, open, ""}; }
constexpr Enclosure block(Kind kind, std::string_view open, std::string_view close) {
  return {kind, open, close, false, true};
}
constexpr Enclosure quote(std::string_view mark) { return {Kind::string, mark, mark, true}; }
constexpr Enclosure long_quote(std::string_view mark) {
  return {Kind::string, mark, mark, true, true};
}

struct Rules {
  std::string_view extensions;
  /// If one opening starts with another, the longer one must come first.
  std::vector<Enclosure> enclosures;
  /// The symbols of several characters, besides those that all syntaxes share.
  std::string_view symbols = "&& || ++ -- ::";
};

constexpr std::string_view shared_symbols =
    "<<= >>= ... << >> <= >= == != += -= *= /= %= &= |= ^= ->";

/// The rules are in the order of Syntax. They do not cover nested comments, or JavaScript's regular
/// expressions.
const std::vector<Rules>& all_rules() {
  constexpr Enclosure slashes = line_comment("//");
  constexpr Enclosure stars = block(Kind::comment, "/*", "*/");
  constexpr Enclosure continued_slashes{Kind::comment, "//", "", true};
  static const std::vector<Rules> rules{
      {"", {continued_slashes, stars, quote("\""), quote("'")}, "<=> && || ++ -- :: .* ##"},
      {".java", {slashes, stars, long_quote("\"\"\""), quote("\""), quote("'")}},
      {".py .py3 .pypy",
       {line_comment("#"), long_quote("\"\"\""), long_quote("'''"), quote("\""), quote("'")},
       "//= **= // ** :="},
      {".rs",
       {slashes, stars, block(Kind::string, "r#\"", "\"#"), block(Kind::string, "r\"", "\""),
        long_quote("\""), quote("'")}},
      {".go", {slashes, stars, block(Kind::string, "`", "`"), quote("\""), quote("'")}},
      {".js .mjs .cjs", {slashes, stars, long_quote("`"), quote("\""), quote("'")}},
      {".pas .pp .dpr .lpr",
       {slashes,
        block(Kind::comment, "{", "}"),
        block(Kind::comment, "(*", "*)"),
        {Kind::string, "'", "'"}},
       ":= <>"}};
  return rules;
}

bool is_listed(std::string_view word, std::string_view list) {
  for (size_t at = 0; at < list.size();) {
    const size_t end = std::min(list.find(' ', at), list.size());
    if (list.substr(at, end - at) == word) return true;
    at = end + 1;
  }
  return false;
}

bool is_word_letter(char c) {
  return is_ascii_letter(c) || is_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

// Each of these gives the size of what `rest` starts with, or 0 if it starts with something else.

size_t word_size(std::string_view rest) {
  return static_cast<size_t>(std::ranges::find_if_not(rest, is_word_letter) - rest.begin());
}

size_t continuation_size(std::string_view rest) {
  return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
}

size_t number_size(std::string_view rest, Syntax syntax) {
  const auto at = [&](size_t place) { return place < rest.size() ? rest[place] : '\0'; };
  if (!is_digit(at(rest.starts_with('.') ? 1 : 0))) return 0;
  const bool is_hex = rest.starts_with("0x") || rest.starts_with("0X");
  for (size_t size = 1;; ++size) {
    const char c = at(size);
    const bool is_point = c == '.' && at(size + 1) != '.';
    const bool is_sign = (c == '+' || c == '-') && !is_hex && (at(size - 1) | 0x20) == 'e';
    const bool is_separator = syntax == Syntax::c && c == '\'' && is_word_letter(at(size + 1));
    if (!is_word_letter(c) && !is_point && !is_sign && !is_separator) return size;
  }
}

size_t enclosed_size(std::string_view rest, const Enclosure& rule) {
  if (!rest.starts_with(rule.open)) return 0;
  size_t size = rule.open.size();
  while (size < rest.size() && (rule.spans_lines || rest[size] != '\n')) {
    const std::string_view next = rest.substr(size);
    if (!rule.close.empty() && next.starts_with(rule.close)) return size + rule.close.size();
    size += rule.has_escapes && next[0] == '\\' ? std::max<size_t>(continuation_size(next), 2) : 1;
  }
  return std::min(size, rest.size());
}

/// A C++ raw string, "tag(...)tag", whose R has already been passed.
size_t raw_string_size(std::string_view rest) {
  constexpr size_t longest_tag = 16;
  const size_t bracket = rest.substr(0, longest_tag + 2).find('(');
  if (!rest.starts_with('"') || bracket == std::string_view::npos) return 0;
  const std::string close = ')' + std::string(rest.substr(1, bracket - 1)) + '"';
  return enclosed_size(rest, block(Kind::string, rest.substr(0, bracket + 1), close));
}

std::pair<Kind, size_t> first_token(std::string_view rest, Syntax syntax) {
  const Rules& rules = all_rules()[static_cast<size_t>(syntax)];
  if (rest[0] == '\n') return {Kind::line_end, 1};
  if (const size_t size = number_size(rest, syntax); size > 0) return {Kind::number, size};
  if (syntax == Syntax::rust && rest[0] == '\'') {
    const size_t lifetime = 1 + word_size(rest.substr(1));
    if (lifetime > 1 && !rest.substr(lifetime).starts_with('\'')) return {Kind::word, lifetime};
  }
  const size_t word = word_size(rest);
  // A string may have a prefix such as u8, LR or rb.
  const bool is_prefix = word <= 3 && rest.substr(0, word).find_first_not_of("bflruBFLRU8") >= word;
  if (is_prefix && syntax == Syntax::c && rest.substr(0, word).ends_with('R')) {
    const size_t size = raw_string_size(rest.substr(word));
    if (size > 0) return {Kind::string, word + size};
  }
  for (const Enclosure& rule : rules.enclosures) {
    const bool may_have_prefix = is_prefix && rule.kind == Kind::string && rule.has_escapes;
    const size_t prefix = may_have_prefix ? word : 0;
    const size_t size = enclosed_size(rest.substr(prefix), rule);
    if (size > 0) return {rule.kind, prefix + size};
  }
  if (word > 0) return {Kind::word, word};
  for (const std::string_view symbol : {rest.substr(0, 3), rest.substr(0, 2)}) {
    if (is_listed(symbol, shared_symbols) || is_listed(symbol, rules.symbols)) {
      return {Kind::symbol, symbol.size()};
    }
  }
  return {Kind::symbol, 1};
}

/// Follows the preprocessor's conditions, as far as they are plain enough to settle. Where a
/// condition is not, all its branches are taken to be live.
class Conditions {
 public:
  bool is_live() const { return open_.empty() || open_.back().is_live; }

  void take_directive(const Token& directive, Line rest) {
    if (directive.is("if ifdef ifndef")) open_.push_back({.is_settled = !is_live()});
    if (directive.is("if ifdef ifndef elif else") && !open_.empty()) {
      const std::optional<bool> holds = value_of(directive, rest);
      Block& block = open_.back();
      block.is_live = !block.is_settled && holds.value_or(true);
      block.is_settled = block.is_settled || holds.value_or(false);
    }
    if (directive.is("endif") && !open_.empty()) open_.pop_back();
    if (!is_live() || rest.empty()) return;
    if (directive.is("define")) defined_.insert(rest[0].text);
    if (directive.is("undef") && rest[0].is(judge_macro)) has_judge_macro_ = false;
  }

 private:
  static constexpr std::string_view judge_macro = "ONLINE_JUDGE";

  /// What stands between an `#if` and its `#endif`.
  struct Block {
    bool is_live = false;
    /// Whether no later branch can be taken.
    bool is_settled = false;
  };

  // Each of these returns nothing if the answer is not known.

  std::optional<bool> is_defined(const Token& name) const {
    if (name.is(judge_macro)) return has_judge_macro_ ? std::optional(true) : std::nullopt;
    // The compiler's own macros start with two underscores.
    if (defined_.contains(name.text) || name.text.starts_with("__")) return std::nullopt;
    return false;
  }

  std::optional<bool> value_of_term(Line term) const {
    if (term.size() == 1 && term[0].is(judge_macro)) return is_defined(term[0]);
    if (term.size() == 1 && (term[0].text == "0" || term[0].text == "1"))
      return term[0].text == "1";
    if (term.size() == 2 && term[0].is("defined")) return is_defined(term[1]);
    if (term.size() == 4 && term[0].is("defined") && term[1].is("(")) return is_defined(term[2]);
    return std::nullopt;
  }

  std::optional<bool> value_of(const Token& directive, Line rest) const {
    if (rest.empty() || directive.is("else")) return std::nullopt;
    const bool has_not = rest[0].is("!");
    const std::optional<bool> value = directive.is("ifdef ifndef")
                                          ? is_defined(rest[0])
                                          : value_of_term(rest.subspan(has_not ? 1 : 0));
    return value && (has_not || directive.is("ifndef")) ? std::optional(!*value) : value;
  }

  std::vector<Block> open_;
  /// The macros that the source may have defined by now.
  std::set<std::string_view> defined_;
  bool has_judge_macro_ = true;
};

}  // namespace

Syntax syntax_of(const std::filesystem::path& file) {
  const std::string extension = to_lower(file.extension().native());
  for (size_t index = 0; index < all_rules().size(); ++index) {
    if (is_listed(extension, all_rules()[index].extensions)) return static_cast<Syntax>(index);
  }
  return Syntax::c;
}

bool Token::is(std::string_view choices) const {
  return (kind == Kind::word || kind == Kind::symbol) && is_listed(text, choices);
}

std::string_view Token::content() const {
  const size_t open = text.find_first_of("\"'`");
  if (open == std::string_view::npos) return {};
  const std::string_view inside = text.substr(open + 1);
  return inside.substr(0, inside.rfind(text[open]));
}

std::optional<Token> next_token(std::string_view source, size_t offset, Syntax syntax) {
  while (offset < source.size()) {
    const std::string_view rest = source.substr(offset);
    const size_t blank = is_space(rest[0]) && rest[0] != '\n' ? 1 : continuation_size(rest);
    if (blank == 0) {
      const auto [kind, size] = first_token(rest, syntax);
      return Token{kind, rest.substr(0, size), offset};
    }
    offset += blank;
  }
  return std::nullopt;
}

std::string_view text_of(Line line) { return {line.front().text.begin(), line.back().text.end()}; }

void for_each_line(std::string_view source, Syntax syntax, const std::function<void(Line)>& visit) {
  // A longer line comes in pieces, since tokens take many times the memory of their text.
  constexpr size_t most_tokens = 100'000;
  std::vector<Token> line;
  for (size_t offset = 0; const std::optional<Token> token = next_token(source, offset, syntax);) {
    offset = token->end();
    if (token->kind != Kind::comment && token->kind != Kind::line_end) line.push_back(*token);
    if (line.empty() || (token->kind != Kind::line_end && line.size() < most_tokens)) continue;
    visit(line);
    line.clear();
  }
  if (!line.empty()) visit(line);
}

void for_each_live_line(std::string_view source, Syntax syntax,
                        const std::function<void(Line)>& visit) {
  Conditions conditions;
  for_each_line(source, syntax, [&](Line line) {
    if (conditions.is_live()) visit(line);
    if (line.size() > 1 && line[0].is("#")) conditions.take_directive(line[1], line.subspan(2));
  });
}

}  // namespace judge::language
