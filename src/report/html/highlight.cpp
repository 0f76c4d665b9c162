#include "report/html/highlight.hpp"

#include <fmt/core.h>

#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/scanner.hpp"

namespace judge::report {
namespace {

using language::Syntax;
using language::Token;

/// In the order of Syntax.
constexpr std::string_view keyword_lists[] = {
    "alignas alignof and auto bool break case catch char class concept const const_cast consteval "
    "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
    "explicit extern false float for friend goto if inline int long mutable namespace new noexcept "
    "not "
    "nullptr NULL operator or override private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this throw true try typedef typename union unsigned using virtual void volatile while",
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): each text has several lines.
    "abstract assert boolean break byte case catch char class continue default do double else enum "
    "extends false final finally float for if implements import instanceof int interface long new "
    "null package private protected public record return short static super switch synchronized "
    "this throw throws true try var void volatile while yield",
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield",
    "as async await break const continue crate dyn else enum extern false fn for if impl in let "
    "loop match mod move mut pub ref return self Self static struct super trait true type unsafe "
    "use where while",
    "break case chan const continue default defer else fallthrough false for func go goto if "
    "import "
    "interface map nil package range return select struct switch true type var",
    "async await break case catch class const continue default delete do else export extends false "
    "finally for function if import in instanceof let new null of return static super switch this "
    "throw true try typeof undefined var void while yield",
    "and array begin case const div do downto else end false for function if implementation in "
    "interface mod nil not of or procedure program record repeat set then to true type unit until "
    "uses var while with"};

bool is_keyword(std::string_view word, Syntax syntax) {
  static const auto keywords = transformed(keyword_lists, [](std::string_view list) {
    const std::vector<std::string> words = split_words(list);
    return std::set<std::string>(words.begin(), words.end());
  });
  return keywords[static_cast<size_t>(syntax)].contains(
      syntax == Syntax::pascal ? to_lower(word) : std::string(word));
}

/// Empty for plain text.
std::string_view class_of(const Token& token, const Token& previous, Syntax syntax) {
  if (token.kind == Token::Kind::comment) return "comment";
  if (token.kind == Token::Kind::string) return "string";
  if (token.kind == Token::Kind::number) return "literal";
  const bool is_directive = syntax == Syntax::c && (token.is("#") || previous.is("#"));
  const bool is_word = token.kind == Token::Kind::word;
  return is_directive || (is_word && is_keyword(token.text, syntax)) ? "keyword" : "";
}

void add_to_lines(std::string_view text, std::string_view style, std::vector<std::string>& lines) {
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string html = as_html(text.substr(start, end - start));
    lines.back() +=
        style.empty() ? html : fmt::format(R"(<span class="{}">{}</span>)", style, html);
    if (end < text.size()) lines.emplace_back();
    start = end + 1;
  }
}

}  // namespace

std::vector<std::string> highlighted_lines(std::string_view source, const fs::path& file) {
  const Syntax syntax = language::syntax_of(file);
  std::vector<std::string> lines(1);
  size_t copied = 0;
  Token previous;
  while (const std::optional<Token> token = language::next_token(source, previous.end(), syntax)) {
    const std::string_view style = class_of(*token, previous, syntax);
    previous = *token;
    if (style.empty()) continue;
    add_to_lines(source.substr(copied, token->offset - copied), "", lines);
    add_to_lines(token->text, style, lines);
    copied = token->end();
  }
  add_to_lines(source.substr(copied), "", lines);
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace judge::report
