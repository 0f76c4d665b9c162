// A text as the source of a walk. It is as strict as a contest's validator: single spaces, a line
// feed after each line, and one spelling for each number.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "generators/draw/walk.hpp"

namespace judge::gen {
namespace {

std::string quoted_token(std::string_view token) { return "'" + printable_line(token, 40) + "'"; }

/// The token in units of the last of `decimals` digits, or what is wrong with it.
Complaint parse_token(std::string_view token, int decimals, Int& value) {
  const bool is_negative = token.front() == '-';
  if (is_negative) token.remove_prefix(1);
  const size_t point = decimals > 0 ? std::min(token.find('.'), token.size()) : token.size();
  const char* not_a_number =
      decimals > 0 ? "must be a number such as 0.25" : "must be a whole number";
  if (point == 0 || point + 1 == token.size()) return not_a_number;
  value = 0;
  for (size_t i = 0; i < token.size(); ++i) {
    if (i == point) continue;
    if (!is_digit(token[i])) return not_a_number;
    if (value <= largest_value) value = value * 10 + (token[i] - '0');
  }
  const size_t given = token.size() - std::min(token.size(), point + 1);
  if (given > static_cast<size_t>(decimals)) {
    return "may have at most " + count_of(static_cast<size_t>(decimals), "decimal");
  }
  for (size_t i = given; i < static_cast<size_t>(decimals) && value <= largest_value; ++i) {
    value *= 10;
  }
  if (value > largest_value) return "must be within its bounds";
  if (token.front() == '0' && point > 1) return "must not start with a zero";
  if (is_negative && value == 0) return "zero has no sign";
  if (is_negative) value = -value;
  return {};
}

class Reader : public Source {
 public:
  Reader(const Model& model, std::string_view text, Choices* record = nullptr)
      : Source(model, record), text_(text) {}

  std::optional<Int> choose(const Node& node, Range range) override {
    if (node.kind == Kind::scalar) return next(node, range);
    if (node.kind == Kind::one_of) return std::exchange(next_shape_, 0);
    if (node.kind == Kind::repeat && !node.length.is_fixed) return range.clamp(text_.size());
    if (node.kind != Kind::string && !(node.kind == Kind::array && node.ends_line))
      return range.low;

    token_ = at_line_start() || peek() != ' ' ? at_ : at_ + 1;
    const bool takes_line = node.kind == Kind::array || contains(node.symbols, " ");
    const std::string_view rest = text_.substr(token_);
    const std::string_view part = rest.substr(0, rest.find_first_of(takes_line ? "\r\n" : " \r\n"));
    Int length = 0;
    for (size_t i = 0; i < part.size(); ++i) {
      if (node.kind == Kind::string || (!is_space(part[i]) && (i == 0 || is_space(part[i - 1])))) {
        ++length;
      }
    }
    // With nothing there, reading the first value gives the better message.
    return length == 0 ? range.low : length;
  }

  void start(const Node& node, const Extent& /*extent*/) override {
    if (node.notation != Notation::character || std::exchange(alphabet_of_, &node) == &node) return;
    places_.fill(-1);
    for (size_t i = 0; i < node.symbols.size(); ++i) {
      places_[static_cast<unsigned char>(node.symbols[i][0])] = static_cast<int>(i);
    }
  }

  std::optional<Int> next(const Node& node, Range /*range*/) override {
    if (!walk_.continues_token(node) && !at_line_start()) {
      if (peek() != ' ') return miss(node, walk_.label(node));
      ++at_;
    }
    token_ = at_;
    if (node.notation == Notation::character) return next_character(node);
    while (at_ < text_.size() && !is_space(text_[at_])) ++at_;
    if (at_ == token_) return miss(node, walk_.label(node));
    const std::string_view token = text_.substr(token_, at_ - token_);

    Int value = 0;
    Complaint complaint;
    if (node.notation == Notation::number) {
      complaint = parse_token(token, is_vertex(node, walk_.place()) ? 0 : node.decimals, value);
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

  bool has_ended() const override { return at_ == text_.size(); }
  size_t position() const override { return at_; }

  /// Of the shapes of a one_of, the one that got furthest has the best explanation.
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
    if (has_ended()) return true;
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
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool at_line_start() const { return at_ == 0 || text_[at_ - 1] == '\n'; }

  static std::string choices_of(const Node& node) {
    return (node.symbols.size() == 1 ? "must be " : "must be one of ") + node.values.low.text();
  }

  std::optional<Int> next_character(const Node& node) {
    const int place = places_[static_cast<unsigned char>(peek())];
    if (place < 0 && (has_ended() || is_space(peek()))) return miss(node, walk_.label(node));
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
    if (has_ended()) return "the end of the input";
    if (peek() == '\n') return at_line_start() ? "an empty line" : "the end of the line";
    if (peek() == '\r') return "a carriage return";
    if (peek() == '\t') return "a tab";
    const size_t first = peek() == ' ' && !at_line_start() && text_[at_ - 1] != ' ' ? at_ + 1 : at_;
    const std::string_view rest = text_.substr(first);
    const std::string_view token = rest.substr(0, rest.find_first_of(" \t\r\n"));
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
