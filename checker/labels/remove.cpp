// Takes learned labels out of an output.

#include <algorithm>
#include <array>
#include <optional>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "checker/labels/labels.hpp"
#include "checker/labels/numbering.hpp"

namespace judge::checker {
namespace {

class LabelRemover {
 public:
  LabelRemover(std::string_view output, std::string_view input, const Labels& labels)
      : labels_(labels), input_(input), output_(labels.spaced(output)) {}

  Unlabelled remove() {
    bool line_has_label = false;
    for (const Clause clause : clauses_of(pieces_)) {
      const auto start = static_cast<size_t>(clause.data() - pieces_.data());
      const size_t end = start + clause.size();
      if (clause.front().starts_line) line_has_label = false;
      const bool is_whole = is_label(clause);
      for (size_t at = start; at < end; ++at) {
        is_extra_[at] = is_whole || std::ranges::binary_search(labels_.words, pieces_[at].key());
        if (is_extra_[at] && (is_whole || pieces_[at].kind == Piece::Kind::word)) {
          line_has_label = true;
        }
      }
      if (is_whole) continue;
      keep_negations(start, end);
      keep_own_punctuation(start, end, line_has_label);
    }
    keep_qualifiers();
    return {kept_text(), extra_phrases()};
  }

 private:
  bool is_label(Clause clause) {
    return is_numbered_label(clause) || std::ranges::binary_search(labels_.clauses, key_of(clause));
  }

  bool is_numbered_label(Clause clause) {
    if (labels_.patterns.empty() || clause.front().kind != Piece::Kind::word) return false;
    const std::string pattern = pattern_of(clause);
    if (!std::ranges::binary_search(labels_.patterns, pattern)) return false;
    if (!numbering_) numbering_.emplace(input_, labels_.are_answers_picked);
    return numbering_->explains(clause, pattern);
  }

  void keep_negations(size_t start, size_t end) {
    for (size_t at = start; at < end; ++at) {
      const bool is_next_to_answer = at + 1 < end && !is_extra_[at + 1];
      if (is_negation(pieces_[at], is_next_to_answer)) is_extra_[at] = false;
    }
  }

  /// Keeps a percent sign after a number and a comparison before it: "8%" and "> 8" are not 8.
  void keep_qualifiers() {
    for (size_t at = 0; at < pieces_.size(); ++at) {
      if (is_extra_[at] || pieces_[at].kind != Piece::Kind::number) continue;
      if (at + 1 < pieces_.size() && !pieces_[at + 1].starts_line &&
          pieces_[at + 1].text.starts_with('%')) {
        is_extra_[at + 1] = false;
      }
      if (!pieces_[at].starts_line && is_comparison(at - 1)) is_extra_[at - 1] = false;
    }
  }

  bool is_comparison(size_t at) const {
    if (pieces_[at].starts_line) return false;
    const Piece& before = pieces_[at - 1];
    const std::string_view sign = pieces_[at].text;
    constexpr auto plain = std::to_array<std::string_view>({">=", "<", "!=", "≤", "≥", "≠"});
    if (contains(plain, sign) || (sign == "=" && before.text.ends_with('<'))) return true;
    // In an arrow "->" the dash is cut as part of the piece before, and the '>' is no comparison.
    return sign == ">" && !labels_.prompts_with_angle && before.kind == Piece::Kind::word &&
           !before.text.ends_with('-');
  }

  /// Punctuation is removed only together with the words of a label. So "[1, 2]" and "3." stay as
  /// they are, and so does the comma of "Sorted: 1, 2".
  void keep_own_punctuation(size_t start, size_t end, bool line_has_label) {
    for (size_t at = start; at < end; ++at) {
      if (pieces_[at].kind == Piece::Kind::word) continue;
      const bool parts_answers =
          at > start && !is_extra_[at - 1] && starts_with_answer(at + 1, end);
      if (!line_has_label || parts_answers) is_extra_[at] = false;
    }
  }

  bool starts_with_answer(size_t start, size_t end) const {
    for (size_t at = start; at < end; ++at) {
      if (!is_extra_[at]) return true;
      if (pieces_[at].kind == Piece::Kind::word) return false;
    }
    return false;
  }

  std::string_view space_before(size_t at) const {
    const char* const start = at == 0 ? output_.data() : pieces_[at - 1].text.end();
    return {start,
            at == pieces_.size() ? output_.data() + output_.size() : pieces_[at].text.data()};
  }

  /// The output without the removed pieces. The answers keep their layout, since some comparisons
  /// and checkers depend on it.
  std::string kept_text() const {
    std::string text;
    bool has_line_ended = false;
    for (size_t at = 0; at < pieces_.size(); ++at) {
      has_line_ended = has_line_ended || pieces_[at].starts_line;
      if (is_extra_[at]) continue;
      std::string_view space = space_before(at);
      if (at > 0 && is_extra_[at - 1]) {
        if (!text.empty()) text += has_line_ended ? '\n' : ' ';
        // A line keeps its indent, except for the one space that ends a prompt.
        const size_t indent = pieces_[at].starts_line ? space.rfind('\n') + 1 : 1;
        space = has_line_ended ? space.substr(std::min(indent, space.size())) : "";
      }
      text.append(space).append(pieces_[at].text);
      has_line_ended = false;
    }
    if (pieces_.empty() || !is_extra_.back()) return text.append(space_before(pieces_.size()));
    return text.empty() ? text : text + '\n';
  }

  std::vector<std::string> extra_phrases() const {
    constexpr size_t most_phrases = 4;
    constexpr size_t most_bytes = 60;
    std::vector<std::string> phrases;
    for (size_t start = 0; start < pieces_.size() && phrases.size() < most_phrases; ++start) {
      if (!is_extra_[start]) continue;
      const size_t first = start;
      while (start + 1 < pieces_.size() && is_extra_[start + 1] &&
             !pieces_[start + 1].starts_line && pieces_[start].kind != Piece::Kind::mark) {
        ++start;
      }
      // A full stop is not worth naming.
      if (start == first && pieces_[first].kind == Piece::Kind::punctuation && !phrases.empty())
        continue;
      std::string phrase =
          printable_line(text_of(Clause(pieces_).subspan(first, start + 1 - first)), most_bytes);
      if (!contains(phrases, phrase)) phrases.push_back(std::move(phrase));
    }
    return phrases;
  }

  const Labels& labels_;
  std::string_view input_;
  const std::string output_;
  const std::vector<Piece> pieces_ = pieces_of(output_);
  std::vector<bool> is_extra_ = std::vector<bool>(pieces_.size());
  std::optional<Numbering> numbering_;
};

}  // namespace

std::string Labels::spaced(std::string_view output) const {
  std::string text(output);
  if (!unspaced_prompt.empty()) text = replace_all(text, unspaced_prompt, unspaced_prompt + "\n");
  for (const std::string& prompt : dashed_prompts) {
    const std::string ended = prompt + "\n";
    text = replace_all(text, prompt, ended);
  }
  return text;
}

Unlabelled remove_labels(std::string_view output, std::string_view input, const Labels& labels) {
  return LabelRemover(output, input, labels).remove();
}

}  // namespace judge::checker
