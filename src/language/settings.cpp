#include "language/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"

namespace judge::language {
namespace {

void check_placeholders(const Yaml& value, const std::string& word) {
  const std::vector<std::string> known{"{sources}",   "{main}",      "{out}",      "{program}",
                                       "{class}",     "{prefix}",    "{heap_mib}", "{stack_mib}",
                                       "{stack_kib}", "{memory_mib}"};
  for (size_t open = 0; (open = word.find('{', open)) != std::string::npos; ++open) {
    const size_t close = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    if (close == std::string::npos || word[close] != '}' || close == open + 1) continue;
    const std::string name = word.substr(open, close + 1 - open);
    if (!contains(known, name)) {
      value.fail(fmt::format("unknown placeholder {}", name), suggest(name, known));
    }
  }
}

}  // namespace

std::vector<std::string> read_words(const Yaml& value) {
  std::vector<std::string> words = value.is_scalar() ? split_words(value.text()) : value.texts();
  for (const std::string& word : words) check_placeholders(value, word);
  return words;
}

std::vector<std::string> read_environment(const Yaml& value) {
  std::vector<std::string> variables;
  for (const auto& [name, text] : value.entries()) {
    check_placeholders(text, text.text());
    variables.push_back(name.text() + "=" + text.text());
  }
  return variables;
}

std::vector<File> read_support_files(const Yaml& value) {
  std::vector<File> files;
  for (const auto& [name, text] : value.entries()) {
    const auto is_no_name = [](const std::string& part) {
      return part.empty() || part == "." || part == "..";
    };
    if (std::ranges::any_of(split(name.text(), '/'), is_no_name)) {
      name.fail("this is not a path inside the program's folder",
                "Write one such as lib/start.py.");
    }
    files.push_back({name.text(), text.text()});
  }
  return files;
}

}  // namespace judge::language
