// Tells a program's answers from its prompts and labels.
//
// Searching an output for the right answer would pass every program that prints enough. So the
// answer is never searched for. What one program prints around its answers is learned once, from
// its outputs on a few tests and on no input. That text is then taken out of each output, without
// looking at that test's answer, and all that remains is checked as strictly as ever.
//
// pieces.hpp defines the terms: piece, mark, clause, key and pattern.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/compare.hpp"
#include "checker/labels/answer_words.hpp"

namespace judge::checker {

/// What one program prints around its answers. The lists are sorted.
struct Labels {
  /// A prompt that has no space after it, so that it runs into whatever is printed next. It is the
  /// last clause that the program prints when it has no input. Empty if there is no such prompt.
  std::string unspaced_prompt;
  /// Prompts that end with a dash and a space, where the dash is not a minus sign: "Enter n - ".
  std::vector<std::string> dashed_prompts;
  /// The keys of clauses that are removed whole, with any numbers in them: "enter 2 numbers :".
  std::vector<std::string> clauses;
  /// The patterns of clauses that are removed if their numbers only count the rounds of a loop or
  /// repeat the input.
  std::vector<std::string> patterns;
  /// The keys of single pieces that are removed from all other clauses.
  std::vector<std::string> words;
  /// Whether the problem's answers are picked from its input. If so, a copy of the input may be an
  /// answer.
  bool are_answers_picked = false;
  /// Whether the program ends its prompts with '>'. If so, a '>' is not read as a comparison.
  bool prompts_with_angle = false;
  /// Whether the program prints the same on every test, although the answers differ.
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

/// Whether a rejected output has anything that could be a prompt or a label. This check is quick,
/// and saves learning the labels of most wrong programs. If `has_one_answer` is false, a right
/// output may be of any length, so the output's length is not used as evidence.
bool may_hold_labels(std::string_view output, std::string_view answer, bool has_one_answer);

/// Whether a person might find the right answer in the output, among words that change from test to
/// test, copies of the input and loop counters. This does search for the answer, so it must never
/// decide a verdict.
bool seems_to_hold_answer(const Specimen& specimen, const Labels& labels,
                          const AnswerWords& answer_words, const Comparison& comparison);

}  // namespace judge::checker
