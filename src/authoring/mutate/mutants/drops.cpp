#include <fmt/core.h>

#include "authoring/mutate/mutants/tokens.hpp"

namespace judge::authoring::mutants {
namespace {

constexpr std::string_view operand_ends =
    "&& || and or ; , ? : = += -= return if elif else while for lambda";
constexpr std::string_view python_headers =
    "if elif else while for def class try except finally with";

class Dropper {
 public:
  Dropper(const Tokens& tokens, std::vector<Mutation>& mutations)
      : tokens_(tokens), mutations_(mutations), is_c_(tokens.syntax() != Syntax::python) {}

  void visit_all() {
    for (size_t at = 1; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      if (token.is("if elif")) fix_condition(at);
      if (token.is("&& || and or") && tokens_.ends_value(at - 1)) drop_operands(at);
      if (token.is("%") && tokens_.ends_value(at - 1)) drop_remainder(at);
      if (token.is("abs llabs fabs") && tokens_[at + 1].is("(")) {
        drop(tokens_[at - 1].is("::") || tokens_[at - 2].is("Math") ? at - 2 : at, at + 1, "");
      }
      if (is_c_ && token.is("{") && tokens_[at - 1].is(") const else do")) visit_c_block(at);
      if (!is_c_ && tokens_[at - 1].is_boundary()) visit_python_line(at);
    }
  }

 private:
  void drop(size_t from, size_t to, const std::string& stand_in) {
    mutations_.push_back({{tokens_.replace(from, to, stand_in)},
                          fmt::format("{} is dropped", tokens_.quoted(from, to))});
  }

  void fix_condition(size_t keyword) {
    if (is_c_ && !tokens_[keyword + 1].is("(")) return;
    const size_t from = keyword + (is_c_ ? 2 : 1);
    const size_t to = tokens_.find_end(from, is_c_ ? ";" : ": else for if");
    if (to == from || tokens_[to].is(";")) return;
    for (const bool value : {true, false}) {
      const char* python = value ? " True" : " False";
      const char* java = value ? "true" : "false";
      const char* c = tokens_.syntax() == Syntax::java ? java : value ? "1" : "0";
      const bool has_space = tokens_[from].offset > tokens_[keyword].end();
      mutations_.push_back({{tokens_.replace(from, to, is_c_ ? c : python + (has_space ? 1 : 0))},
                            fmt::format("{} is always {}", tokens_.quoted(from, to), value)});
    }
  }

  void drop_operands(size_t at) {
    const size_t start = tokens_.find_start(at, operand_ends);
    const size_t end = tokens_.find_end(at + 1, operand_ends);
    // In a chain, the left operand has already been dropped as the right operand of the operator
    // before.
    if (start < at && !tokens_[start - 1].is("&& || and or")) drop(start, at + 1, " ");
    if (end > at + 1) drop(at, end, "");
  }

  void drop_remainder(size_t at) {
    if (tokens_[at - 1].kind == Token::Kind::string || tokens_[at + 2].is("( [ . :: ->")) return;
    drop(at, tokens_.after(at + 1), "");
  }

  /// Blocks inside it are visited when their own brace is.
  void visit_c_block(size_t brace) {
    const size_t end = tokens_[brace].partner;
    for (size_t at = brace + 1; at < end;) {
      const Token& token = tokens_[at];
      if (token.is("if while for switch")) {
        at = tokens_.after(at + 1);
      } else if (token.is("case default")) {
        at = tokens_.find_end(at, ":") + 1;
      } else if (token.is("else do ; {") || token.is_boundary() || token.is_in_macro) {
        at = tokens_.after(at);
      } else {
        at = visit_c_statement(at);
      }
    }
  }

  size_t visit_c_statement(size_t from) {
    size_t to = tokens_.find_end(from, "; {");
    // A block after a call belongs to a macro for a loop.
    if (tokens_[to].is("{") && tokens_[to - 1].is(")") && !tokens_.holds(from, to, "= [")) {
      return tokens_.after(to);
    }
    to = tokens_.find_end(to, ";");
    const bool returns_value = tokens_[from].is("return") && !tokens_[from + 1].is(";");
    const bool is_guarded = tokens_[from - 1].is(")") || is_in_branch(to);
    if (tokens_[to].is(";") && !is_declaration(from) && (!returns_value || is_guarded)) {
      drop(from, to, "");
    }
    return to + 1;
  }

  /// Whether the statement that ends here is the last of an `if` that something follows.
  bool is_in_branch(size_t semicolon) const {
    const Token& brace = tokens_[semicolon + 1];
    if (!brace.is("}") || tokens_[semicolon + 2].is("else")) return false;
    return tokens_[tokens_[brace.partner - 1].partner - 1].is("if");
  }

  bool is_declaration(size_t at) const {
    if (tokens_[at].is("return delete throw goto")) return false;
    if (tokens_[at].is(c_type_words)) return true;
    if (tokens_[at].kind != Token::Kind::word) return false;
    while (tokens_[at + 1].is("::")) at += 2;
    const Token& next = tokens_[at + 1];
    return next.kind == Token::Kind::word || next.is("* &") || (next.is("<") && next.partner != 0);
  }

  void visit_python_line(size_t at) {
    if (tokens_[at].is(python_headers)) at = tokens_.find_end(at, ":") + 1;
    while (at < tokens_.size() && !tokens_[at].is_boundary()) {
      const size_t end = tokens_.find_end(at, ";");
      const bool is_idle = tokens_[at].is("import from pass global nonlocal @") ||
                           tokens_[at].kind == Token::Kind::string;
      if (end > at && !is_idle) drop(at, end, "pass");
      if (!tokens_[end].is(";")) return;
      at = end + 1;
    }
  }

  const Tokens& tokens_;
  std::vector<Mutation>& mutations_;
  /// Also true for Java, whose statements look like those of C.
  bool is_c_;
};

}  // namespace

void add_dropping_mutations(const Tokens& tokens, std::vector<Mutation>& mutations) {
  Dropper(tokens, mutations).visit_all();
}

}  // namespace judge::authoring::mutants
