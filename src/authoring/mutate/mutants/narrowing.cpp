#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "authoring/mutate/mutants/tokens.hpp"
#include "base/strings.hpp"

/// Mutations that make a type narrower. The formats of printf and scanf are kept in step with the
/// type. A mutant must fail by overflowing, since any test would catch a format that no longer
/// fits.
namespace judge::authoring::mutants {
namespace {

constexpr std::string_view integer_words = "unsigned signed long int short char double";

struct NarrowType {
  std::string_view name;
  /// The length modifier with which scanf reads it.
  std::string_view modifier;
  /// The bits of the wider type if that is a plain integer, and otherwise 0.
  int bits = 0;
};

std::optional<NarrowType> narrower_than(const std::vector<std::string>& words) {
  const auto has = [&](const char* word) { return contains(words, word); };
  if (has("short") || has("char")) return {};
  if (has("double")) return has("long") ? NarrowType{"double", "l"} : NarrowType{"float", ""};
  if (has("__int128")) return NarrowType{"long long", "ll"};
  if (has("uint64_t")) return NarrowType{"unsigned", "", 64};
  if (has("int64_t")) return NarrowType{"int", "", 64};
  if (has("long")) return NarrowType{has("unsigned") ? "unsigned" : "int", "", 64};
  if (has("unsigned")) return NarrowType{"unsigned short", "h", 32};
  if (has("int")) return NarrowType{"short", "h", 32};
  return {};
}

struct TypeUse {
  size_t from = 0;
  size_t to = 0;
  NarrowType narrow;
};

/// A conversion of a printf or scanf format, with the argument that it takes.
struct Conversion {
  bool reads = false;
  Edit modifier;
  char letter = 0;
  size_t from = 0;
  size_t to = 0;
};

class Narrower {
 public:
  Narrower(const Tokens& tokens, std::vector<Mutation>& mutations)
      : tokens_(tokens), mutations_(mutations) {}

  void visit_all() {
    for (size_t at = 1; at < tokens_.size(); ++at) {
      if (tokens_[at].is("scanf printf") && tokens_[at + 1].is("(")) read_format(at);
    }
    std::vector<Edit> all_64;
    std::vector<Edit> all_32;
    for (size_t at = 1; at < tokens_.size(); ++at) {
      shorten_literal(at, all_64);
      const std::optional<TypeUse> use = type_at(at);
      if (!use) continue;
      at = use->to - 1;
      if (tokens_[use->to].is("main argc")) continue;
      const int bits = use->narrow.bits;
      if (bits > 0 && !is_alias(use->from)) (bits == 64 ? all_64 : all_32).push_back(edit_of(*use));
      // A single int is not narrowed. Nobody writes short by mistake, and each such mutant would
      // need a whole search for a witness.
      if (!learn_alias(*use) && bits != 32) narrow_one(*use);
    }
    narrow_all(std::move(all_64), 64);
    narrow_all(std::move(all_32), 32);
  }

 private:
  void narrow_all(std::vector<Edit> edits, int bits) {
    if (edits.empty()) return;
    for (const Conversion& conversion : conversions_) {
      const std::string& modifier = conversion.modifier.text;
      if (is_integer(conversion) && (bits == 64 ? modifier.starts_with('l') : modifier.empty())) {
        keep_in_step(conversion, bits == 64 ? "" : "h", edits);
      }
    }
    mutations_.push_back({std::move(edits), fmt::format("every {}-bit integer becomes {} bits wide",
                                                        bits, bits / 2)});
  }

  static bool is_integer(const Conversion& conversion) {
    return contains(std::string_view("diuxXo"), conversion.letter);
  }

  bool is_alias(size_t at) const {
    return std::ranges::count(aliases_, tokens_[at].text, &Alias::first) > 0;
  }

  std::optional<TypeUse> type_at(size_t from) const {
    if (tokens_[from - 1].is("define")) return {};
    if (const auto alias = std::ranges::find(aliases_, tokens_[from].text, &Alias::first);
        alias != aliases_.end()) {
      if (tokens_[from + 1].is("; =")) return {};
      return TypeUse{from, from + 1, alias->second};
    }
    size_t to = tokens_[from].is("std") && tokens_[from + 1].is("::") ? from + 2 : from;
    std::vector<std::string> words;
    while (tokens_[to].is(integer_words) || tokens_[to].is("int64_t uint64_t __int128")) {
      words.emplace_back(tokens_[to++].text);
    }
    const std::optional<NarrowType> narrow = narrower_than(words);
    if (!narrow) return {};
    return TypeUse{from, to, *narrow};
  }

  bool learn_alias(const TypeUse& use) {
    size_t name = 0;
    if (tokens_[use.from - 1].is("typedef")) name = use.to;
    if (tokens_[use.from - 1].is("=") && tokens_[use.from - 3].is("using")) name = use.from - 2;
    if (tokens_[use.from - 2].is("define")) name = use.from - 1;
    if (name != 0) aliases_.emplace_back(tokens_[name].text, use.narrow);
    return name != 0;
  }

  Edit edit_of(const TypeUse& use) const {
    // "signed" escapes a macro that makes int wider.
    const bool is_redefined =
        use.narrow.name == "int" && std::ranges::count(aliases_, "int", &Alias::first) > 0;
    return tokens_.replace(use.from, use.to,
                           std::string(is_redefined ? "signed" : use.narrow.name));
  }

  void shorten_literal(size_t at, std::vector<Edit>& all) {
    const Token& token = tokens_[at];
    if (token.kind != Token::Kind::number || !to_lower(token.text).ends_with("ll")) return;
    const std::string shorter(token.text.substr(0, token.text.size() - 2));
    all.push_back(tokens_.replace(at, at + 1, shorter));
    mutations_.push_back(
        {{all.back()}, fmt::format("{} becomes '{}'", tokens_.quoted(at, at + 1), shorter)});
  }

  /// The names that are declared with this type, or with a container of it.
  std::vector<std::string_view> declared_names(const TypeUse& use) const {
    size_t at = use.to;
    while (tokens_[at].is("> >> &")) ++at;
    std::vector<std::string_view> names;
    for (; tokens_[at].kind == Token::Kind::word && !type_at(at); ++at) {
      names.push_back(tokens_[at].text);
      at = tokens_.find_end(at, ", ;");
      if (!tokens_[at].is(",")) break;
    }
    return names;
  }

  void narrow_one(const TypeUse& use) {
    std::vector<Edit> edits{edit_of(use)};
    const std::vector<std::string_view> names = declared_names(use);
    for (const Conversion& conversion : conversions_) {
      size_t last = conversion.to - 1;
      while (tokens_[last].is("]") && tokens_[last].partner > 0) last = tokens_[last].partner - 1;
      const size_t first = conversion.from + (tokens_[conversion.from].is("&") ? 1 : 0);
      const size_t target = tokens_[last - 1].is(". ->") ? last : first;
      const bool is_declared_here =
          conversion.from > use.from && contains(names, tokens_[target].text);
      if (!conversion.reads || is_declared_here)
        keep_in_step(conversion, use.narrow.modifier, edits);
    }
    const std::string owner = names.empty() ? "" : fmt::format(" for {}", names.front());
    std::string change = fmt::format("{} becomes '{}'{}", tokens_.quoted(use.from, use.to),
                                     edits.front().text, owner);
    mutations_.push_back({std::move(edits), std::move(change)});
  }

  void keep_in_step(const Conversion& conversion, std::string_view modifier,
                    std::vector<Edit>& edits) const {
    const Edit& old = conversion.modifier;
    if (conversion.reads) {
      edits.push_back({old.offset, old.size, std::string(modifier)});
    } else if (old.text == "L" || (old.text.starts_with('l') && is_integer(conversion))) {
      // Adding a wide zero widens the argument again, and keeps its value.
      const Edit argument = tokens_.replace(conversion.from, conversion.to, "");
      edits.push_back({argument.offset, 0, "("});
      edits.push_back(
          {argument.offset + argument.size, 0, old.text == "L" ? ") + 0.0L" : ") + 0LL"});
    }
  }

  void read_format(size_t call) {
    const Token& format = tokens_[call + 2];
    if (format.kind != Token::Kind::string) return;
    const std::string_view text = format.text;
    size_t comma = tokens_.find_end(call + 2, ",");
    for (size_t at = text.find('%'); at < text.size() && tokens_[comma].is(",");
         at = text.find('%', at + 1)) {
      const size_t modifier = text.find_first_not_of("0123456789.+-# ", at + 1);
      at = text.find_first_not_of("hlLzj", modifier);
      if (at >= text.size() || text[at] == '*') return;
      if (text[at] == '%') continue;
      const size_t from = comma + 1;
      comma = tokens_.find_end(from, ",");
      conversions_.push_back({tokens_[call].is("scanf"),
                              {format.offset + modifier, at - modifier,
                               std::string(text.substr(modifier, at - modifier))},
                              text[at],
                              from,
                              comma});
    }
  }

  using Alias = std::pair<std::string_view, NarrowType>;

  const Tokens& tokens_;
  std::vector<Mutation>& mutations_;
  std::vector<Conversion> conversions_;
  std::vector<Alias> aliases_;
};

}  // namespace

void add_narrowing_mutations(const Tokens& tokens, std::vector<Mutation>& mutations) {
  if (tokens.syntax() == Syntax::c) Narrower(tokens, mutations).visit_all();
}

}  // namespace judge::authoring::mutants
