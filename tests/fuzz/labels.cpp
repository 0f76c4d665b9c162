// The bytes are what a program prints without input, and then an input, an answer and an output for
// each of its tests, all with bars between them.

#include "checker/labels/labels.hpp"

#include "base/strings.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

/// Whether `part` is what is left of `whole` after some bytes are taken out, apart from spaces.
bool is_left_of(std::string_view part, std::string_view whole) {
  size_t at = 0;
  for (const char c : part) {
    if (is_space(c)) continue;
    at = whole.find(c, at);
    if (at++ == whole.npos) return false;
  }
  return true;
}

}  // namespace

void labels(std::string_view bytes) {
  const std::vector<std::string> parts = split(bytes, '|');
  std::vector<checker::Specimen> specimens;
  checker::AnswerWords words;
  for (size_t at = 1; at + 2 < parts.size(); at += 3) {
    specimens.push_back({parts[at], parts[at + 1], parts[at + 2]});
    words.add_answer(parts[at + 1]);
  }
  if (specimens.empty()) return;
  const checker::Labels learned = checker::learn_labels(specimens, parts.front(), words);
  for (const checker::Specimen& each : specimens) {
    const checker::Unlabelled rest = checker::remove_labels(each.output, each.input, learned);
    require(is_left_of(rest.answers, each.output), "removing labels adds nothing to an output");
    checker::may_hold_labels(each.output, each.answer, true);
    checker::seems_to_hold_answer(each, learned, words, {});
  }
}

}  // namespace judge::fuzz
