#include "generators/schema/parse/symbols.hpp"

#include <fmt/core.h>

#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {
namespace {

bool is_character_range(char from, char to) {
  const auto within = [&](char first, char last) {
    return first <= from && from < to && to <= last;
  };
  return within('a', 'z') || within('A', 'Z') || within('0', '9') ||
         ((from == ' ' || from == '!') && to == '~');
}

std::string alphabet_text(const Yaml& value) {
  static const std::map<std::string, std::string> named{
      {"lower", "a-z"},      {"lowercase", "a-z"}, {"upper", "A-Z"}, {"uppercase", "A-Z"},
      {"letters", "a-zA-Z"}, {"digits", "0-9"},    {"binary", "01"}};
  std::string text = join(value.texts(), "");
  if (const auto found = named.find(text); found != named.end()) return found->second;
  if (text.size() == 4 && text.substr(1, 2) == ".." && is_character_range(text[0], text[3])) {
    return {text[0], '-', text[3]};
  }
  const bool is_bracketed = text.size() >= 5 && text.front() == '[' && text.back() == ']' &&
                            text[2] == '-' && is_character_range(text[1], text[3]);
  return is_bracketed ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::vector<std::string> parse_words(const Yaml& value) {
  std::vector<std::string> words;
  const bool is_quoted =
      value.is_list() ? std::ranges::any_of(value.items(), &Yaml::is_quoted) : value.is_quoted();
  for (const std::string& word : value.texts()) {
    if (word.empty() || std::ranges::any_of(word, is_space)) {
      value.fail(fmt::format("'{}' is not one word", printable_line(word, 60)),
                 R"(Give each word a field of its own, or write {pattern: "New York|Paris"}.)");
    }
    const size_t dots = word.find("..");
    if (dots != std::string::npos && dots > 0 && is_digit(word[dots - 1]) && !is_quoted) {
      value.fail(fmt::format("'{}' would be printed as it stands", printable_line(word, 60)),
                 "Write {int: 1..3} for a range of numbers, or quote the word.");
    }
    if (!contains(words, word)) words.push_back(word);
  }
  if (words.empty()) value.fail("the list is empty", "Name the words, as in [add, remove].");
  return words;
}

std::vector<std::string> parse_alphabet(const Yaml& value) {
  const std::string text = alphabet_text(value);
  std::vector<std::string> symbols;
  for (size_t i = 0; i < text.size(); ++i) {
    const int first = static_cast<unsigned char>(text[i]);
    if (i + 2 < text.size() && text[i + 1] == '-' && is_character_range(text[i], text[i + 2]))
      i += 2;
    for (int code = first; code <= static_cast<unsigned char>(text[i]); ++code) {
      const std::string symbol(1, static_cast<char>(code));
      if (code < ' ' || code > '~') {
        value.fail("only printable ASCII characters can be used", "Remove the others.");
      }
      if (contains(symbols, symbol)) {
        value.fail(fmt::format("'{}' is twice among the characters", symbol),
                   "List each once, or give ranges: a-zA-Z0-9_.");
      }
      symbols.push_back(symbol);
    }
  }
  if (symbols.empty()) value.fail("no characters are given", "Write them as a-z or \".#\".");
  return symbols;
}

std::vector<std::string> parse_brackets(const Yaml& value) {
  const std::string remedy = "Write each opening bracket and then its closing one: \"()[]{}\".";
  if (!value.is_scalar()) value.fail("YAML takes these brackets for its own", remedy);
  std::vector<std::string> symbols = parse_alphabet(value);
  // "([])" is a likely slip, and would make [ close (.
  const auto is_misplaced = [&](size_t i) {
    return contains(i % 2 == 0 ? ")]}>" : "([{<", symbols[i]);
  };
  for (size_t i = 0; i < symbols.size(); ++i) {
    if (symbols.size() % 2 == 1 || symbols[i] == " " || is_misplaced(i)) {
      value.fail("the brackets are not in pairs", remedy);
    }
  }
  return symbols;
}

std::string text_on_one_line(const Yaml& value) {
  if (std::ranges::any_of(value.text(), [](unsigned char c) { return c < ' ' && c != '\t'; })) {
    value.fail("this text cannot hold a line break or another control character",
               "Remove it. Each line of the input is a list item of its own.");
  }
  return value.text();
}

void set_diagonal(Node& grid, const std::string& character) {
  if (!contains(grid.symbols, character)) grid.symbols.push_back(character);
  grid.diagonal = std::ranges::find(grid.symbols, character) - grid.symbols.begin();
}

void set_symbols(Node& field, std::vector<std::string> symbols) {
  const std::string listed =
      printable_line(join(symbols, field.notation == Notation::word ? ", " : ""), 100);
  field.values = {Expression(0).written_as("'" + listed + "'"),
                  {static_cast<Int>(symbols.size()) - 1}};
  field.symbols = std::move(symbols);
}

}  // namespace judge::gen
