// Finds a program's prompts and labels. Text counts as one only if the program prints it on every
// test. If that text could also be an answer, as the 2 of "Enter 2 numbers" could, its position
// must show that it is not.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "checker/labels/labels.hpp"
#include "checker/labels/numbering.hpp"

namespace judge::checker {
namespace {

using Keys = std::vector<std::string>;

size_t shared_start(std::string_view left, std::string_view right) {
  return static_cast<size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

/// A prompt such as input("Your number") leaves no space before what is printed next. Only a
/// program that stops there when it has no input shows where the prompt ends.
std::string find_unspaced_prompt(const std::vector<Specimen>& specimens,
                                 std::string_view without_input, const AnswerWords& answer_words) {
  const std::vector<Piece> pieces = pieces_of(without_input);
  if (pieces.empty() || !is_ascii_letter(without_input.back())) return {};
  const Clause last = clauses_of(pieces).back();
  const auto is_followed = [&](const Specimen& each) {
    return each.output.size() > without_input.size() && each.output.starts_with(without_input) &&
           !is_space(each.output[without_input.size()]);
  };
  const bool is_prompt = last.back().kind == Piece::Kind::word &&
                         !answer_words.may_answer(last.back()) &&
                         std::ranges::all_of(specimens, is_followed);
  return is_prompt ? std::string(text_of(last)) : "";
}

bool asks_for_input(const Piece& piece) {
  constexpr auto verbs = std::to_array<std::string_view>({"enter", "input", "type", "give"});
  return contains(verbs, piece.key());
}

/// Whether the output on no input shows that the program ends its prompts with '>'. A C program
/// runs on when it has no input, and may then print a comparison such as "Larger > 0". So a '>'
/// before a number counts only if it ends a request for input, or is spaced unlike a comparison:
/// "n> 0".
bool ends_prompts_with_angle(std::string_view without_input) {
  const std::vector<Piece> pieces = pieces_of(without_input);
  return std::ranges::any_of(clauses_of(pieces), [&](Clause clause) {
    const Piece& mark = clause.back();
    if (!contains(mark.text, '>')) return false;
    if (&mark == &pieces.back() || clause.size() == 1) return true;
    const Piece& next = *std::next(&mark);
    const bool is_lopsided =
        std::prev(&mark)->text.end() == mark.text.begin() && mark.text.end() != next.text.begin();
    return next.starts_line || next.kind != Piece::Kind::number || is_lopsided ||
           std::ranges::any_of(clause, asks_for_input);
  });
}

/// Looks for a prompt that ends with '>' in a test's output. This is for a program that spins or
/// crashes on no input, whose prompt is then lost in its buffer.
bool ends_request_with_angle(const Specimen& specimen) {
  const std::vector<Piece> pieces = pieces_of(specimen.output);
  return std::ranges::any_of(clauses_of(pieces), [](Clause clause) {
    return contains(clause.back().text, '>') && std::ranges::any_of(clause, asks_for_input);
  });
}

/// The dash of "Sum - 8" may be a minus sign. It is taken for the end of a prompt only if the
/// program stops after it when it has no input, or if the words before it ask for input.
Keys find_dashed_prompts(const std::vector<Specimen>& specimens, std::string_view without_input) {
  std::set<std::string> prompts;
  const std::vector<Piece> pieces = pieces_of(specimens.front().output);
  for (const Clause clause : clauses_of(pieces)) {
    size_t start = 0;
    for (size_t at = 1; at < clause.size(); ++at) {
      if (clause[at].text != "-") continue;
      const Clause phrase = clause.subspan(start, at + 1 - start);
      start = at + 1;
      const std::string prompt = std::string(text_of(phrase)) + " ";
      const auto prints_it = [&](const Specimen& each) { return contains(each.output, prompt); };
      const bool asks = asks_for_input(phrase.front()) ||
                        (phrase.front().key() == "please" && asks_for_input(phrase[1]));
      if (phrase.front().kind == Piece::Kind::word && (asks || without_input.ends_with(prompt)) &&
          std::ranges::all_of(specimens, prints_it)) {
        prompts.insert(prompt);
      }
    }
  }
  return {prompts.begin(), prompts.end()};
}

/// Whether most answers are numbers from the input, as the larger of two numbers always is. A sum
/// or a factorial appears in its input only now and then.
bool are_answers_picked(const std::vector<Specimen>& specimens) {
  const auto is_picked = [](const Specimen& each) {
    const std::vector<std::string_view> given = digit_runs(each.input);
    const std::set<std::string_view> choice(given.begin(), given.end());
    const std::vector<std::string_view> answer = digit_runs(each.answer);
    return given.size() > 1 && !answer.empty() &&
           std::ranges::all_of(answer, [&](auto digits) { return choice.contains(digits); });
  };
  return 2 * static_cast<size_t>(std::ranges::count_if(specimens, is_picked)) > specimens.size();
}

/// A specimen, cut into pieces and clauses. These point into `output`, so it must not be moved.
struct CutSpecimen {
  const Specimen* specimen = nullptr;
  std::string output;
  std::vector<Piece> pieces;
  std::vector<Clause> clauses;
  /// The keys of the answer's pieces.
  Keys answer;
  size_t input_size = 0;
  /// Whether anything that may be an answer follows the text with which all outputs start.
  bool has_answered = false;

  size_t end_of(const Piece& piece) const {
    return static_cast<size_t>(piece.text.data() - output.data()) + piece.text.size();
  }
};

class LabelLearner {
 public:
  LabelLearner(const std::vector<Specimen>& specimens, std::string_view without_input,
               const AnswerWords& answer_words)
      : answer_words_(answer_words), all_(specimens.size()) {
    labels_.unspaced_prompt = find_unspaced_prompt(specimens, without_input, answer_words);
    labels_.dashed_prompts = find_dashed_prompts(specimens, without_input);
    labels_.are_answers_picked = are_answers_picked(specimens);
    labels_.prompts_with_angle = without_input.empty()
                                     ? std::ranges::all_of(specimens, ends_request_with_angle)
                                     : ends_prompts_with_angle(without_input);
    size_t shared = std::string::npos;
    for (size_t index = 0; index < specimens.size(); ++index) {
      cut(specimens[index], all_[index]);
      shared = std::min(shared, shared_start(all_.front().output, all_[index].output));
    }
    opening_size_ =
        std::min(shared, shared_start(all_.front().output, labels_.spaced(without_input)));
    choose_witnesses(shared);
  }

  Labels learn() {
    const auto prints_the_same = [&](const CutSpecimen& each) {
      return each.output == all_.front().output;
    };
    // If the output never changes, there is no way to tell the answer from the rest.
    if (do_answers_differ_ && std::ranges::all_of(all_, prints_the_same)) {
      return {.is_constant = true};
    }
    learn_patterns();
    if (!learn_clauses()) return {};
    learn_words();
    return std::move(labels_);
  }

 private:
  /// How often each witness prints a text.
  using Counts = std::map<std::string, std::vector<size_t>>;

  void cut(const Specimen& specimen, CutSpecimen& into) const {
    into.specimen = &specimen;
    into.output = labels_.spaced(specimen.output);
    into.pieces = pieces_of(into.output);
    into.clauses = clauses_of(into.pieces);
    into.answer = transformed(pieces_of(specimen.answer), &Piece::key);
    into.input_size = split_words(specimen.input).size();
  }

  /// Chooses the witnesses: the tests on which the program printed an answer, or all tests if there
  /// are none. A program that misses a case prints neither an answer nor its label there. `shared`
  /// is the size of the text with which all outputs start.
  void choose_witnesses(size_t shared) {
    for (CutSpecimen& each : all_) {
      each.has_answered = std::ranges::any_of(each.pieces, [&](const Piece& piece) {
        return each.end_of(piece) > shared && answer_words_.may_answer(piece);
      });
      if (each.has_answered) witnesses_.push_back(&each);
      do_answers_differ_ = do_answers_differ_ || each.answer != all_.front().answer;
    }
    if (witnesses_.empty()) witnesses_ = transformed(all_, [](const auto& each) { return &each; });
  }

  void count(Counts& counts, const std::string& text, size_t witness) const {
    ++counts.try_emplace(text, witnesses_.size()).first->second[witness];
  }

  /// Whether every witness prints the text. With `may_be_in_loop`, a repeated text may be missing
  /// on the shortest inputs, where the loop that prints it does not run at all.
  bool is_always_printed(const std::vector<size_t>& counts, bool may_be_in_loop) const {
    if (!contains(counts, 0U)) return true;
    if (!may_be_in_loop || std::ranges::max(counts) < 2) return false;
    size_t longest_without = 0;
    size_t shortest_with = std::string::npos;
    for (size_t index = 0; index < counts.size(); ++index) {
      const size_t size = witnesses_[index]->input_size;
      if (counts[index] == 0) longest_without = std::max(longest_without, size);
      if (counts[index] > 0) shortest_with = std::min(shortest_with, size);
    }
    return longest_without < shortest_with;
  }

  Keys possible_answers(Clause clause) const {
    Keys keys;
    for (const Piece& piece : clause) {
      if (answer_words_.may_answer(piece)) keys.push_back(piece.key());
    }
    return keys;
  }

  bool is_plain_word(const Piece& piece) const {
    return piece.kind == Piece::Kind::word && !answer_words_.may_answer(piece);
  }

  bool has_plain_word(Clause clause) const {
    return std::ranges::any_of(clause, [&](const Piece& piece) { return is_plain_word(piece); });
  }

  /// Whether the clause announces what follows it, as "Sum of 2 numbers:" does. Such a clause holds
  /// no answer.
  bool is_heading(Clause clause) const {
    if (!ends_with_mark(clause) || !has_plain_word(clause)) return false;
    // In "Min: 1 Max: 5" the second clause starts with the answer to the first.
    if (!clause.front().starts_line && answer_words_.may_answer(clause.front())) return false;
    // The mark may be part of the answers' own format. It is not a heading's if the piece before it
    // may be an answer too.
    return !answer_words_.may_answer(clause.back()) ||
           !answer_words_.may_answer(clause[clause.size() - 2]);
  }

  bool is_numbered_heading(Clause clause) const {
    // In "The least is 1, the largest: 5" the 1 is an answer.
    const auto ends_a_statement = [](const Piece& piece, const Piece& next) {
      return piece.kind == Piece::Kind::number && contains(std::string_view(",.;"), next.text[0]);
    };
    return is_heading(clause) && clause.front().kind == Piece::Kind::word &&
           !digit_runs(text_of(clause)).empty() &&
           std::ranges::adjacent_find(clause, ends_a_statement) == clause.end();
  }

  /// Whether the clause is like "Enter 4 numbers", which holds no answer even without a colon.
  bool is_request_for_so_many(Clause clause) const {
    const auto verb = std::ranges::find_if(clause, asks_for_input);
    if (clause.front().kind != Piece::Kind::word || clause.end() - verb < 3) return false;
    const auto number = verb + (verb[1].key() == "the" ? 2 : 1);
    return number->kind == Piece::Kind::number && number + 1 != clause.end() &&
           is_plain_word(number[1]) && possible_answers(clause).size() == 1;
  }

  void learn_patterns() {
    Counts counts;
    std::set<std::string> unexplained;
    for (size_t index = 0; index < witnesses_.size(); ++index) {
      Numbering numbering(witnesses_[index]->specimen->input, labels_.are_answers_picked);
      for (const Clause clause : witnesses_[index]->clauses) {
        if (!is_numbered_heading(clause) && !is_request_for_so_many(clause)) continue;
        const std::string pattern = pattern_of(clause);
        count(counts, pattern, index);
        if (!numbering.explains(clause, pattern)) unexplained.insert(pattern);
      }
    }
    for (const auto& [pattern, times] : counts) {
      if (is_always_printed(times, true) && !unexplained.contains(pattern)) {
        labels_.patterns.push_back(pattern);
      }
    }
  }

  /// The clause with a '#' for each possible answer.
  std::string outline_of(Clause clause) const {
    const auto outlined = [&](const Piece& piece) {
      return answer_words_.may_answer(piece) ? "#" : piece.key();
    };
    return join(transformed(clause, outlined), " ");
  }

  /// Whether most outputs have each of these keys more often than their answers do. That shows, for
  /// example, that the "Prime" of a title is not the one in the answers "prime" and "not prime".
  bool are_mostly_spare(const Keys& keys) const {
    const auto has_spares = [&](const CutSpecimen* each) {
      return std::ranges::all_of(keys, [&](const std::string& key) {
        return std::ranges::count(each->pieces, key, &Piece::key) >
               std::ranges::count(each->answer, key);
      });
    };
    return 2 * static_cast<size_t>(std::ranges::count_if(witnesses_, has_spares)) >
           witnesses_.size();
  }

  /// Whether a clause can be removed although a piece of it looks like an answer. It is asked only
  /// of clauses that are always printed and are not headings. `is_like_the_opening` says that the
  /// clause has the pattern of one with which every output starts.
  bool is_only_talk(Clause clause, bool is_like_the_opening) const {
    if (!has_plain_word(clause)) return false;
    const Keys keys = possible_answers(clause);
    const auto is_in_answer = [&](const CutSpecimen* each) {
      return std::ranges::all_of(keys,
                                 [&](const auto& key) { return contains(each->answer, key); });
    };
    if (std::ranges::all_of(witnesses_, is_in_answer) &&
        !(is_like_the_opening && are_mostly_spare(keys))) {
      return false;
    }
    if (is_like_the_opening) return clause.front().starts_line || is_plain_word(clause.front());
    // Otherwise the piece must stand in the middle of a sentence, as in "Now enter 2 numbers".
    const auto last_word = std::ranges::find_if(
        clause.rbegin(), clause.rend(),
        [](const Piece& piece) { return piece.kind != Piece::Kind::punctuation; });
    return do_answers_differ_ && is_plain_word(clause.front()) && is_plain_word(*last_word);
  }

  /// Whether, on some test, the program prints no other answer and this clause holds the right one.
  bool is_an_answer_somewhere(Clause clause) const {
    return std::ranges::any_of(all_, [&](const CutSpecimen& each) {
      return !each.has_answered && each.answer == possible_answers(clause);
    });
  }

  /// Returns false if the program always prints one answer, and adds a second on some tests.
  /// Removing the first would hide that fault, so no labels are learned.
  bool learn_clauses() {
    Counts counts;
    std::map<std::string, Clause> clauses;
    std::set<std::string> opening;
    for (size_t index = 0; index < witnesses_.size(); ++index) {
      for (const Clause clause : witnesses_[index]->clauses) {
        const std::string key = key_of(clause);
        count(counts, key, index);
        clauses.try_emplace(key, clause);
        if (witnesses_[index]->end_of(clause.back()) <= opening_size_) {
          opening.insert(pattern_of(clause));
        }
      }
    }
    // Clauses that vary between tests hold answers. A constant clause with the same wording holds
    // one too, so it must stay.
    std::set<std::string> answering;
    for (const auto& [key, clause] : clauses) {
      if (!is_always_printed(counts[key], false)) answering.insert(outline_of(clause));
    }
    for (const auto& [key, clause] : clauses) {
      const bool has_no_answer = possible_answers(clause).empty();
      if (!is_always_printed(counts[key], has_no_answer)) continue;
      if (has_no_answer ? has_plain_word(clause) || clause.front().starts_line
                        : is_heading(clause)) {
        labels_.clauses.push_back(key);
      } else if (!has_no_answer && !answering.contains(outline_of(clause)) &&
                 is_only_talk(clause, opening.contains(pattern_of(clause)))) {
        if (is_an_answer_somewhere(clause)) return false;
        labels_.clauses.push_back(key);
      }
    }
    return true;
  }

  void learn_words() {
    Counts counts;
    for (size_t index = 0; index < witnesses_.size(); ++index) {
      for (const Clause clause : witnesses_[index]->clauses) {
        if (std::ranges::binary_search(labels_.clauses, key_of(clause)) ||
            std::ranges::binary_search(labels_.patterns, pattern_of(clause))) {
          continue;
        }
        for (const Piece& piece : clause) {
          if (!answer_words_.may_answer(piece)) count(counts, piece.key(), index);
        }
      }
    }
    for (const auto& [word, times] : counts) {
      if (is_always_printed(times, false)) labels_.words.push_back(word);
    }
  }

  const AnswerWords& answer_words_;
  std::vector<CutSpecimen> all_;
  /// The specimens from which the labels are learned. See choose_witnesses.
  std::vector<const CutSpecimen*> witnesses_;
  bool do_answers_differ_ = false;
  /// The size of the text with which every output starts, including the output on no input.
  size_t opening_size_ = 0;
  Labels labels_;
};

}  // namespace

Labels learn_labels(const std::vector<Specimen>& specimens, std::string_view without_input,
                    const AnswerWords& answer_words) {
  if (specimens.empty()) return {};
  return LabelLearner(specimens, without_input, answer_words).learn();
}

}  // namespace judge::checker
