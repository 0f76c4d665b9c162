// Helpers with which the loaders read a package's settings.

#include <fmt/core.h>
#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/loaders.hpp"

namespace judge::package {

std::vector<std::string> words_in(const Yaml& value) {
  return split_words(join(value.texts(), " "));
}

void require_known(const Yaml& value, std::string_view what, const std::string& word,
                   std::string_view known) {
  if (contains(split_words(known), word)) return;
  value.fail(fmt::format("unknown {} '{}'", what, printable_line(word)),
             suggest(word, split_words(known)));
}

void warn(Problem& problem, const Location& where, const std::string& text) {
  problem.warnings.push_back(to_string(where) + ": " + text);
}

}  // namespace judge::package
