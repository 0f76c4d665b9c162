#include "language/unset_locals.hpp"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "language/scanner.hpp"

namespace judge::language {
namespace {

// These limits bound the work. A function that exceeds either is assumed to use an unset local.
constexpr size_t most_locals = 256;
constexpr size_t deepest_statement = 200;

constexpr std::string_view scalar_words =
    "bool _Bool char short int long signed unsigned float double __int128";

/// Follows the statements of each function, and keeps the locals that may be unset at each.
class UnsetLocals {
 public:
  explicit UnsetLocals(std::string_view source) {
    for_each_live_line(source, Syntax::c, [&](Line line) {
      note_alias(line);
      if (!line[0].is("#")) tokens_.insert(tokens_.end(), line.begin(), line.end());
    });
  }

  bool is_any_mentioned() {
    while (!is_done()) {
      if (at_ > 0 && ahead().is("{") && tokens_[at_ - 1].is(") const noexcept override")) {
        bits_.clear();
        unset_.reset();
        statement(0);
      } else {
        ++at_;
      }
    }
    return is_suspect_;
  }

 private:
  using Locals = std::bitset<most_locals>;

  bool is_done() const { return is_suspect_ || at_ >= tokens_.size(); }
  Token ahead(size_t by = 0) const {
    return at_ + by < tokens_.size() ? tokens_[at_ + by] : Token{};
  }

  bool take(std::string_view choices) {
    if (!ahead().is(choices)) return false;
    ++at_;
    return true;
  }

  bool is_scalar(const Token& token) const {
    return token.kind == Token::Kind::word &&
           (token.is(scalar_words) || token.text.ends_with("_t") || aliases_.contains(token.text));
  }

  /// "typedef long long ll;", "using ll = long long;" and "#define ll long long".
  void note_alias(Line line) {
    if (line.size() < 4) return;
    if (line[0].is("typedef") && is_scalar(line[1])) aliases_.insert(line[line.size() - 2].text);
    if (line[0].is("using") && is_scalar(line[3])) aliases_.insert(line[1].text);
    if (line[1].is("define") && is_scalar(line[3])) aliases_.insert(line[2].text);
  }

  void statement(size_t depth) {
    is_suspect_ |= depth > deepest_statement;
    if (is_done()) return;
    if (take("{")) {
      while (!is_done() && !take("}")) statement(depth + 1);
    } else if (take("if")) {
      condition();
      const Locals before = unset_;
      statement(depth + 1);
      const Locals after_first = std::exchange(unset_, before);
      if (take("else")) statement(depth + 1);
      unset_ |= after_first;
    } else if (ahead().is("for while switch catch")) {
      optional_body(depth);
    } else if (take("case default")) {
      while (!is_done() && !take(":")) ++at_;
      unset_ |= at_switch_;
    } else if (!take("do try else")) {
      const bool leaves = ahead().is("return break continue throw exit");
      simple_statement();
      take("; ) ]");
      if (leaves) unset_.reset();
    }
  }

  /// The body may never run, so what it sets counts only inside it.
  void optional_body(size_t depth) {
    const bool is_switch = tokens_[at_++].is("switch");
    condition();
    const Locals before = unset_;
    const Locals outer_switch = std::exchange(at_switch_, is_switch ? before : at_switch_);
    statement(depth + 1);
    at_switch_ = outer_switch;
    unset_ = before;
  }

  /// The last part of a `for` runs after the body, which may set what that part mentions.
  void condition() {
    if (!take("(")) return;
    simple_statement();
    if (take(";")) simple_statement();
    if (take(";")) {
      const Locals before = std::exchange(unset_, {});
      simple_statement();
      unset_ = before;
    }
    take(")");
  }

  void simple_statement() {
    const bool declares = take_type();
    do {
      if (declares) declarator();
      expression();
    } while (!is_done() && take(","));
  }

  /// Passes over the type of a declaration of numbers or pointers.
  bool take_type() {
    const size_t start = at_;
    while (take("const volatile register struct std ::")) continue;
    const size_t type = at_;
    while (is_scalar(ahead())) ++at_;
    if (at_ == type && ahead().kind == Token::Kind::word && !ahead().is("return delete") &&
        ahead(1).is("*")) {
      ++at_;
    }
    if (at_ > type) return true;
    at_ = start;
    return false;
  }

  void declarator() {
    while (take("* & const")) continue;
    if (ahead().kind != Token::Kind::word) return;
    const bool has_no_value = ahead(1).is(", ;");
    const std::string_view name = tokens_[at_++].text;
    if (!has_no_value && !bits_.contains(name)) return;
    const size_t bit = bits_.try_emplace(name, bits_.size()).first->second;
    is_suspect_ |= bit >= most_locals;
    if (!is_suspect_) unset_[bit] = has_no_value;
  }

  /// Up to the comma, the semicolon or the bracket that ends it.
  void expression() {
    // An assignment takes effect after its right side. There is an entry for each open bracket.
    std::vector<Locals> assigned(1);
    for (; !is_done(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.is("( [ {")) assigned.emplace_back();
      if (token.is(") ] } , ;")) {
        unset_ &= ~std::exchange(assigned.back(), {});
        if (assigned.size() == 1) return;
        if (token.is(") ] }")) assigned.pop_back();
      }
      const auto local = bits_.find(token.text);
      if (local == bits_.end() || tokens_[at_ - 1].is(". -> ::")) continue;
      if (ahead(1).is("=") && !tokens_[at_ - 1].is("*")) {
        assigned.back().set(local->second);
      } else if (tokens_[at_ - 1].is(">> &")) {
        unset_.reset(local->second);
      } else {
        is_suspect_ |= unset_[local->second];
      }
    }
  }

  std::vector<Token> tokens_;
  std::set<std::string_view> aliases_;
  size_t at_ = 0;
  /// The place in Locals of each name that this function declares without a value.
  std::map<std::string_view, size_t> bits_;
  Locals unset_;
  /// What was unset at the head of the innermost switch, and so may be at each of its cases.
  Locals at_switch_;
  bool is_suspect_ = false;
};

}  // namespace

bool may_use_unset_local(std::string_view source) { return UnsetLocals(source).is_any_mentioned(); }

}  // namespace judge::language
