// Tells a program's answers from its prompts and labels.
//
// Searching an output for the right answer would pass every program that prints enough. So the
// answer is never searched for. What one program prints around its answers is learned once, from
// its outputs on a few tests and on no input. That text is then taken out of each output, with no
// look at that test's answer, and all that remains is checked as strictly as ever.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/compare.hpp"
#include "checker/labels/answer_words.hpp"

namespace judge::checker {

/// What one program prints around its answers. The lists are sorted.
struct Labels {
  /// The last that it prints on no input, if that is a prompt which the next text touches.
  std::string unspaced_prompt;
  /// Prompts that end with a dash and a space, where the dash is no sign: "Enter n - ".
  std::vector<std::string> dashed_prompts;
  /// The keys of clauses that go as a whole, with any numbers in them: "enter 2 numbers :".
  std::vector<std::string> clauses;
  /// The patterns of clauses whose numbers count the rounds of a loop or repeat the input.
  std::vector<std::string> patterns;
  /// The keys of pieces that go from any other clause.
  std::vector<std::string> words;
  /// The problem's answers are picked from its input, so a copy of the input may be an answer.
  bool are_answers_picked = false;
  /// What it prints shows that '>' is how its prompts end, and no comparison.
  bool prompts_with_angle = false;
  /// It prints the same on every test, though the answers differ.
  bool is_constant = false;

  /// The output with a line break after each unspaced or dashed prompt.
  std::string spaced(std::string_view output) const;

  static void fields(auto& self, auto& each) {
    each(self.unspaced_prompt, self.dashed_prompts, self.clauses, self.patterns, self.words);
    each(self.are_answers_picked, self.prompts_with_angle, self.is_constant);
  }
};

/// What a program printed on one test.
struct Specimen {
  std::string input;
  std::string answer;
  std::string output;
};

/// `without_input` is what the program printed when it was given no input.
Labels learn_labels(const std::vector<Specimen>& specimens, std::string_view without_input,
                    const AnswerWords& answer_words);

struct Unlabelled {
  /// The output without its prompts and labels, and without the lines that held nothing else.
  std::string answers;
  /// The first few different phrases that were taken out. Empty if none was.
  std::vector<std::string> extra;
};

Unlabelled remove_labels(std::string_view output, std::string_view input, const Labels& labels);

/// Whether a rejected output has anything that could be a prompt or a label. It is quick, and
/// spares most wrong programs the learning. Without `has_one_answer`, it may be of any length.
bool may_hold_labels(std::string_view output, std::string_view answer, bool has_one_answer);

/// Whether a person might find the right answer in the output, amid words that change from test to
/// test, copies of the input and counts of rounds. This searches, so it never decides a verdict.
bool seems_to_hold_answer(const Specimen& specimen, const Labels& labels,
                          const AnswerWords& answer_words, const Comparison& comparison);

}  // namespace judge::checker
