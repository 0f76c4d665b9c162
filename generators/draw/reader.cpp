// Reads a text by making it the source of a walk. It is as strict as a contest's validator: it
// wants single spaces, a line feed after each line, and one spelling for each number.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/draw/walk.hpp"

namespace judge::gen {
namespace {

std::string quoted_token(std::string_view token) { return "'" + printable_line(token, 40) + "'"; }

/// The length of the number, the word or the whole string that the text starts with.
size_t token_length(const Node& field, std::string_view text) {
  const bool is_string = field.kind == Kind::string;
  const bool has_spaces = is_string && contains(field.symbols, " ");
  size_t length = 0;
  for (const char c : text.substr(0, field.token_width > 0 ? field.token_width : text.size())) {
    // A stray tab is a wrong character of a string, but ends any other value.
    if (is_string ? c == '\n' || c == '\r' || (c == ' ' && !has_spaces) : is_space(c)) break;
    // The first character never ends a number or a word, since it may be a minus sign even where
    // '-' also follows the value.
    if (!field.stops.empty() && (length > 0 || is_string) && contains(field.stops, c)) break;
    ++length;
  }
  return length;
}

struct Count {
  size_t values = 0;
  bool has_met_until = false;
};

/// Counts the values of an array on a line. It skips any run of spaces and separators, because a
/// wrong one gets a better message when the values are read.
Count count_values(const Node& array, std::string_view text) {
  Count count;
  while (!text.empty() && text[0] != '\n' && text[0] != '\r' &&
         !contains(array.list_ends, text[0])) {
    if (is_space(text[0]) || contains(array.separator, text[0])) {
      text.remove_prefix(1);
      continue;
    }
    const std::string_view token = text.substr(0, token_length(array, text));
    if (array.until == token) return {count.values, true};
    text.remove_prefix(token.size());
    ++count.values;
  }
  return count;
}

class Reader : public Source {
 public:
  Reader(const Model& model, std::string_view text, Choices* record = nullptr)
      : Source(model, record), text_(text) {}

  std::optional<Int> choose(const Node& node, Range range) override {
    if (node.kind == Kind::scalar) return next(node, range);
    if (node.kind == Kind::one_of) return std::exchange(next_shape_, 0);
    if (node.kind == Kind::repeat && !node.length.is_fixed) return range.clamp(text_.size());
    if (node.kind != Kind::string && node.kind != Kind::array) return range.low;

    const std::string_view gap = walk_.gap(node);
    token_ = at_ + (rest().starts_with(gap) ? gap.size() : 0);
    const std::string_view text = text_.substr(token_);
    if (node.kind == Kind::string) return choose_string_length(node, range, text);
    const bool is_counted = node.ends_line || node.until || !node.list_ends.empty();
    if (!is_counted || node.separator.empty()) return range.low;
    const Count count = count_values(node, text);
    // With nothing there, reading the first value gives the better message.
    return count.values == 0 && !count.has_met_until ? range.low : count.values;
  }

  void start(const Node& node, const Extent& /*extent*/) override {
    if (node.notation != Notation::character || std::exchange(alphabet_of_, &node) == &node) return;
    places_.fill(-1);
    for (size_t i = 0; i < node.symbols.size(); ++i) {
      places_[static_cast<unsigned char>(node.symbols[i][0])] = static_cast<int>(i);
    }
  }

  std::optional<Int> next(const Node& node, Range /*range*/) override {
    if (const std::string_view gap = walk_.gap(node); !take(gap)) {
      return miss(node, gap == " "
                            ? walk_.label(node)
                            : fmt::format("{} and {}", quoted_token(gap), walk_.label(node)));
    }
    token_ = at_;
    if (node.notation == Notation::character) return next_character(node);
    at_ += token_length(node, rest());
    if (at_ == token_) return miss(node, walk_.label(node));
    const std::string_view token = text_.substr(token_, at_ - token_);

    Int value = 0;
    Complaint complaint;
    if (node.notation == Notation::number) {
      complaint = is_vertex(node, walk_.place())
                      ? parse_value(token, 0, 0, value)
                      : parse_value(token, node.decimals, node.digits, value);
    } else {
      value = std::ranges::find(node.symbols, token) - node.symbols.begin();
      if (value == node.symbols.size()) complaint = choices_of(node);
    }
    return complaint ? refuse(node, token, *complaint) : value;
  }

  bool end_line(const Node& node) override {
    if (peek() != '\n') return miss(node, "the end of the line after " + node.name).has_value();
    ++at_;
    return true;
  }

  bool pass_text(const Node& node, std::string_view text) override {
    if (take(text)) return true;
    const bool is_end = node.until && text.ends_with(*node.until) && node.after != text;
    return miss(node, is_end ? fmt::format("{} to end {}", quoted_token(*node.until), node.name)
                             : fmt::format("{} and {}", quoted_token(text), node.name))
        .has_value();
  }

  bool has_ended(const Node& repeat) const override {
    if (at_end() || (!repeat.until && !repeat.is_on_one_line)) return at_end();
    if (contains(repeat.list_ends, peek())) return true;
    const std::string_view end = repeat.until ? *repeat.until : std::string_view();
    const size_t after = at_ + end.size();
    return rest().starts_with(end) &&
           (after == text_.size() || text_[after] == '\n' || text_[after] == '\r');
  }

  size_t position() const override { return at_; }

  /// Keeps the reasons from the furthest point in the text, because the shape of a one_of that got
  /// furthest explains the fault best.
  void reject(const Node& node, Blame blame, const std::string& why) override {
    if (!reasons_.empty() && at_ < furthest_) return;
    if (at_ > furthest_) reasons_.clear();
    if (!contains(reasons_, why) && reasons_.size() < 4) reasons_.push_back(why);
    furthest_ = at_;
    blamed_ = blame == Blame::value || at_ == 0 ? token_ : text_.rfind('\n', at_ - 1) + 1;
    if (blame == Blame::node && at_ > 0 && at_line_start() && node.kind != Kind::scalar) {
      blamed_ = at_ == 1 ? 0 : text_.rfind('\n', at_ - 2) + 1;
    }
    rule_ = &node;
  }

  bool retry(const Node& node, size_t failures, size_t position) override {
    if (node.kind != Kind::one_of || failures == node.children.size()) return false;
    next_shape_ = failures;
    at_ = position;
    return true;
  }

  bool read() {
    if (!walk_.run()) return false;
    if (at_end()) return true;
    reasons_.clear();
    return miss(model_.nodes.front(), "the end of the input").has_value();
  }

  Error error(const std::string& file) const {
    const std::string_view before = text_.substr(0, blamed_);
    const Location where{file, static_cast<int>(std::ranges::count(before, '\n')) + 1,
                         static_cast<int>(blamed_ - before.rfind('\n'))};
    return {where, join(reasons_, "; or "),
            fmt::format("Correct the input, or the rule at {}:{}.", rule_->where.file,
                        rule_->where.line)};
  }

 private:
  bool at_end() const { return at_ == text_.size(); }
  std::string_view rest() const { return text_.substr(at_); }
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool at_line_start() const { return at_ == 0 || text_[at_ - 1] == '\n'; }

  bool take(std::string_view text) {
    if (!rest().starts_with(text)) return false;
    at_ += text.size();
    return true;
  }

  std::optional<Int> choose_string_length(const Node& node, Range range, std::string_view text) {
    text = text.substr(
        0, node.ends_by_length ? static_cast<size_t>(range.low) : token_length(node, text));
    // With nothing there, reading the first character gives the better message.
    if (text.empty()) return range.low;
    if (!node.pattern || node.pattern->matches(text)) {
      return node.ends_by_length ? range.low : text.size();
    }
    at_ = token_ + text.size();
    walk_.reject(node, Blame::value,
                 fmt::format("{} is {}, but must match {}", node.name, quoted_token(text),
                             printable_line(node.pattern->text(), 100)));
    return {};
  }

  static std::string choices_of(const Node& node) {
    return (node.symbols.size() == 1 ? "must be " : "must be one of ") + node.values.low.text();
  }

  std::optional<Int> next_character(const Node& node) {
    const int place = places_[static_cast<unsigned char>(peek())];
    if (place < 0 && (at_end() || is_space(peek()))) return miss(node, walk_.label(node));
    ++at_;
    return place < 0 ? refuse(node, text_.substr(token_, 1), choices_of(node)) : place;
  }

  std::optional<Int> refuse(const Node& node, std::string_view token,
                            const std::string& complaint) {
    walk_.reject(
        node, Blame::value,
        fmt::format("{} is {}, but {}", walk_.label(node), quoted_token(token), complaint));
    return {};
  }

  std::string what_is_next() const {
    if (at_end()) return "the end of the input";
    if (peek() == '\n') return at_line_start() ? "an empty line" : "the end of the line";
    if (peek() == '\r') return "a carriage return";
    if (peek() == '\t') return "a tab";
    const size_t first = peek() == ' ' && !at_line_start() && text_[at_ - 1] != ' ' ? at_ + 1 : at_;
    const std::string_view token =
        text_.substr(first, text_.find_first_of(" \t\r\n", first) - first);
    return token.empty() ? "a space" : quoted_token(token);
  }

  std::optional<Int> miss(const Node& node, const std::string& expected) {
    token_ = at_;
    walk_.reject(node, Blame::value,
                 fmt::format("expected {}, but found {}", expected, what_is_next()));
    return {};
  }

  std::string_view text_;
  size_t at_ = 0;
  size_t token_ = 0;
  size_t next_shape_ = 0;
  /// Each character's place in the symbols of a field, or -1.
  std::array<int, 256> places_{};
  const Node* alphabet_of_ = nullptr;

  std::vector<std::string> reasons_;
  size_t furthest_ = 0;
  size_t blamed_ = 0;
  const Node* rule_ = nullptr;
};

}  // namespace

Input read(const Schema& schema, std::string_view text, const std::string& file) {
  Input input;
  Reader reader(schema.model(), text, &input.choices);
  if (!reader.read()) throw reader.error(file);
  input.text = reader.walk().take_text();
  return input;
}

void Schema::validate(std::string_view text, const std::string& file) const {
  if (Reader reader(*model_, text); !reader.read()) throw reader.error(file);
}

bool Schema::accepts(std::string_view text) const { return Reader(*model_, text).read(); }

}  // namespace judge::gen
