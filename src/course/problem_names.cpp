#include "course/problem_names.hpp"

#include <fmt/core.h>

#include <map>

#include "base/display.hpp"
#include "base/plain_words.hpp"
#include "base/strings.hpp"

namespace judge::course {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }

/// "XML Sum Ada" for "XMLSumAda".
std::string with_spaces_at_capitals(std::string_view name) {
  std::string spaced;
  for (size_t at = 0; at < name.size(); ++at) {
    const bool starts_a_word =
        at > 0 && is_capital(name[at]) &&
        (!is_capital(name[at - 1]) || (at + 1 < name.size() && is_small_letter(name[at + 1])));
    if (starts_a_word) spaced += ' ';
    spaced += name[at];
  }
  return spaced;
}

/// There are three kinds: digits, ASCII letters, and the letters of other scripts.
bool are_of_one_kind(char left, char right) {
  return is_digit(left) == is_digit(right) && is_ascii_letter(left) == is_ascii_letter(right);
}

/// The names in one item of `names`. It is split at commas, because YAML reads `names: q1, q2` as
/// one text. A language's extension is dropped, because a teacher may write a whole file name.
std::vector<std::string> names_in(const Yaml& item, const std::vector<Language>& languages) {
  std::vector<std::string> names;
  for (const std::string& part : item.is_quoted() ? item.texts() : split(item.text(), ',')) {
    fs::path name = trim(part);
    if (language::language_of_file(languages, name) != nullptr) name.replace_extension();
    if (key_of_name(name.native()).empty()) {
      item.fail(fmt::format("the name '{}' has no letter and no digit", printable_line(part, 60)),
                "Write names like [q1, problem 1].");
    }
    if (name.native().find_first_of("*?") != std::string::npos) {
      item.fail(fmt::format("'{}' is a pattern, not a name", printable_line(part, 60)),
                "Write the name alone. It is found as a word in longer names too.");
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  for (const std::string& run : plain_words(with_spaces_at_capitals(name))) {
    for (size_t at = 0; at < run.size(); ++at) {
      if (at == 0 || !are_of_one_kind(run[at - 1], run[at])) words.emplace_back();
      if (words.back() == "0") words.back().clear();
      words.back() += run[at];
    }
  }
  return words;
}

std::string key_of_words(std::span<const std::string> words) {
  std::string key;
  for (const std::string& word : words) {
    if (!key.empty() && is_digit(key.back()) && is_digit(word.front())) key += '.';
    key += word;
  }
  return key;
}

void read_problem_names(const std::vector<Yaml::Entry>& entries, Course& course) {
  struct Claim {
    std::string problem;
    std::string name;
  };
  std::multimap<std::string, Claim> claims;
  for (const CourseProblem& problem : course.problems)
    claims.emplace(key_of_name(problem.id), Claim{problem.id, problem.id});
  const auto add = [&](CourseProblem& problem, const std::string& name, const Yaml& item) {
    const std::string key = key_of_name(name);
    for (auto [next, end] = claims.equal_range(key); next != end; ++next) {
      const Claim& other = next->second;
      if (other.problem == problem.id) continue;
      item.fail(fmt::format("the name '{}' of {} is taken: {} is named '{}'", printable_line(name),
                            problem.id, other.problem, printable_line(other.name)),
                "Keep it for one problem. Letter case and punctuation make no difference.");
    }
    if (!claims.contains(key)) claims.emplace(key, Claim{problem.id, name});
    problem.names.push_back(name);
  };
  for (size_t index = 0; index < entries.size(); ++index) {
    const Yaml listed = entries[index].value["names"];
    for (const Yaml& item : listed.is_scalar() ? std::vector{listed} : listed.items()) {
      for (const std::string& name : names_in(item, course.languages))
        add(course.problems[index], name, item);
    }
  }
}

}  // namespace judge::course
