#include "authoring/mutate/mutants/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::authoring::mutants {
namespace {

using Kind = Token::Kind;

/// The longest first.
constexpr std::array<std::string_view, 31> long_symbols{
    "<<=", ">>=", "//=", "**=", "<=>", "...", "<<", ">>", "<=", ">=", "==",
    "!=",  "&&",  "||",  "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "&=",
    "|=",  "^=",  "->",  "::",  "//",  "**",  ":=", ".*", "##"};

bool is_word_letter(char c) {
  return is_digit(c) || c == '_' || is_ascii_letter(c) || static_cast<unsigned char>(c) >= 0x80;
}

class Lexer {
 public:
  Lexer(std::string_view source, Syntax syntax) : source_(source), is_c_(syntax == Syntax::c) {}

  std::vector<Token> read() {
    while (at_ < source_.size()) read_next();
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }
  bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
  size_t end_of(std::string_view mark, size_t from) const {
    const size_t found = source_.find(mark, from);
    return found == std::string_view::npos ? source_.size() : found + mark.size();
  }
  void skip_line() { at_ = std::min(source_.find('\n', at_), source_.size()); }

  void emit(Kind kind, size_t end) {
    tokens_.push_back({kind, source_.substr(at_, end - at_), at_, 0, is_in_macro_});
    at_ = std::min(end, source_.size());
  }

  void read_next() {
    const char c = peek();
    if (sees("\\\n")) {
      at_ += 2;
    } else if (c == '\n' && (is_c_ ? is_in_macro_ : depth_ == 0)) {
      is_in_macro_ = false;
      emit(Kind::boundary, at_ + 1);
    } else if (is_space(c)) {
      ++at_;
    } else if (is_c_ ? sees("//") : c == '#') {
      skip_line();
    } else if (is_c_ && sees("/*")) {
      at_ = end_of("*/", at_ + 2);
    } else if (c == '#' && !is_in_macro_) {
      read_directive();
    } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (is_word_letter(c) || c == '"' || c == '\'') {
      read_word_or_string();
    } else {
      read_symbol();
    }
  }

  void read_directive() {
    const std::vector<std::string> words =
        split_words(source_.substr(at_ + 1, end_of("\n", at_) - at_ - 1));
    emit(Kind::boundary, at_ + 1);
    is_in_macro_ = !words.empty() && words[0] == "define";
    if (!is_in_macro_) skip_line();
    if (words.size() > 1 && is_switched_off(words[0], words[1])) {
      at_ = std::min({source_.find("#else", at_), source_.find("#endif", at_), source_.size()});
    }
  }

  /// The usual guards around code for the author's own machine.
  bool is_switched_off(const std::string& directive, const std::string& name) const {
    if (name == "ONLINE_JUDGE") return directive == "ifndef";
    if (directive == "if") return name == "0";
    return directive == "ifdef" && !name.starts_with("__") &&
           source_.find("#define " + name) == std::string_view::npos;
  }

  void read_number() {
    size_t size = 1;
    const bool is_hex = sees("0x") || sees("0X");
    for (;; ++size) {
      const char c = peek(size);
      const bool is_sign = (c == '+' || c == '-') && !is_hex && (peek(size - 1) | 0x20) == 'e';
      const bool is_separator = is_c_ && c == '\'' && is_word_letter(peek(size + 1));
      if (!is_word_letter(c) && c != '.' && !is_sign && !is_separator) break;
    }
    emit(Kind::number, at_ + size);
  }

  void read_word_or_string() {
    size_t size = 0;
    while (is_word_letter(peek(size))) ++size;
    const char quote = peek(size);
    const std::string prefix = to_lower(source_.substr(at_, size));
    const bool is_prefix = size <= 3 && prefix.find_first_not_of("rbful8") == std::string::npos;
    const size_t start = at_ + size;
    if ((quote != '"' && quote != '\'') || !is_prefix) return emit(Kind::word, start);
    if (is_c_ && prefix.ends_with('r')) {
      const size_t body = end_of("(", start);
      const std::string tag(source_.substr(start + 1, body - start - 2));
      return emit(Kind::quoted, end_of(')' + tag + '"', body));
    }
    const bool is_triple = !is_c_ && peek(size + 1) == quote && peek(size + 2) == quote;
    const std::string mark(is_triple ? 3 : 1, quote);
    size_t end = start + mark.size();
    while (end < source_.size() && !source_.substr(end).starts_with(mark)) {
      end += source_[end] == '\\' ? 2U : 1U;
    }
    emit(Kind::quoted, end + mark.size());
  }

  void read_symbol() {
    const auto* symbol = std::ranges::find_if(long_symbols, [&](std::string_view text) {
      return sees(text) && (is_c_ ? text != "**" : text != "::" && text != "--" && text != "++");
    });
    if (contains(std::string_view("([{"), peek())) ++depth_;
    if (contains(std::string_view(")]}"), peek()) && depth_ > 0) --depth_;
    emit(Kind::symbol, at_ + (symbol == long_symbols.end() ? 1 : symbol->size()));
  }

  std::string_view source_;
  bool is_c_;
  size_t at_ = 0;
  size_t depth_ = 0;
  bool is_in_macro_ = false;
  std::vector<Token> tokens_;
};

}  // namespace

bool Token::is(std::string_view choices) const {
  if (kind != Kind::word && kind != Kind::symbol) return false;
  for (size_t at = 0; at < choices.size();) {
    const size_t end = std::min(choices.find(' ', at), choices.size());
    if (choices.substr(at, end - at) == text) return true;
    at = end + 1;
  }
  return false;
}

Tokens::Tokens(std::string_view source, Syntax syntax)
    : source_(source), syntax_(syntax), tokens_(Lexer(source, syntax).read()) {
  // Index 0 then means no partner.
  tokens_.insert(tokens_.begin(), Token{});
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
  for (size_t i = 1; i < size() && syntax_ == Syntax::c; ++i) {
    if (tokens_[i].is("<") && tokens_[i - 1].kind == Kind::word) pair_angle_brackets(i);
  }
}

/// Takes `<` for a template's if only what types are made of stands between it and a `>`.
void Tokens::pair_angle_brackets(size_t open) {
  int depth = 1;
  for (size_t i = open + 1; i < size(); i = tokens_[i].is("(") ? after(i) : i + 1) {
    Token& token = tokens_[i];
    if (token.is("<")) ++depth;
    if (token.is("> >>")) depth -= static_cast<int>(token.text.size());
    if (depth <= 0) {
      tokens_[open].partner = i;
      if (token.partner == 0) token.partner = open;
      return;
    }
    const bool fits =
        token.kind == Kind::word || token.kind == Kind::number || token.is(":: , < > >> * & (");
    if (!fits || token.is("and or")) return;
  }
}

const Token& Tokens::operator[](size_t index) const { return tokens_[index < size() ? index : 0]; }

size_t Tokens::after(size_t index) const { return std::max((*this)[index].partner, index) + 1; }

size_t Tokens::find_end(size_t from, std::string_view stops) const {
  const Tokens& all = *this;
  while (all[from].kind != Kind::boundary && !all[from].is(stops) && !all[from].is(") ] }")) {
    from = after(from);
  }
  return from;
}

size_t Tokens::find_start(size_t from, std::string_view stops) const {
  while (true) {
    const Token& before = (*this)[from - 1];
    if (before.kind == Kind::boundary || before.is(stops) || before.is("( [ {")) return from;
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
  return token.kind != Kind::boundary && !(syntax_ == Syntax::c && token.is(c_type_words));
}

std::string_view Tokens::text(size_t from, size_t to) const {
  const size_t start = (*this)[from].offset;
  const Token& last = (*this)[to - 1];
  return source_.substr(start, std::max(last.offset + last.text.size(), start) - start);
}

Edit Tokens::replace(size_t from, size_t to, std::string replacement) const {
  const std::string_view old = text(from, to);
  for (auto lines = std::ranges::count(old, '\n') - std::ranges::count(replacement, '\n');
       lines > 0; --lines) {
    replacement += " \\\n";
  }
  return {(*this)[from].offset, old.size(), std::move(replacement)};
}

std::string Tokens::quoted(size_t from, size_t to) const {
  return '\'' + printable_line(shorten(join(split_words(text(from, to)), " "), 60)) + '\'';
}

}  // namespace judge::authoring::mutants
