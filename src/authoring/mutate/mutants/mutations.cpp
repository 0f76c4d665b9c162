#include "authoring/mutate/mutants/mutations.hpp"

#include <algorithm>
#include <set>

#include "authoring/mutate/mutants/tokens.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"

namespace judge::authoring::mutants {
namespace {

struct Span {
  size_t begin = 0;
  size_t end = 0;
};

/// Whether the next use of this name reads input into it, with scanf or cin.
bool is_read_next(const Tokens& tokens, size_t name) {
  size_t at = name + 1;
  while (at < tokens.size() && tokens[at].text != tokens[name].text) ++at;
  const size_t start = tokens.find_start(at, "; }");
  return (tokens[at - 1].is("&") && tokens[start - 2].is("scanf")) ||
         (tokens[at - 1].is(">>") && tokens.holds(start, at, "cin"));
}

/// Scaffolding is code that makes no difference on a valid input: an assertion, the tuning of a
/// runtime, a first value that input overwrites, a check that reading worked, or main's last
/// "return 0". If such code starts here, this returns its end, and otherwise 0.
size_t end_of_scaffolding(const Tokens& tokens, size_t at) {
  const Token& token = tokens[at];
  if (token.is("assert static_assert sync_with_stdio setrecursionlimit __name__ cerr") ||
      (token.is("tie") && tokens[at - 1].is(". ->"))) {
    return tokens.find_end(at, "; :");
  }
  if (tokens.syntax() != Syntax::c) return 0;
  if (token.is("=") && tokens[at + 1].text == "0" && is_read_next(tokens, at - 1)) return at + 2;
  const size_t body = tokens.after(at + 1);
  if (token.is("if") && tokens.holds(at, body, "scanf cin") &&
      tokens[body].is("return exit abort")) {
    return tokens.find_end(body, ";");
  }
  const bool ends_main =
      tokens[at + 3].is("}") && tokens[tokens[tokens[at + 3].partner - 1].partner - 1].is("main");
  return token.is("return") && ends_main ? at + 2 : 0;
}

std::vector<Span> scaffolding_of(const Tokens& tokens) {
  std::vector<Span> spans;
  for (size_t at = 1; at < tokens.size(); ++at) {
    const size_t end = end_of_scaffolding(tokens, at);
    if (end <= at) continue;
    const size_t start = tokens[at].is("if return =") ? at : tokens.find_start(at, "; : } )");
    spans.push_back({tokens[start].offset, tokens[start].offset + tokens.text(start, end).size()});
  }
  return spans;
}

}  // namespace

std::optional<Syntax> syntax_of(std::string_view file_name) {
  const std::string extension(file_name.substr(std::min(file_name.rfind('.'), file_name.size())));
  if (extension == ".py" || extension == ".py3") return Syntax::python;
  if (extension == ".java") return Syntax::java;
  if (contains(split_words(".c .cc .cpp .cxx .c++ .C .h .hh .hpp .hxx"), extension))
    return Syntax::c;
  return {};
}

std::vector<Mutation> mutations_of(std::string_view source, Syntax syntax) {
  const Tokens tokens(source, syntax);
  std::vector<Mutation> mutations;
  add_operator_mutations(tokens, mutations);
  add_dropping_mutations(tokens, mutations);
  add_narrowing_mutations(tokens, mutations);
  std::ranges::stable_sort(mutations, {}, [](const Mutation& one) { return one.edits[0].offset; });

  const std::vector<Span> scaffolding = scaffolding_of(tokens);
  std::set<Digest> seen{sha256(source)};
  std::vector<Mutation> kept;
  for (Mutation& mutation : mutations) {
    const size_t offset = mutation.edits[0].offset;
    const auto covers = [&](const Span& span) { return span.begin <= offset && offset < span.end; };
    if (std::ranges::any_of(scaffolding, covers)) continue;
    if (seen.insert(sha256(mutated(source, mutation))).second) kept.push_back(std::move(mutation));
  }
  return kept;
}

std::string mutated(std::string_view source, const Mutation& mutation) {
  std::vector<Edit> edits = mutation.edits;
  // An insertion comes before a replacement at the same place.
  std::ranges::stable_sort(edits, {},
                           [](const Edit& edit) { return std::pair(edit.offset, edit.size); });
  std::string text;
  size_t at = 0;
  for (const Edit& edit : edits) {
    if (edit.offset < at || edit.offset > source.size()) continue;
    text.append(source.substr(at, edit.offset - at)).append(edit.text);
    at = std::min(edit.offset + edit.size, source.size());
  }
  return text.append(source.substr(at));
}

}  // namespace judge::authoring::mutants
