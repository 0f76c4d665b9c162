#include "authoring/mutate/mutants/tokens.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::authoring::mutants {
namespace {

using Kind = Token::Kind;

std::vector<Token> code_tokens(std::string_view source, Syntax syntax) {
  // The first token is a boundary, so a partner of 0 can mean that there is none.
  std::vector<Token> tokens(1);
  size_t depth = 0;
  language::for_each_live_line(source, syntax, [&](language::Line line) {
    const bool is_directive = line[0].is("#");
    const size_t end = line.back().end();
    if (is_directive) {
      tokens.push_back({{.offset = line[0].offset}});
      if (line.size() == 1 || !line[1].is("define")) return;
    }
    for (const language::Token& token : line.subspan(is_directive ? 1 : 0)) {
      tokens.push_back({token, 0, is_directive});
      if (token.is("( [ {")) ++depth;
      if (token.is(") ] }") && depth > 0) --depth;
    }
    if (syntax == Syntax::python ? depth == 0 : is_directive) tokens.push_back({{.offset = end}});
  });
  return tokens;
}

}  // namespace

Tokens::Tokens(std::string_view source, Syntax syntax)
    : source_(source), syntax_(syntax), tokens_(code_tokens(source, syntax)) {
  pair_brackets();
}

void Tokens::pair_brackets() {
  std::vector<size_t> open;
  for (size_t i = 0; i < size(); ++i) {
    if (tokens_[i].is("( [ {")) open.push_back(i);
    if (!tokens_[i].is(") ] }") || open.empty()) continue;
    tokens_[i].partner = open.back();
    tokens_[open.back()].partner = i;
    open.pop_back();
  }
  for (size_t i = 1; i < size() && syntax_ != Syntax::python; ++i) {
    if (tokens_[i].is("<") && tokens_[i - 1].kind == Kind::word) pair_angle_brackets(i);
  }
}

/// Pairs a `<` with a `>` as the brackets of a template, if every token between them can be part of
/// a type.
void Tokens::pair_angle_brackets(size_t open) {
  int depth = 1;
  for (size_t i = open + 1; i < size(); i = tokens_[i].is("(") ? after(i) : i + 1) {
    Token& token = tokens_[i];
    if (token.is("<")) ++depth;
    if (token.is("> >> >>>")) depth -= static_cast<int>(token.text.size());
    if (depth <= 0) {
      tokens_[open].partner = i;
      if (token.partner == 0) token.partner = open;
      return;
    }
    const bool fits = token.kind == Kind::word || token.kind == Kind::number ||
                      token.is(":: , < > >> * & (") ||
                      (syntax_ == Syntax::java && token.is(". ? [ ] >>>"));
    if (!fits || token.is("and or")) return;
  }
}

const Token& Tokens::operator[](size_t index) const { return tokens_[index < size() ? index : 0]; }

size_t Tokens::after(size_t index) const { return std::max((*this)[index].partner, index) + 1; }

size_t Tokens::find_end(size_t from, std::string_view stops) const {
  const Tokens& all = *this;
  while (!all[from].is_boundary() && !all[from].is(stops) && !all[from].is(") ] }")) {
    from = after(from);
  }
  return from;
}

size_t Tokens::find_start(size_t from, std::string_view stops) const {
  while (true) {
    const Token& before = (*this)[from - 1];
    if (before.is_boundary() || before.is(stops) || before.is("( [ {")) return from;
    from = before.partner != 0 && before.partner < from - 1 ? before.partner : from - 1;
  }
}

bool Tokens::holds(size_t from, size_t to, std::string_view choices) const {
  for (; from < to; ++from) {
    if ((*this)[from].is(choices)) return true;
  }
  return false;
}

bool Tokens::ends_value(size_t index) const {
  const Token& token = (*this)[index];
  if (token.kind == Kind::symbol) return token.is(") ] ++ --");
  if (token.is("return case else if elif while in and or not is import operator")) return false;
  return !token.is_boundary() && !(syntax_ != Syntax::python && token.is(c_type_words));
}

std::string_view Tokens::text(size_t from, size_t to) const {
  const size_t start = (*this)[from].offset;
  return source_.substr(start, std::max((*this)[to - 1].end(), start) - start);
}

Edit Tokens::replace(size_t from, size_t to, std::string replacement) const {
  const std::string_view old = text(from, to);
  for (auto lines = std::ranges::count(old, '\n') - std::ranges::count(replacement, '\n');
       lines > 0; --lines) {
    replacement += syntax_ == Syntax::java ? "\n" : " \\\n";
  }
  return {(*this)[from].offset, old.size(), std::move(replacement)};
}

std::string Tokens::quoted(size_t from, size_t to) const {
  return '\'' + printable_line(join(split_words(text(from, to)), " "), 60) + '\'';
}

}  // namespace judge::authoring::mutants
