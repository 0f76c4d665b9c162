#include "generators/schema/pattern_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {
namespace {

using Form = PatternPart::Form;

constexpr size_t longest_pattern = 10'000;
constexpr size_t most_repetitions = 1000;
constexpr int deepest_pattern = 32;
constexpr size_t most_examples = 32;
constexpr size_t longest_example = 2000;

template <typename Predicate>
std::string printable_characters(const Predicate& is_wanted) {
  std::string characters;
  for (char c = ' '; c <= '~'; ++c) {
    if (is_wanted(c)) characters += c;
  }
  return characters;
}

class PatternParser {
 public:
  PatternParser(std::string_view text, const Location& where) : text_(text), where_(where) {}

  PatternPart whole() {
    if (text_.size() > longest_pattern) {
      fail("this is longer than " + count_of(longest_pattern, "character"), "Shorten it.");
    }
    if (std::ranges::any_of(text_, [](char c) { return c < ' ' || c > '~'; })) {
      fail("only printable ASCII characters can be used",
           "Remove the others. If the pattern has a backslash, put it in single quotes.");
    }
    take("^");
    PatternPart pattern = choice(0);
    if (at_ < text_.size()) fail("a ')' closes nothing", "For the character itself, write \\).");
    return pattern;
  }

 private:
  [[noreturn]] void fail(const std::string& message, const std::string& remedy) const {
    throw Error(where_, fmt::format("in '{}': {}", printable_line(text_, 60), message), remedy);
  }

  std::string_view rest() const { return text_.substr(at_); }

  bool take(std::string_view token) {
    if (!rest().starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  PatternPart choice(int depth) {
    if (depth > deepest_pattern) fail("the brackets are nested too deep", "Simplify it.");
    PatternPart all{.form = Form::choice};
    do {
      PatternPart& sequence = all.parts.emplace_back();
      while (at_ < text_.size() && text_[at_] != '|' && text_[at_] != ')') {
        if (rest() == "$") {
          ++at_;
        } else {
          sequence.parts.push_back(repeated(atom(depth)));
        }
      }
    } while (take("|"));
    return all;
  }

  PatternPart atom(int depth) {
    if (take("(")) {
      if (!take("?:") && rest().starts_with('?')) {
        fail("a group cannot start with '?' here", "Use plain brackets, as in (a|b).");
      }
      PatternPart group = choice(depth + 1);
      if (!take(")")) fail("a '(' is not closed", "For the character itself, write \\(.");
      return group;
    }
    if (contains("*+?{^$", text_[at_])) {
      fail(fmt::format("'{}' cannot stand at character {}", text_[at_], at_ + 1),
           fmt::format("For the character itself, write \\{}.", text_[at_]));
    }
    return {.form = Form::character,
            .characters = take("[")   ? character_class()
                          : take(".") ? printable_characters([](char /*c*/) { return true; })
                                      : character()};
  }

  /// One character, or the class that a backslash and a letter stand for.
  std::string character() {
    if (!take("\\")) return {text_[at_++]};
    if (take("d")) return printable_characters(is_digit);
    if (take("s")) return " ";
    if (take("S")) return printable_characters([](char c) { return c != ' '; });
    if (take("w")) {
      return printable_characters(
          [](char c) { return c == '_' || is_digit(c) || is_ascii_letter(c); });
    }
    if (at_ == text_.size() || is_digit(text_[at_]) || is_ascii_letter(text_[at_])) {
      fail(fmt::format("'\\{}' has no meaning here", rest().substr(0, 1)),
           "A backslash comes before d, w, s, S or a sign. For the backslash itself, write two.");
    }
    return {text_[at_++]};
  }

  std::string character_class() {
    const bool is_negated = take("^");
    std::string listed;
    // A ']' that comes first is the character itself.
    while (listed.empty() || !take("]")) {
      if (at_ == text_.size()) fail("a '[' is not closed", "For the character itself, write \\[.");
      if (take("[:")) fail("named classes cannot be used", "List the characters, as in [a-z0-9].");
      const std::string first = character();
      listed += first;
      if (rest().size() < 2 || rest().starts_with("-]") || first.size() > 1 || !take("-")) continue;
      const std::string last = character();
      if (last.size() > 1 || last < first) {
        fail(fmt::format("the range that starts at '{}' has no end above it", first),
             "Write it as a-z. For a '-' itself, put it last.");
      }
      listed += printable_characters([&](char c) { return first[0] < c && c <= last[0]; });
    }
    std::string characters =
        printable_characters([&](char c) { return contains(listed, c) != is_negated; });
    if (characters.empty()) fail("a class leaves no character", "Leave fewer out.");
    return characters;
  }

  size_t count() {
    if (at_ == text_.size() || !is_digit(text_[at_])) {
      fail("expected a number in the braces",
           "Write {3} or {1,10}. If a field gives the length, write + and add 'length: n'.");
    }
    size_t value = 0;
    for (; at_ < text_.size() && is_digit(text_[at_]); ++at_) {
      value = value * 10 + static_cast<size_t>(text_[at_] - '0');
      if (value <= most_repetitions) continue;
      fail("a part may be repeated at most " + count_of(most_repetitions, "time"),
           "Write + or * in its place, and give the bounds under 'length'.");
    }
    return value;
  }

  PatternPart repeated(PatternPart part) {
    PatternPart repetition{.form = Form::repetition};
    if (take("?")) {
      repetition.most = 1;
    } else if (take("+")) {
      repetition.fewest = 1;
    } else if (take("{")) {
      repetition.fewest = count();
      if (!take(",")) {
        repetition.most = repetition.fewest;
      } else if (!rest().starts_with('}')) {
        repetition.most = count();
      }
      if (!take("}") || repetition.most.value_or(most_repetitions) < repetition.fewest) {
        fail("the braces do not hold a count or a range", "Write {3} or {1,10}, without spaces.");
      }
    } else if (!take("*")) {
      return part;
    }
    repetition.parts.push_back(std::move(part));
    return repetition;
  }

  std::string_view text_;
  const Location& where_;
  size_t at_ = 0;
};

using Texts = std::vector<std::string>;

Texts ends_of_ranges(const std::string& characters) {
  Texts ends;
  for (const char c : characters) {
    const auto has = [&](int step) { return contains(characters, static_cast<char>(c + step)); };
    if (!has(-1) || !has(1)) ends.emplace_back(1, c);
  }
  return ends;
}

/// Joins the first example of each part, then the second of each, and so on.
Texts examples_in_step(const std::vector<PatternPart>& parts) {
  const std::vector<Texts> lists = transformed(parts, examples_of);
  if (std::ranges::any_of(lists, &Texts::empty)) return {};
  Texts joined(1);
  for (const Texts& list : lists) joined.resize(std::max(joined.size(), list.size()));
  for (size_t i = 0; i < joined.size(); ++i) {
    for (const Texts& list : lists) joined[i] += list[i % list.size()];
  }
  return joined;
}

Texts repeated_examples(const PatternPart& repetition) {
  const Texts once = examples_of(repetition.parts.front());
  Texts texts;
  for (const size_t times : {repetition.fewest, repetition.most.value_or(repetition.fewest + 2)}) {
    for (const std::string& each : once) {
      std::string& text = texts.emplace_back();
      for (size_t i = 0; i < times && text.size() <= longest_example; ++i) text += each;
    }
  }
  return texts;
}

}  // namespace

PatternPart parse_pattern(std::string_view text, const Location& where) {
  return PatternParser(text, where).whole();
}

std::vector<std::string> examples_of(const PatternPart& pattern) {
  Texts found;
  if (pattern.form == Form::character) found = ends_of_ranges(pattern.characters);
  if (pattern.form == Form::sequence) found = examples_in_step(pattern.parts);
  if (pattern.form == Form::repetition) found = repeated_examples(pattern);
  if (pattern.form == Form::choice) {
    for (const PatternPart& branch : pattern.parts) append(found, examples_of(branch));
  }
  Texts kept;
  for (std::string& text : found) {
    if (kept.size() == most_examples) break;
    if (text.size() <= longest_example && !contains(kept, text)) kept.push_back(std::move(text));
  }
  return kept;
}

std::string pattern_for(std::string_view text) {
  std::string pattern;
  for (const char c : text) {
    if (!is_digit(c) && !is_ascii_letter(c)) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

}  // namespace judge::gen
