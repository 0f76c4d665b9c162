#include "package/formats/pairs/names.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "base/strings.hpp"

namespace judge::package {
namespace {

using FileRole = TestFileName::Role;

FileRole role_of_word(std::string_view word) {
  static const std::vector<std::string> inputs = split_words("in inp input inputs");
  static const std::vector<std::string> answers =
      split_words("out ou output outputs ans answer answers expected");
  const std::string lower = to_lower(word);
  return contains(inputs, lower)    ? FileRole::input
         : contains(answers, lower) ? FileRole::answer
                                    : FileRole::none;
}

/// Splits into runs of letters and runs of anything else: "input", "03.", "txt".
std::vector<std::string> letter_runs(std::string_view text) {
  std::vector<std::string> runs;
  for (const char c : text) {
    if (runs.empty() || is_ascii_letter(c) != is_ascii_letter(runs.back().back()))
      runs.emplace_back();
    runs.back() += c;
  }
  return runs;
}

/// Removes words such as "in" and "out" from the stem, each with one separator. Returns the role
/// that the last of them gives.
FileRole remove_role_words(std::string& stem) {
  constexpr std::string_view separators = "._- ";
  FileRole role = FileRole::none;
  std::string rest;
  bool drops_separator = false;
  for (std::string& run : letter_runs(stem)) {
    if (const FileRole own = role_of_word(run); own != FileRole::none) {
      role = own;
      drops_separator = rest.empty();
      if (!rest.empty() && contains(separators, rest.back())) rest.pop_back();
      continue;
    }
    if (std::exchange(drops_separator, false) && contains(separators, run.front())) run.erase(0, 1);
    rest += run;
  }
  stem = rest;
  return role;
}

}  // namespace

TestFileName read_test_file_name(const fs::path& relative) {
  FileRole by_folder = FileRole::none;
  fs::path folders;
  for (const fs::path& part : relative.parent_path()) {
    const FileRole own = role_of_word(part.native());
    if (own == FileRole::none) folders /= part;
    if (own != FileRole::none) by_folder = own;
  }

  fs::path file = relative.filename();
  const auto extension = [&] { return to_lower(file.extension().native()); };
  const bool is_text = extension() == ".txt" || extension() == ".dat";
  if (is_text) file = file.stem();
  // "sum.in3" is the input of the test sum3. In "input.3", the 3 is part of the name and not an
  // extension.
  const std::string ending = extension().empty() ? "" : extension().substr(1);
  const std::string word = ending.substr(0, ending.find_last_not_of("0123456789") + 1);
  FileRole role = contains(split_words("a ok sol"), ending) ? FileRole::answer : role_of_word(word);
  std::string stem = file;
  if (role != FileRole::none) {
    stem = file.stem().string() + ending.substr(word.size());
  } else if (!is_text && !word.empty()) {
    if (by_folder == FileRole::none) return {};
    stem = file.stem();
  }

  // These words are removed even if the extension gave the role, so that "input3.in" pairs with
  // "output3.out".
  std::string bare = stem;
  const FileRole by_word = remove_role_words(bare);
  if (role == FileRole::none) role = by_folder;
  if (role == FileRole::none) role = by_word;
  if (role == FileRole::none) role = FileRole::perhaps_input;
  return {role, bare.empty() ? (folders.empty() ? "test" : folders) : folders / bare};
}

std::optional<LetteredInput> as_lettered_input(const fs::path& test) {
  const std::string name = to_lower(test.filename().native());
  const size_t number = name.find_first_not_of("._- ", 1);
  if (!name.starts_with('i') || number == std::string::npos || !is_digit(name[number])) return {};
  return LetteredInput{test.parent_path() / name.substr(number),
                       test.parent_path() / ("o" + name.substr(1))};
}

bool may_be_test_data(const fs::path& file) {
  static const std::vector<std::string> others = split_words(
      ".c .cc .cpp .cxx .h .hpp .py .java .class .kt .pas .go .rs .js .cs .sh .bat .exe .o .md "
      ".tex "
      ".pdf .doc .docx .html .png .jpg .jpeg .gif .svg .yaml .yml .zip");
  return std::ranges::any_of(file.filename().native(), is_digit) &&
         !contains(others, to_lower(file.extension().native()));
}

std::string answer_name_for(const fs::path& input) {
  if (read_test_file_name(input).role == FileRole::perhaps_input) {
    if (const auto lettered = as_lettered_input(input)) return lettered->answer;
  }
  std::vector<std::string> runs = letter_runs(input.native());
  for (std::string& run : runs) {
    if (role_of_word(run) != FileRole::input) continue;
    run = run.size() <= 3 ? "out" : "out" + to_lower(run.substr(2));
  }
  return join(runs, "");
}

}  // namespace judge::package
