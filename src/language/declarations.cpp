#include "language/declarations.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "base/strings.hpp"
#include "language/language.hpp"
#include "language/scanner.hpp"

namespace judge::language {
namespace {

using Declared = Declaration::Kind;
using Access = Declaration::Access;

constexpr std::string_view specifiers =
    "static inline virtual explicit constexpr consteval friend extern mutable typename struct "
    "public private protected final abstract synchronized default native typedef";

bool is_name(const Token& token) { return token.kind == Token::Kind::word; }

bool holds(Line words, std::string_view choices) {
  return std::ranges::any_of(words, [&](const Token& token) { return token.is(choices); });
}

/// The index after the bracket that closes the one at `open`.
size_t after_brackets(Line words, size_t open) {
  const bool is_angle = words[open].is("<");
  int depth = 0;
  for (size_t at = open; at < words.size(); ++at) {
    if (words[at].is(is_angle ? "<" : "( [ {")) ++depth;
    if (words[at].is(is_angle ? ">" : ") ] }")) --depth;
    if (is_angle && words[at].is(">>")) depth -= 2;
    if (depth <= 0) return at + 1;
  }
  return words.size();
}

/// The index of the first of these words outside all brackets, or the number of words.
size_t find_outside(Line words, std::string_view choices) {
  size_t at = 0;
  while (at < words.size() && !words[at].is(choices)) {
    at = words[at].is("( [ { <") ? after_brackets(words, at) : at + 1;
  }
  return at;
}

std::vector<Line> split_at_commas(Line words) {
  std::vector<Line> parts;
  while (!words.empty()) {
    const size_t comma = find_outside(words, ",");
    if (comma > 0) parts.push_back(words.first(comma));
    words = words.subspan(std::min(comma + 1, words.size()));
  }
  return parts;
}

std::string type_text(Line words) {
  const bool is_value = holds(words, "const") && !holds(words, "* [");
  std::vector<std::string> kept;
  for (const Token& token : words) {
    if (token.is("::") && !kept.empty()) kept.pop_back();
    if (token.is(specifiers) || token.is("::") || (is_value && token.is("const &"))) continue;
    // Authors call a type parameter T, E or V as they like.
    kept.emplace_back(token.text.size() == 1 && is_name(token) ? "T" : token.text);
  }
  return join(kept, " ");
}

std::string parameter_type(Line words) {
  words = words.first(find_outside(words, "="));
  const size_t end = find_outside(words, "[");
  const bool has_name = end > 1 && is_name(words[end - 1]) && !words[end - 2].is(":: .") &&
                        !words[end - 1].is("int long short char double unsigned const") &&
                        !type_text(words.first(end - 1)).empty();
  if (!has_name) return type_text(words);
  return type_text(words.first(end - 1)) + (end < words.size() ? " [ ]" : "");
}

class DeclarationReader {
 public:
  DeclarationReader(const File& file, std::vector<Declaration>& found)
      : file_(file), is_java_(syntax_of(file.name) == Syntax::java), found_(found) {
    for (size_t at = 0; at < file.content.size(); ++at) {
      if (file.content[at] == '\n') line_ends_.push_back(at);
    }
  }

  void read() {
    for_each_live_line(file_.content, syntax_of(file_.name), [&](Line line) {
      if (!line[0].is("#")) return append(tokens_, line);
      if (line.size() > 2 && line[1].is("define")) add(Declared::macro, line[2]);
    });
    while (next_ < tokens_.size()) take_token();
  }

 private:
  struct Scope {
    std::string name;
    bool is_class = false;
    bool is_generic = false;
    /// It is a namespace without a name, or a namespace inside one.
    bool is_unnamed = false;
    /// The access of a member that does not state its own.
    Access access = Access::everyone;
  };

  /// Moves past the brackets that open at the next token, and returns them with what they hold.
  Line take_brackets() {
    const size_t open = std::exchange(next_, after_brackets(tokens_, next_));
    return Line(tokens_).subspan(open, next_ - open);
  }

  bool next_is(std::string_view choices, size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() && tokens_[next_ + ahead].is(choices);
  }

  void take_token() {
    if (skip_decoration()) return;
    if (next_is("( [")) return append(statement_, take_brackets());
    if (next_is("{")) return take_block();
    const Token token = tokens_[next_++];
    if (token.is("public private protected") && next_is(":")) {
      scopes_.back().access = access_in(Line(&token, 1));
      ++next_;
    } else if (token.is("}")) {
      if (scopes_.size() > 1) scopes_.pop_back();
    } else if (token.is(";")) {
      take_statement();
    } else {
      return statement_.push_back(token);
    }
    end_statement();
  }

  void end_statement() {
    statement_.clear();
    is_generic_ = false;
  }

  /// Annotations, attributes and lists of type parameters.
  bool skip_decoration() {
    if ((next_is("@") && !next_is("interface", 1)) || next_is("__attribute__ alignas")) {
      next_ += next_is("@") ? 2 : 1;
      while (next_is(".")) next_ += 2;
      if (next_is("(")) take_brackets();
    } else if (next_is("[") && next_is("[", 1)) {
      take_brackets();
    } else if (is_java_ ? next_is("<") && (statement_.empty() || statement_.back().is(specifiers))
                        : next_is("template") && next_is("<", 1)) {
      if (!is_java_) ++next_;
      take_brackets();
      is_generic_ = true;
    } else {
      return false;
    }
    return true;
  }

  Access access_in(Line words) const {
    if (holds(words, "private")) return Access::itself;
    if (holds(words, "protected")) return Access::heirs;
    return holds(words, "public friend") ? Access::everyone : scopes_.back().access;
  }

  Declaration& add(Declared kind, const Token& name, Line before = {}) {
    const Scope& scope = scopes_.back();
    const auto line_end = std::ranges::lower_bound(line_ends_, name.offset);
    return found_.emplace_back(
        Declaration{.kind = kind,
                    .name = std::string(name.text),
                    .scope = scope.name,
                    .file = file_.name,
                    .line = static_cast<size_t>(line_end - line_ends_.begin()) + 1,
                    .access = access_in(before),
                    .is_member = scope.is_class && !holds(before, "friend"),
                    .is_static = holds(before, "static") || scope.is_unnamed,
                    .is_generic = is_generic_ || scope.is_generic});
  }

  /// Adds the name that ends `words`, with its type, and with the class that "Stack::pop" names.
  Declaration& add_named(Declared kind, Line words) {
    Line before = words.first(words.size() - 1);
    std::string scope;
    while (before.size() > 1 && before.back().is("::")) {
      size_t start = before.size() - 2;
      if (before[start].is(">")) {
        while (start > 0 && !before[start + 1].is("<")) --start;
      }
      if (scope.empty()) scope = before[start].text;
      before = before.first(start);
    }
    Declaration& added = add(kind, words.back(), before);
    added.type = type_text(before);
    if (!scope.empty()) added.scope = scope;
    if (holds(before, "friend") && scopes_.size() > 1) added.scope = scopes_.end()[-2].name;
    return added;
  }

  void take_block() {
    const Line words = statement_;
    const size_t keyword = find_outside(words, "class struct union enum interface record");
    const size_t call = find_outside(words, "operator ( =");
    if (holds(words, "namespace") || (words.size() == 2 && words[0].is("extern"))) {
      enter_space(words);
    } else if (keyword < call && (is_java_ || call == words.size())) {
      enter_type(words, keyword);
    } else if (call < words.size() && !words[call].is("=") && !awaits_initialiser(words)) {
      take_function(words, true);
      take_brackets();
    } else if (words.size() <= 1) {
      take_brackets();
    } else {
      return append(statement_, take_brackets());
    }
    end_statement();
  }

  /// Whether the next brace opens a member's initialiser and not the body, as after ": size_" in a
  /// constructor.
  bool awaits_initialiser(Line words) const {
    return !is_java_ && find_outside(words, ":") < words.size() && !words.back().is(") }");
  }

  void enter_space(Line words) {
    ++next_;
    scopes_.push_back(scopes_.back());
    scopes_.back().is_unnamed |= words.back().is("namespace");
    for (const Token& token : words) {
      if (!is_name(token) || token.is("inline namespace extern")) continue;
      add(Declared::space, token);
      scopes_.back().name = token.text;
    }
  }

  void enter_type(Line words, size_t keyword) {
    ++next_;
    const bool is_enum = words[keyword].is("enum");
    size_t name = keyword + 1;
    if (name < words.size() && words[name].is("class struct")) ++name;
    while (name + 2 < words.size() && words[name + 1].is("::")) name += 2;
    Scope scope{.is_class = true, .is_generic = is_generic_};
    if (name < words.size() && is_name(words[name])) {
      is_generic_ = is_generic_ || (name + 1 < words.size() && words[name + 1].is("<"));
      Declaration& added = add(Declared::type, words[name], words.first(keyword));
      added.defined_in = file_.name;
      scope = {.name = added.name, .is_class = true, .is_generic = added.is_generic};
    }
    scopes_.push_back(scope);
    if (is_enum) take_enumerators();
    if (is_java_ && words[keyword].is("record")) take_components(words);
    if (words[keyword].is(is_java_ ? "class enum record" : "class")) {
      scopes_.back().access = is_java_ ? Access::package : Access::itself;
    }
  }

  void take_enumerators() {
    bool name_follows = true;
    while (next_ < tokens_.size() && !next_is("} ;")) {
      if (skip_decoration()) continue;
      if (name_follows && is_name(tokens_[next_])) add(Declared::variable, tokens_[next_]);
      name_follows = next_is(",");
      next_ = next_is("( {") ? after_brackets(tokens_, next_) : next_ + 1;
    }
  }

  /// Each component of a Java record is read by a method of its name.
  void take_components(Line words) {
    const size_t open = find_outside(words, "(");
    if (open + 1 >= words.size()) return;
    for (const Line part : split_at_commas(inside(words, open))) {
      add_named(Declared::function, part).defined_in = file_.name;
    }
  }

  static Line inside(Line words, size_t open) {
    return words.subspan(open + 1, std::max(after_brackets(words, open), open + 2) - open - 2);
  }

  void take_statement() {
    const Line words = statement_;
    if (words.empty() || words[0].is("import static_assert")) return;
    if (words.size() <= 3 && holds(words, "class")) return;
    const size_t call = find_outside(words, "operator ( =");
    if (is_java_ && words[0].is("package") && words.size() > 1) {
      const std::string name(text_of(words.subspan(1)));
      scopes_.back().name = add(Declared::space, words[1]).name = name;
    } else if (words[0].is("using")) {
      if (call == 2 && words.size() > 2) add(Declared::type, words[1]);
    } else if (call < words.size() && !words[call].is("=")) {
      take_function(words, false);
    } else {
      take_variables(words);
    }
  }

  void take_variables(Line words) {
    // A lone word is the name that ends "typedef struct { ... } Stack".
    const bool is_alias = words[0].is("typedef") || words.size() == 1;
    std::string type;
    for (Line part : split_at_commas(words)) {
      part = part.first(find_outside(part, "= {"));
      if (!part.empty() && part.back().is("]")) part = part.first(find_outside(part, "["));
      if (part.empty() || !is_name(part.back())) continue;
      Declaration& added = add_named(is_alias ? Declared::type : Declared::variable, part);
      if (type.empty()) type = added.type;
      added.type = type;
      added.access = access_in(words);
      added.is_static = holds(words, "static") || scopes_.back().is_unnamed;
      const bool only_declares = holds(words, "extern") || (added.is_member && added.is_static);
      if (!only_declares) added.defined_in = file_.name;
    }
  }

  void take_function(Line words, bool has_body) {
    size_t open = find_outside(words, "operator (");
    const bool is_operator = words[open].is("operator");
    if (open == 0 && !is_operator) return;
    const size_t name = is_operator ? open : open - 1;
    std::string symbol;
    for (open = name + 1; open < words.size(); ++open) {
      if (words[open].is("(") && (!is_operator || !symbol.empty())) break;
      symbol.append(is_name(words[open]) ? " " : "").append(words[open].text);
    }
    if (open == words.size() || !is_name(words[name])) return;
    const bool is_destructor = name > 0 && words[name - 1].is("~");
    std::vector<Token> head(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(name) + 1);
    if (is_destructor) head.erase(head.end() - 2);
    Declaration& added = add_named(Declared::function, head);
    added.name = (is_destructor ? "~" : "") + added.name + symbol;
    if (added.name == added.scope && added.type.empty()) added.kind = Declared::constructor;
    for (const Line parameter : split_at_commas(inside(words, open))) {
      if (parameter.size() == 1 && parameter[0].is("void")) continue;
      added.parameters.push_back(parameter_type(parameter));
      if (holds(parameter, "=")) ++added.default_arguments;
    }
    take_tail(words.subspan(after_brackets(words, open)), added);
    if (has_body) added.defined_in = file_.name;
  }

  /// What follows a function's parameters.
  void take_tail(Line tail, Declaration& function) const {
    tail = tail.first(find_outside(tail, ":"));
    const size_t arrow = find_outside(tail, "->");
    function.is_const = holds(tail.first(arrow), "const");
    function.is_deleted = holds(tail, "delete");
    if (holds(tail, "=")) function.defined_in = file_.name;
    if (arrow < tail.size()) function.type = type_text(tail.subspan(arrow + 1));
    if (!tail.empty() && tail[0].is("throws")) function.exceptions = type_text(tail.subspan(1));
  }

  const File& file_;
  bool is_java_;
  std::vector<Declaration>& found_;
  std::vector<size_t> line_ends_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  std::vector<Scope> scopes_{Scope{}};
  /// What has been read since the last declaration ended.
  std::vector<Token> statement_;
  bool is_generic_ = false;
};

bool is_read_for_declarations(const std::string& name) {
  return contains(split_words(".c .cc .cpp .cxx .c++ .java"),
                  to_lower(fs::path(name).extension().native()));
}

}  // namespace

std::vector<Declaration> declarations_in(const std::vector<File>& files) {
  std::vector<Declaration> all;
  size_t bytes_left = most_bytes_of_declarations;
  const auto read = [&](const File& file) {
    const File start{file.name, file.content.substr(0, bytes_left)};
    bytes_left -= start.content.size();
    DeclarationReader(start, all).read();
  };
  for (const File& file : files) {
    if (is_header_file(file.name)) read(file);
  }
  for (const File& file : files) {
    if (is_read_for_declarations(file.name)) read(file);
  }
  std::vector<Declaration> distinct;
  std::map<std::tuple<Declared, std::string, std::string, std::vector<std::string>, bool>, size_t>
      index;
  for (Declaration& each : all) {
    const auto [known, is_new] = index.try_emplace(
        {each.kind, each.scope, each.name, each.parameters, each.is_const}, distinct.size());
    if (is_new) {
      distinct.push_back(std::move(each));
    } else if (distinct[known->second].defined_in.empty()) {
      distinct[known->second].defined_in = each.defined_in;
    }
  }
  return distinct;
}

}  // namespace judge::language
