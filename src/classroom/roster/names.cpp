#include "classroom/roster/names.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::classroom {

std::vector<std::string> name_keys(std::string_view name) {
  std::vector<std::string> words = plain_words(shorten(name, 300));
  std::vector<std::string> keys;
  if (words.empty()) return keys;
  // The family name may be any number of words, at either end.
  for (size_t turn = 0; turn < words.size(); ++turn) {
    keys.push_back(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  std::ranges::sort(words);
  keys.push_back(join(words, " "));
  return keys;
}

std::string id_key(std::string_view id) {
  std::string key(trim(without_case_and_accents(id)));
  const size_t digits = key.ends_with(".0") || key.ends_with(",0") ? key.size() - 2 : key.size();
  if (digits == 0 || !std::ranges::all_of(key.substr(0, digits), is_digit)) return key;
  key.resize(digits);
  return key.substr(std::min(key.find_first_not_of('0'), digits - 1));
}

}  // namespace judge::classroom
